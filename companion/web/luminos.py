"""The Luminos pad's forms, and what its panels need to know."""

from collections.abc import Sequence
from typing import Any, ClassVar

from wtforms import Field, Form

from companion.games.game import Game
from companion.games.log import Entry
from companion.games.luminos import facts
from companion.games.luminos.events import Scoring
from companion.games.luminos.facts import SYMBOLS
from companion.games.luminos.play import Table
from companion.games.names import identities
from companion.i18n import N_, _
from companion.i18n import luminos as words
from companion.web.context import store
from companion.web.forms import (
    FinishForm,
    Malformed,
    MoveForm,
    any_of,
    flag,
    number,
    one_of,
    quoted,
)
from companion.web.gamepages import Facts, GamePages


class BadBox(Malformed):
    def __init__(self, message: str, field: str, row: int) -> None:
        super().__init__(message)
        self.box = (field, row)


class Column(Field):
    """A column's boxes from the top, as a repeated field. Raises `BadBox`, which names the box."""

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        self.data = [box.strip() for box in valuelist]
        while self.data and not self.data[-1]:
            self.data.pop()

    def pre_validate(self, form: Any) -> None:
        self.data = [self._value(box, row) for row, box in enumerate(self.data or [], start=1)]

    def _value(self, box: str, row: int) -> int:
        most = facts.SYMBOLS_PER_SQUARE
        if box.isdecimal() and len(box) <= 3 and 1 <= int(box) <= most:
            return int(box)
        where = _("{column}, row {row}", column=_(str(self.label.text)), row=row)
        if box:
            problem = _("“{typed}” is not a number from 1 to {most}.", typed=quoted(box), most=most)
        else:
            problem = _("This box is empty, but one below it is filled. Columns have no gaps.")
        raise BadBox(f"{where}: {problem}", self.name, row)


class ScoringForm(MoveForm):
    markers = any_of(N_("Markers"), SYMBOLS)
    same_tile = flag(N_("Same tile"))


class ScoreForm(ScoringForm):
    symbols = any_of(N_("Rarest symbol"), SYMBOLS)
    value = number(N_("Points"))


class SquareForm(ScoringForm):
    sun = number(N_("Suns"))
    moon = number(N_("Moons"))
    star = number(N_("Stars"))


class MarkerForm(MoveForm):
    symbol = one_of(N_("Markers"), SYMBOLS)


class ColumnsForm(Form):
    sun = Column(N_("Sun"))
    moon = Column(N_("Moon"))
    star = Column(N_("Star"))
    markers_used = any_of(N_("Markers used"), SYMBOLS)


class SheetForm(MoveForm, ColumnsForm):
    pass


def usual_panel(game: Game, seat: int) -> str:
    """Whoever last had a square counted, here or in an earlier game, is offered that first."""
    habit = game.rules.habit(game.entries, seat)
    if habit is None and (player := identities(game.players)[seat]):
        habit = store().games.habit(player, game.rules.name)
    return habit or "score"


class LuminosPages(GamePages):
    forms: ClassVar = {
        "score": ScoreForm,
        "square": SquareForm,
        "marker": MarkerForm,
        "sheet": SheetForm,
        "finish": FinishForm,
    }
    styles: ClassVar = ["luminos", "luminos-panels", "luminos-result"]
    terms: ClassVar = {
        "facts": facts,
        "words": words,
        "usual_panel": usual_panel,
    }

    def facts(self, game: Game, state: Table) -> Facts:
        found = Facts([])
        for seat, sheet in enumerate(state.sheets):
            found.flags += [f"{seat}:marker-{symbol}" for symbol in sheet.markers]
            found.flags += [f"{seat}:markers"] if sheet.markers else []
            found.flags += [f"{seat}:tile"] if sheet.tile else []
            for symbol, column in zip(SYMBOLS, sheet.columns, strict=True):
                boxes = [(game.entries[box.entry].id, box.value) for box in column]
                found.entries[f"{seat}:{symbol}"] = boxes
        return found

    def ready_panels(self, game: Game) -> list[str]:
        return ["score", "square", "marker"]

    def open_tile(self, game: Game) -> int | None:
        """The seat whose square was the newest entry, if its tile could complete another."""
        event = game.entries[-1].event if game.entries else None
        if not isinstance(event, Scoring):
            return None
        squares = len(game.state.sheets[event.player].tile)
        return event.player if squares < facts.SQUARES_PER_TILE else None

    def second_tile(self, game: Game) -> Entry | None:
        """The newest entry, if it is one tile more than the last round gives its player."""
        entry = game.entries[-1]
        if not isinstance(entry.event, Scoring) or entry.event.same_tile:
            return None
        return entry if game.state.sheets[entry.event.player].last_round_tiles > 1 else None
