"""The files of the published folder. All but its few entrances are named by their content."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask

from companion.engine import GAMES
from companion.minifying import minified
from companion.pocket.build import reference, start_page
from companion.pocket.build.packs import Files
from companion.web import assets

POCKET = Path(__file__).parent.parent

WORKER = """\
import "./{ours}/ipad.js";
import {{ serve }} from "./{ours}/main.js";
import createPyodideModule from "./{theirs}/pyodide.asm.js";
import {{ loadPyodide }} from "./{theirs}/pyodide.js";
import {{ unxz }} from "./{theirs}/xz.js";

serve({release}, {{ loadPyodide, createPyodideModule }}, unxz);
"""
XZ_AS_A_MODULE = b"""\
const exports = {}, require = () => {};
%b
export const unxz = (packed) => new exports["xz-decompress"].XzReadableStream(packed);
"""


def static_files() -> Files:
    added = {f"pocket/{path.name}": path for path in sorted((POCKET / "page").iterdir())}
    found = {**assets.static_files(), **added}
    return {name: minified(path) for name, path in found.items()}


def short_hash(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:10]


def listing(name: str, packed: bytes) -> dict[str, Any]:
    """A `Pack` of worker/files.js."""
    path = f"packs/{name}-{short_hash(packed)}.bin"
    return {"name": path, "size": len(packed), "sha256": start_page.digest(packed)}


def pages(app: Flask) -> list[str]:
    """The paths that hold no id, without their first slash."""
    rules = [rule for rule in app.url_map.iter_rules() if "GET" in (rule.methods or ())]
    paths = {rule.rule[1:].replace("<kind>", kind) for rule in rules for kind in GAMES}
    return sorted(path for path in paths if "<" not in path)


def assemble(
    app: Flask, static: Files, packs: Files, libraries: list[str], node_modules: Path
) -> Files:
    version = app.extensions["host"].static_version
    folders, scripts = _scripts(node_modules)
    listed = {name: listing(name, data) for name, data in packs.items()}
    release = {
        "packs": listed,
        "scripts": list(folders.values()),
        "libraries": libraries,
        "staticVersion": version,
        "types": assets.TYPES,
        "areas": sorted({rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}),
        "wakingPage": start_page.render(app, static, {}, waking=True),
    }
    scripts["worker.js"] = WORKER.format(release=json.dumps(release), **folders).encode()
    site = scripts | {listed[name]["name"]: data for name, data in packs.items()}

    # Each plain page gets a file, for hosts that do not answer with 404.html.
    for folder in ("", *(f"{path}/" for path in pages(app) if path and "." not in path)):
        page = start_page.render(app, static, scripts, up="../" * folder.count("/"))
        site[f"{folder}index.html"] = page.encode()
    site["404.html"] = site["index.html"]
    # Phones may fetch these past the service worker when the app is added to the home screen.
    manifest = app.test_client().get("/manifest.webmanifest").data
    site["manifest.webmanifest"] = manifest.replace(b':"/', b':"./')
    site |= {f"static/{version}/{n}": data for n, data in static.items() if n.startswith("icons/")}
    return site | reference.files(app, static)


def _scripts(node_modules: Path) -> tuple[dict[str, str], Files]:
    """The two folders that the worker imports from, and their files."""
    ours = {path.name: minified(path) for path in sorted((POCKET / "worker").glob("*.js"))}
    xz = node_modules / "xz-decompress/dist/package/xz-decompress.js"
    theirs = {"xz.js": XZ_AS_A_MODULE % xz.read_bytes()}
    for name in "pyodide", "pyodide.asm":  # some hosts do not know that .mjs is JavaScript
        theirs[f"{name}.js"] = (node_modules / f"pyodide/{name}.mjs").read_bytes()
    folders: dict[str, str] = {}
    scripts: Files = {}
    for owner, files in ("ours", ours), ("theirs", theirs):
        folders[owner] = f"scripts/{short_hash(*files.values())}"
        scripts |= {f"{folders[owner]}/{name}": data for name, data in files.items()}
    return folders, scripts
