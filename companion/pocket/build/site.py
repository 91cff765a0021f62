"""The files of the published folder. All but its few entrances are named by their content."""

import gzip
import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask

from companion.engine import GAMES
from companion.minifying import minified
from companion.pocket.build import start_page
from companion.web import assets

POCKET = Path(__file__).parent.parent

Files = dict[str, bytes]

WORKER = """\
import "./{ours}/ipad.js";
import {{ serve }} from "./{ours}/main.js";
import createPyodideModule from "./{theirs}/pyodide.asm.js";
import {{ loadPyodide }} from "./{theirs}/pyodide.js";

serve({release}, {{ loadPyodide, createPyodideModule }});
"""


def static_files() -> Files:
    added = {f"pocket/{path.name}": path for path in sorted((POCKET / "page").iterdir())}
    found = {**assets.static_files(), **added}
    return {name: minified(path) for name, path in found.items()}


def pack(files: Files) -> bytes:
    """`unpack` in worker/files.js reads it."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return len(index).to_bytes(4) + index + b"".join(files.values())


def short_hash(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:10]


def listing(name: str, gzipped: bytes) -> dict[str, Any]:
    """A `Pack` of worker/files.js."""
    path = f"packs/{name}-{short_hash(gzipped)}.bin"
    return {"name": path, "size": len(gzipped), "sha256": start_page.digest(gzipped)}


def pages(app: Flask) -> list[str]:
    """The paths that hold no id, without their first slash."""
    rules = [rule for rule in app.url_map.iter_rules() if "GET" in (rule.methods or ())]
    paths = {rule.rule[1:].replace("<kind>", kind) for rule in rules for kind in GAMES}
    return sorted(path for path in paths if "<" not in path)


def assemble(app: Flask, static: Files, packs: Files, pyodide: Path) -> Files:
    version = app.extensions["host"].static_version
    touch_icon = f"static/{version}/icons/icon-192.png"
    first_visit = start_page.render(app, static, touch_icon, waking=False).encode()
    # Each plain page gets a file, for hosts that do not answer with 404.html.
    folders = (f"{path}/" for path in pages(app) if path and "." not in path)
    site = {f"{folder}index.html": first_visit for folder in ("", *folders)}
    site["404.html"] = first_visit
    # Phones may fetch these past the service worker when the app is added to the home screen.
    manifest = app.test_client().get("/manifest.webmanifest").data
    site["manifest.webmanifest"] = manifest.replace(b':"/', b':"./')
    site |= {f"static/{version}/{n}": data for n, data in static.items() if n.startswith("icons/")}

    listed = {}
    for name, content in packs.items():
        data = gzip.compress(content, mtime=0)
        listed[name] = listing(name, data)
        site[listed[name]["name"]] = data
    release = {
        "packs": listed,
        "staticVersion": version,
        "types": assets.TYPES,
        "areas": sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}),
        "wakingPage": start_page.render(app, static, touch_icon, waking=True),
    }
    return site | _worker(release, pyodide)


def _worker(release: object, pyodide: Path) -> Files:
    ours = {path.name: path.read_bytes() for path in sorted((POCKET / "worker").glob("*.js"))}
    # As .js, since some hosts do not know that .mjs is JavaScript.
    theirs = {f"{n}.js": (pyodide / f"{n}.mjs").read_bytes() for n in ("pyodide", "pyodide.asm")}
    site: Files = {}
    folders = {}
    for owner, files in ("ours", ours), ("theirs", theirs):
        folders[owner] = f"scripts/{short_hash(*files.values())}"
        site |= {f"{folders[owner]}/{name}": data for name, data in files.items()}
    site["worker.js"] = WORKER.format(release=json.dumps(release), **folders).encode()
    return site
