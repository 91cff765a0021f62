"""The Luminos pad's forms, and what its panels need to know."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import convert
from wtforms import Field, Form

from companion.engine.game import Game
from companion.engine.log import Entry, Event, Line
from companion.i18n import N_, _, shorten
from companion.luminos import wording as words
from companion.luminos.rules import constants, markers
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.events import Count, Marker, Scoring, Square
from companion.luminos.rules.tally import Tally
from companion.web.forms import (
    Fields,
    FinishForm,
    Malformed,
    MoveForm,
    any_of,
    fields_of,
    flag,
    number,
    one_of,
    read,
)
from companion.web.play.game_pages import GamePages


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
        most = constants.SYMBOLS_PER_SQUARE
        if box.isdecimal() and len(box) <= 3 and 1 <= int(box) <= most:
            return int(box)
        where = _("{column}, row {row}", column=_(str(self.label.text)), row=row)
        if box:
            problem = _(
                "“{typed}” is not a number from 1 to {most}.", typed=shorten(box), most=most
            )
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


def _square_data(entry: Entry) -> dict[str, object]:
    square, entered = entry.event, entry.versions[-1].event
    assert isinstance(square, Scoring)
    shown = (entered.sun, entered.moon, entered.star) if isinstance(entered, Count) else None
    return {
        "symbols": square.symbols,
        "value": square.value,
        "laid": square.markers,
        "shown": shown,
    }


class LuminosPages(GamePages):
    forms: ClassVar = {
        "score": ScoreForm,
        "square": SquareForm,
        "marker": MarkerForm,
        "sheet": SheetForm,
        "finish": FinishForm,
    }
    shared_panels: ClassVar = {"markers": "marker", "count": "square"}
    styles: ClassVar = ["luminos/pads", "luminos/panels"]
    result_styles: ClassVar = ["luminos/result"]
    script = "luminos/play.all"
    terms: ClassVar = {"constants": constants, "words": words}
    ways_to_enter = ("score", "square", "count")

    def kinds(self, game: Game) -> dict[str, str]:
        return {"score": _("I'll count"), "square": _("Count for me"), "marker": _("Marker")}

    def seat_data(self, game: Game, seat: int) -> dict[str, Any]:
        """The newest tile is apart from the `earlier` boxes, as a further square can change it."""
        sheet = game.state.sheets[seat]
        tile = [game.entries[index] for index in sheet.tile]
        return {
            **{f"marker-{symbol}": 1 for symbol in sheet.markers},
            "markers": len(sheet.markers),
            "squares": len(tile),
            "earlier": [
                [box.value for box in column if box.entry not in sheet.tile]
                for column in sheet.columns
            ],
            "tile": [_square_data(entry) for entry in tile],
        }

    def to_correct(self, game: Game, entry: Entry) -> Fields:
        match entry.event:
            case Square():
                return fields_of(markers.as_counted(game, entry))
            case Marker():
                events = [each.event for each in game.together_with(entry)]
                used = [event.symbol for event in events if isinstance(event, Marker)]
                return fields_of(None, type="markers", player=entry.event.player, markers=used)
        return fields_of(entry.event)

    def laid_by_others(self, game: Game, entry: Entry) -> list[list[list[Symbol]]]:
        """For a correction's panel: by seat, without and with "same tile"."""
        return [
            [markers.laid_by_others(game, entry, seat, same_tile=same) for same in (False, True)]
            for seat in range(len(game.players))
        ]

    to_count_again = staticmethod(markers.to_count_again)

    def boxes(self, game: Game) -> dict[str, list[tuple[str, int]]]:
        return {
            f"{seat}:{symbol}": [(game.entries[box.entry].id, box.value) for box in column]
            for seat, sheet in enumerate(game.state.sheets)
            for symbol, column in zip(SYMBOLS, sheet.columns, strict=True)
        }

    def read_events(self, game: Game, fields: Fields) -> list[Event]:
        """Our own panels send two more types: "count" and, for one or several, "markers"."""
        if fields.get("type") == "count":
            return [convert(read(SquareForm(fields)), Count)]
        if fields.get("type") != "markers":
            return super().read_events(game, fields)
        ticked = read(ScoringForm(fields))
        if not ticked.get("markers"):
            raise Malformed(_("This is still missing: {label}.", label=_("Markers")))
        return [Marker(ticked["player"], symbol) for symbol in ticked["markers"]]

    def open_tile(self, game: Game, last: Line | None) -> Scoring | None:
        """The square that the bar names, if it is on its player's newest tile and that has room."""
        index = game.index_of(last.entry_id) if last else None
        if index is None or not isinstance(event := game.entries[index].event, Scoring):
            return None
        tile = game.state.sheets[event.player].tile
        return event if index in tile and len(tile) < constants.SQUARES_PER_TILE else None

    def reached_target(self, result: Tally, names: Sequence[str]) -> list[str]:
        return [name for name, own in zip(names, result.players, strict=True) if own.target_bonus]

    def second_tile(self, game: Game) -> Entry | None:
        """The newest entry, if it is one tile more than the last round gives its player."""
        entry = game.entries[-1]
        if not isinstance(entry.event, Scoring) or entry.event.same_tile:
            return None
        tiles = game.state.sheets[entry.event.player].last_round_tiles
        return entry if tiles > 1 and not game.is_confirmed(entry) else None
