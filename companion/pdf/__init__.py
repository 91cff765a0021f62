"""The printables, and a finished game's result, as PDFs in the present language.

ReportLab is loaded when the first PDF is made, so that the app starts without it.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from companion.engine import GAMES
from companion.engine.game import Game
from companion.i18n import N_, _, shorten
from companion.pdf import result
from companion.pdf.document import document
from companion.pdf.options import BadOption, Options, OwnOption, Paper, read_options
from companion.pdf.pen import Pen

__all__ = [
    "PRINTABLES",
    "BadOption",
    "Options",
    "Printable",
    "find",
    "own_options",
    "render",
    "render_result",
]


class Printable(NamedTuple):
    game: str
    title_text: str
    about: str
    draw: Callable[[Pen, Options], None]
    options: tuple[str, ...]
    """Besides paper and pages. One that takes `players` also takes their names."""
    own: Mapping[str, OwnOption] = {}

    @property
    def title(self) -> str:
        return _(self.title_text, game=GAMES[self.game].title)

    def read_options(self, typed: Mapping[str, str], names: Sequence[str] = ()) -> Options:
        if "players" not in self.options:  # a card is the same for any table
            typed, names = {**typed, "players": ""}, ()
        return read_options(typed, names, GAMES[self.game].seats, own_options())


PRINTABLES: dict[str, Printable] = {}
"""By name. `app.py` fills it."""


def own_options() -> dict[str, OwnOption]:
    """Of all printables. Each accepts them all, so that one command can write several."""
    return {key: option for each in PRINTABLES.values() for key, option in each.own.items()}


def find(name: str) -> Printable:
    if name not in PRINTABLES:
        text = N_("There is no printable called “{name}”. Choose from: {valid}.")
        raise BadOption(_(text, name=shorten(name), valid=", ".join(PRINTABLES)))
    return PRINTABLES[name]


def render(name: str, options: Options | None = None) -> bytes:
    printable, options = find(name), options or Options()
    return document(printable.title, options.paper, lambda pen: printable.draw(pen, options))


def render_result(game: Game, day: date, paper: Paper = "a4") -> bytes:
    """A finished game on one page. The game's id is a secret, and stays out of it."""
    title = _("{game} result", game=game.rules.title)
    return document(title, paper, partial(result.draw, game=game, day=day))
