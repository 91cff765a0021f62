"""Styles, scripts and pictures, under an address that changes when any of them does."""

import gzip
import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort

from companion.web.access import public
from companion.web.responses import accepts_gzip

# Listed here because `mimetypes` asks the Windows registry, which often has .js wrong.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


def folder(name: str) -> Path:
    """A wheel has `templates` and `static` inside the package; a checkout has them beside it."""
    package = Path(__file__).parent.parent
    return package / f"_{name}" if (package / f"_{name}").is_dir() else package.parent / name


def install(app: Flask) -> None:
    root = folder("static")
    files = {p.relative_to(root).as_posix(): p for p in root.rglob("*") if p.suffix in TYPES}
    current = sha256(b"".join(files[name].read_bytes() for name in sorted(files))).hexdigest()[:8]

    @app.get("/static/<version>/<path:filename>")
    @public
    def static(version: str, filename: str) -> Response:
        paths = tuple(files.get(name) or abort(404) for name in _parts(filename))
        suffix = paths[0].suffix
        packed = suffix in (".css", ".js", ".svg") and accepts_gzip()
        response = Response(_content(paths, packed), mimetype=TYPES[suffix])
        if packed:
            response.content_encoding = "gzip"
        if version == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["version"] = current


def _parts(filename: str) -> list[str]:
    """A name like css/a,b.css joins style sheets, which saves requests and packs better."""
    if joined := re.fullmatch(r"css/(.+)\.css", filename):
        return [f"css/{name}.css" for name in dict.fromkeys(joined[1].split(","))]
    return [filename]


@lru_cache(64)
def _content(paths: tuple[Path, ...], packed: bool) -> bytes:
    content = b"".join(path.read_bytes() for path in paths)
    return gzip.compress(content) if packed else content
