"""`python -m companion.pocket.build [FOLDER]`, in a checkout, after `npm ci`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.app import create_app
from companion.pocket.build import libraries, site
from companion.pocket.host import Pocket
from companion.store import Store

CHECKOUT = Path(__file__).parents[3]
PYODIDE = CHECKOUT / "node_modules/pyodide"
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
COMPILED = {"python": "lib", "libraries": "libraries", "app": "app"}


def build(work: Path) -> site.Files:
    installed = libraries.fetch(CHECKOUT / ".pocket_cache")
    static = site.static_files()
    packs = {
        "runtime": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        **_compile(work, installed),
        "static": site.pack(static),
    }
    for name, data in packs.items():
        (work / f"{name}.pack").write_bytes(data)
    with Store(work / "data") as store:
        app = create_app(store, Pocket(site.short_hash(packs["static"])))
        _node("rehearse", work, *site.pages(app))
        files = site.assemble(app, static, packs, PYODIDE)
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    return {**files, "licences.txt": libraries.licences(installed, version).encode()}


def _compile(work: Path, installed: Path) -> site.Files:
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
    packs = {}
    for name, folder in COMPILED.items():
        paths = sorted(path for path in (out / folder).rglob("*") if path.is_file())
        packs[name] = site.pack(
            {f"/{p.relative_to(out).as_posix()}": p.read_bytes() for p in paths}
        )
    return packs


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
