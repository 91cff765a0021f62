"""`python -m companion.pocket.build [FOLDER]`, in a checkout, after `npm ci`."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.app import create_app
from companion.pocket.build import libraries, packs, site
from companion.pocket.build.packs import Files
from companion.pocket.host import Pocket
from companion.store import Store

CHECKOUT = Path(__file__).parents[3]
NODE_MODULES = CHECKOUT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
NOT_ON_A_PHONE = (
    "cli",
    "server",
    "__main__.py",
    "minifying.py",
    "pocket/build",
    "pocket/page",
    "pocket/worker",
    "pocket/preview.py",
)


def build(work: Path) -> Files:
    installed = libraries.fetch(CHECKOUT / ".pocket_cache")
    static, runtime = site.static_files(), (PYODIDE / "pyodide.asm.wasm").read_bytes()
    with Store(work / "data") as store, ThreadPoolExecutor() as threads:
        packing = {"runtime": threads.submit(packs.compress, runtime)}
        app = create_app(store, Pocket(site.short_hash(packs.join(static))))
        contents = _compile(work, installed)
        needed = _rehearse(work, contents, runtime, site.pages(app))
        stand_in = (work / "out/stand_in.pyc").read_bytes()
        packs.set_the_rest_aside(contents, set(needed["files"]), stand_in)
        for name, files in (contents | packs.split_static(static)).items():
            packing[name] = threads.submit(packs.compress, packs.join(files))
        packed = {name: future.result() for name, future in packing.items()}
        files = site.assemble(app, static, packed, needed["modules"], NODE_MODULES)
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    return {**files, "licences.txt": libraries.licences(installed, version).encode()}


def _compile(work: Path, installed: Path) -> dict[str, Files]:
    package = CHECKOUT / "companion"
    left_out = {package / name for name in NOT_ON_A_PHONE}

    def ignore(folder: str, names: list[str]) -> list[str]:
        return [
            n for n in names if n.startswith((".", "__pycache__")) or Path(folder, n) in left_out
        ]

    shutil.copytree(package, work / "app/companion", ignore=ignore)
    shutil.copytree(CHECKOUT / "templates", work / "app/templates", ignore=ignore)
    out = work / "out"
    out.mkdir()
    _node("compile", work, installed)
    return packs.compiled(out)


def _rehearse(
    work: Path, contents: dict[str, Files], runtime: bytes, pages: list[str]
) -> dict[str, list[str]]:
    """Gives the `files` and the `modules` that scoring needs."""
    (work / "runtime.pack").write_bytes(runtime)
    for name, files in contents.items():
        (work / f"{name}.pack").write_bytes(packs.join(files))
    _node("rehearse", work, *pages)
    return dict(json.loads((work / "needed.json").read_bytes()))


def _node(step: str, *arguments: str | Path) -> None:
    if subprocess.run(["node", Path(__file__).with_name("run.js"), step, *arguments]).returncode:
        sys.exit(f"The pocket edition was not built: the step “{step}” failed.")


def main(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / "worker.js").exists():
        sys.exit(f"{target} holds something else, and was left as it is.")
    with TemporaryDirectory() as work:
        files = build(Path(work))
    shutil.rmtree(target, ignore_errors=True)
    for name, data in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
    print(f"Wrote {target}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "dist/pocket"))
