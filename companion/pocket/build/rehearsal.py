"""Runs the trimmed app under Node, as a phone would, so that a missing file fails the build."""

import json
import re
import sys
from importlib import import_module
from tempfile import mkdtemp
from urllib.parse import urlencode, urljoin

# Before the app is imported. `sys.modules` would lack a module that fails to import.
opened: set[str] = set()
sys.addaudithook(lambda event, details: opened.add(str(details[0])) if event == "open" else None)

# ruff: noqa: E402
import companion
from companion import pdf
from companion.engine import GAMES
from companion.i18n import LANGUAGES
from companion.pocket.bridge import Bridge

ROOT = "https://example.org/pocket/"
FORM = {"content-type": "application/x-www-form-urlencoded"}
FOR_A_RESTORE = (
    "_strptime",
    *(f"encodings.utf_{kind}" for kind in ("8_sig", "16", "16_le", "16_be")),
)


def rehearse(pages: list[str]) -> str:
    """Gives, as JSON, the files and the libraries' modules that scoring needs."""
    bridge = Bridge(ROOT, "0", mkdtemp())
    if code := bridge.open(""):
        raise RuntimeError(f"The store did not open: {code}")
    games = [_play(bridge, kind) for kind in GAMES]
    _open(bridge, [f"{page}?" for page in (*games, *pages)])
    for name in FOR_A_RESTORE:
        import_module(name)
    files = {name: str(getattr(module, "__file__", "")) for name, module in sys.modules.items()}
    modules = sorted(name for name, path in files.items() if path.startswith("/lib"))
    needed = json.dumps({"files": [*opened, *files.values()], "modules": modules})

    from pkgutil import walk_packages  # only now, or it would count as needed

    for module in walk_packages(companion.__path__, "companion."):
        import_module(module.name)
    _open(bridge, ["rules?q=overbiuld+markers&", *(f"print/{n}.pdf?" for n in pdf.PRINTABLES)])
    _open(bridge, [f"{game}/result.pdf?" for game in games])
    return needed


def _play(bridge: Bridge, kind: str) -> str:
    """Gives the path of a game that is ended at once."""
    token = re.findall(r'"token": "(.*?)"', _ask(bridge, "")[1])[0]
    fields = {"csrf_token": token, "game": kind, "count": GAMES[kind].seats[-1]}
    game = _ask(bridge, "games", fields)[0]["Location"]
    _open(bridge, [f"{game}?"])
    finish = {"csrf_token": token, "id": "the-finish", "type": "finish", "early": "true"}
    _ask(bridge, f"{game}/events", finish)
    return game


def _open(bridge: Bridge, paths: list[str]) -> None:
    for path in paths:
        for code in LANGUAGES:
            _ask(bridge, f"{path}lang={code}")


def _ask(
    bridge: Bridge, path: str, fields: dict[str, object] | None = None
) -> tuple[dict[str, str], str]:
    """Gives the answer's headers and its body. With `fields` it is a POST."""
    headers = {**FORM, "referer": ROOT} if fields else {}
    fetch = {"method": "POST" if fields else "GET", "url": urljoin(ROOT, path), "headers": headers}
    head, *body = bridge.answer(json.dumps(fetch), urlencode(fields or {}).encode())
    answer = json.loads(head)
    if answer["status"] >= (400 if fields else 500):
        raise RuntimeError(f"{path} failed with {answer['status']}")
    return dict(answer["headers"]), "".join(map(str, body))
