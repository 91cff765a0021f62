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
from companion.luminos.printables import card as luminos_card
from companion.luminos.printables import pad as luminos_pad
from companion.pdf import result
from companion.pdf.document import document
from companion.pdf.options import BadOption, Options, Paper, read_options
from companion.pdf.pen import Pen
from companion.runes.printables import card as runes_card
from companion.runes.printables import tracker as runes_tracker

__all__ = ["PRINTABLES", "BadOption", "Options", "find", "render", "render_result"]


class Printable(NamedTuple):
    game: str
    title_text: str
    draw: Callable[[Pen, Options], None]
    options: tuple[str, ...]
    """Besides paper and pages. One that takes `players` also takes their names."""

    @property
    def title(self) -> str:
        return _(self.title_text, game=GAMES[self.game].title)

    def read_options(self, typed: Mapping[str, str], names: Sequence[str] = ()) -> Options:
        if "players" not in self.options:  # a card is the same for any table
            typed, names = {**typed, "players": ""}, ()
        return read_options(typed, names, GAMES[self.game].seats)


PAD, TRACKER, CARD = N_("{game} score pad"), N_("{game} coin tracker"), N_("{game} reference card")
PRINTABLES = {
    "luminos-pad": Printable("luminos", PAD, luminos_pad.draw, ("size", "players")),
    "luminos-card": Printable("luminos", CARD, luminos_card.draw, ("size",)),
    "runes-tracker": Printable("runes", TRACKER, runes_tracker.draw, ("variant", "players")),
    "runes-card": Printable("runes", CARD, runes_card.draw, ("size", "variant")),
}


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
