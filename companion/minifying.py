"""A static file as both editions send it."""

import re
from collections.abc import Callable
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

MINIFIERS: dict[str, Callable[[bytes], bytes]] = {".css": cssmin, ".js": jsmin}
IMPORT = re.compile(r'^import (?:(?:\* as )?([^";]+) from )?"(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async function|function|const) (\w+))", re.MULTILINE)


def minified(path: Path) -> bytes:
    content = _with_its_imports(path) if path.name.endswith(".all.js") else path.read_bytes()
    return MINIFIERS.get(path.suffix, bytes)(content)


def _with_its_imports(script: Path) -> bytes:
    """One file in place of a dozen modules, which makes the play screen a fifth lighter.

    Each module becomes a function that returns its exports. So modules must not import each other
    in a circle, and can export only functions and constants.
    """
    modules: dict[Path, str] = {}

    def add(path: Path) -> str:
        """Gives the name of the constant that holds the module's exports."""
        if path not in modules:
            source = path.read_text("utf-8")
            code = IMPORT.sub(lambda line: declare(line[1], path.parent / line[2]), source)
            modules[path] = f"{EXPORT.sub('', code)}\nreturn {{{', '.join(EXPORT.findall(code))}}};"
        return f"${list(modules).index(path)}"

    def declare(names: str | None, path: Path) -> str:
        module = add(path.resolve())
        return f"const {names} = {module};" if names else ""

    add(script)
    numbered = enumerate(modules.values())
    return "".join(f"const ${n} = (() => {{\n{code}\n}})();\n" for n, code in numbered).encode()
