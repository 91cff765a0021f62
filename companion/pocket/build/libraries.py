"""The pinned libraries, as Pyodide can run them, and their licences."""

import builtins
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from companion.rulebook.words import STEMMERS

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
PYTHON_VERSION = "3.14"
# MarkupSafe and RapidFuzz have no WebAssembly wheel. Their Linux wheels also hold the pure-Python
# versions that they fall back on, and native code is never bundled.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64", "manylinux2014_x86_64")

NOTICE = """\
Score Companion's pocket edition bundles the software below.

Pyodide {version} is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. Its source,
and the licences of what it is built from (Emscripten, SQLite, zlib and others), are at
https://github.com/pyodide/pyodide/tree/{version}.

Python's standard library and the libraries are compiled to byte code, without the modules that the
app does not use. In ReportLab, the line that imports Pillow is replaced by "Image = None".
snowballstemmer lists only the app's languages, and Babel has only dates, numbers and lists.

xz-decompress is by Tim Perry, under the MIT License: https://github.com/httptoolkit/xz-decompress.
Its script names the works that it builds on.
"""


def fetch(cache: Path) -> Path:
    """The folder with the libraries. They are downloaded again only when their recipe changes."""
    recipe = REQUIREMENTS.read_bytes() + Path(__file__).read_bytes() + str(STEMMERS).encode()
    folder = cache / f"libraries-{sha256(recipe).hexdigest()[:12]}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        draft = Path(mkdtemp(dir=cache))
        try:
            _install(draft)
            _do_without_pillow(draft)
            _keep_our_stemmers(draft)
            (draft / "flask/sansio/__init__.py").touch()  # modulefinder needs one in each package
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def licences(folder: Path, pyodide_version: str) -> str:
    python = vars(builtins)["license"]
    python.MAXLINES = sys.maxsize  # or else its text is only a hint to call it
    texts = [NOTICE.format(version=pyodide_version), f"==== Python ====\n\n{python!r}"]
    for info in sorted(folder.glob("*.dist-info")):
        found = [path for path in sorted(info.rglob("*")) if _is_licence(path)]
        for path in found or [info / "METADATA"]:
            texts.append(f"==== {info.stem} ====\n\n{path.read_text('utf-8')}")
    return "\n\n".join(texts)


def _is_licence(path: Path) -> bool:
    return path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "OFL"))


def _install(target: Path) -> None:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--no-compile", "--only-binary=:all:", f"--target={target}"]
    command += [f"--python-version={PYTHON_VERSION}", *(f"--platform={each}" for each in PLATFORMS)]
    subprocess.run([*command, f"--requirement={REQUIREMENTS}"], check=True)


def _do_without_pillow(folder: Path) -> None:
    """Pillow has no WebAssembly wheel on PyPI, and ReportLab needs it only to draw pictures.

    ReportLab takes `Image = None` to mean that there is no Pillow. Drawing a picture then raises,
    and so does importing PIL anywhere else.
    """
    path = folder / "reportlab/lib/utils.py"
    source, line = path.read_text("utf-8"), "\nfrom PIL import Image\n"
    if source.count(line) != 1:
        sys.exit("ReportLab imports Pillow in a new way. See build/libraries.py.")
    path.write_text(source.replace(line, "\nImage = None\n"), "utf-8")


def _keep_our_stemmers(folder: Path) -> None:
    """The package imports the stemmers of nearly forty languages, each on a line of its own."""
    path = folder / "snowballstemmer/__init__.py"
    ours = "|".join(name.title() for name in STEMMERS.values())
    others = rf"(?m)^.*\b(?!(?:{ours})Stemmer)\w+Stemmer,?\n"
    path.write_text(re.sub(others, "", path.read_text("utf-8")), "utf-8")
