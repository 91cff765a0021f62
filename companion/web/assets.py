"""Styles, scripts and pictures, under an address that changes when any of them does."""

import gzip
from functools import cache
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
        path = files.get(filename) or abort(404)
        packed = path.suffix in (".css", ".js", ".svg") and accepts_gzip()
        response = Response(_content(path, packed), mimetype=TYPES[path.suffix])
        if packed:
            response.content_encoding = "gzip"
        if version == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["version"] = current


@cache
def _content(path: Path, packed: bool) -> bytes:
    return gzip.compress(path.read_bytes()) if packed else path.read_bytes()
