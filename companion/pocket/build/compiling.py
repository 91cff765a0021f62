"""Finds the modules that the app can import, and compiles them and the templates to byte code.

This runs in stock Pyodide, under Node, since byte code is tied to the Python that made it. The
sources are at the paths that they have on a phone, and the results go below /out.
"""

import marshal
import pickle
import sys
from collections.abc import Iterable, Iterator
from dis import opmap
from importlib.util import MAGIC_NUMBER
from modulefinder import ModuleFinder
from pathlib import Path
from tempfile import mkdtemp
from types import CodeType
from typing import Any
from zipfile import ZipFile

AT_START = [n for n, m in sys.modules.items() if "zipimporter" in str(getattr(m, "__loader__", ""))]
"""Pyodide itself has imported these."""
PYTHON, LIBRARIES, APP, OUT = map(Path, ("/lib/python", "/libraries", "/app", "/out"))

IMPORTED_BY_NAME = """
    _pylong _strptime _sysconfigdata__emscripten_wasm32-emscripten decimal sqlite3.dump uuid
    msgspec._utils reportlab.rl_settings
    encodings.ascii encodings.charmap encodings.cp1252 encodings.cp437 encodings.idna
    encodings.latin_1 encodings.mac_roman encodings.punycode encodings.raw_unicode_escape
    encodings.unicode_escape encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be
    encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
"""
"""C code, or a name put together at run time, imports these, so no search can find them."""

NEVER_RUN = """
    _pydatetime _pydecimal _pyio _pyrepl bdb ctypes doctest ftplib multiprocessing optparse pdb
    pickletools pydoc tarfile tracemalloc unittest webbrowser xml xmlrpc
    pyodide.console werkzeug.debug reportlab.graphics reportlab.platypus
"""
"""Imported only inside functions for debugging, testing and the like. If the app's own code asks
for one the build fails, and if a library does, the rehearsal or a test meets an ImportError."""

NOT_IN_A_LOCALE = """
    compound_unit_patterns currency_names currency_names_plural currency_symbols languages
    meta_zones scripts territories time_zones unit_display_names unit_patterns variants
"""
"""Nine tenths of Babel's data. The app formats only dates, times, lists and plain numbers."""

STAND_IN = "raise BaseException('NEEDS_THE_REST')"
"""See packs.py. It is no Exception, so neither Flask nor a library catches it."""


class Finder(ModuleFinder):
    def scan_code(self, co: CodeType, m: Any) -> None:
        """Reading byte code is slow, so functions and classes that import nothing are skipped."""
        if co.co_name == "<module>" or _imports(co):
            super().scan_code(co, m)


def _imports(code: CodeType) -> bool:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return opmap["IMPORT_NAME"] in code.co_code[::2] or any(map(_imports, inner))


def main() -> None:
    with ZipFile(next(Path("/lib").glob("python*.zip"))) as stock:
        stock.extractall(PYTHON)
    sys.dont_write_bytecode = True
    sys.path += [str(LIBRARIES), str(APP)]
    for path, code in _modules():
        _write_code(path, code)
    for path in _data_files():
        _write(path, path.read_bytes())
    _write_code(Path("/stand_in.py"), compile(STAND_IN, "stand-in", "exec"))
    _trim_locales()
    _compile_templates()
    _compile_catalogues()


def _modules() -> Iterator[tuple[Path, CodeType]]:
    """Every import counts, in a function too, whether or not it ever runs."""
    finder = Finder([str(PYTHON), str(LIBRARIES), str(APP)], excludes=NEVER_RUN.split())
    ours = [".".join(path.relative_to(APP).with_suffix("").parts) for path in APP.rglob("*.py")]
    for name in [*AT_START, *IMPORTED_BY_NAME.split(), *sorted(ours)]:
        finder.import_hook(name.removesuffix(".__init__"))
    check_nothing_is_missing(finder)
    for module in map(vars, finder.modules.values()):
        if module["__code__"]:
            yield Path(module["__file__"]), module["__code__"]
        elif module["__file__"]:
            _write(Path(module["__file__"]), Path(module["__file__"]).read_bytes())


def check_nothing_is_missing(finder: ModuleFinder) -> None:
    missing = [
        f"{importer} imports {name}"
        for name in finder.any_missing_maybe()[0]
        for importer in finder.badmodules[name]
        if importer.startswith("companion") and name not in sys.modules and not _is_attribute(name)
    ]
    if missing:
        raise ImportError(f"The pocket edition lacks a module: {'; '.join(missing)}")


def _is_attribute(name: str) -> bool:
    """As `collections.abc.Mapping` is, which the finder takes for a module."""
    module, _dot, attribute = name.rpartition(".")
    return hasattr(sys.modules.get(module), attribute)


def _data_files() -> Iterable[Path]:
    from companion.i18n import LANGUAGES

    fonts = LIBRARIES / "font_source_sans_pro/files"
    yield from (fonts / f"SourceSansPro-{weight}.ttf" for weight in ("Regular", "Bold"))
    for code in LANGUAGES:
        yield from LIBRARIES.glob(f"wtforms/locale/{code}/*/*.mo")
    ours = (path for path in (APP / "companion").rglob("*") if path.is_file())
    yield from (path for path in ours if path.suffix not in (".py", ".po"))


def _trim_locales() -> None:
    from companion.i18n import LANGUAGES, LIST_LOCALES

    path = LIBRARIES / "babel/global.dat"
    parents = pickle.loads(path.read_bytes())["parent_exceptions"]
    _write(path, pickle.dumps({"parent_exceptions": parents}))
    used = {*LANGUAGES, *LIST_LOCALES.values()}
    for code in {"root", *used, *(parents.get(each, each) for each in used)}:
        path = LIBRARIES / f"babel/locale-data/{code}.dat"
        data = pickle.loads(path.read_bytes())
        _write(path, pickle.dumps({k: data[k] for k in data if k not in NOT_IN_A_LOCALE.split()}))


def _compile_templates() -> None:
    from companion.app import create_app
    from companion.pocket.bridge import COMPILED_TEMPLATES
    from companion.pocket.host import Pocket
    from companion.store import Store

    sources = Path(mkdtemp())
    with Store(Path(mkdtemp())) as store:
        environment = create_app(store, Pocket("0")).jinja_env
        environment.compile_templates(sources, zip=None, ignore_errors=False)
    for source in sorted(sources.iterdir()):
        path = COMPILED_TEMPLATES / source.name
        _write_code(path, compile(source.read_bytes(), path, "exec"))


def _compile_catalogues() -> None:
    from companion.i18n import LANGUAGES, compiled

    for code in LANGUAGES.keys() - {"en"}:
        _write(APP / f"companion/i18n/{code}.mo", compiled(code))


def _write_code(source: Path, code: CodeType) -> None:
    """A .pyc in its source's place is imported as it is. Its header's dates go unread."""
    _write(source.with_suffix(".pyc"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def _write(path: Path, data: bytes) -> None:
    target = OUT / path.relative_to("/")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(data)


if __name__ == "__main__":
    main()
