"""What the shared pages ask of Luminos."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import convert

from companion.engine.game import Game
from companion.engine.log import Entry, Event, Line, Version
from companion.i18n import _
from companion.luminos import insight, totals
from companion.luminos import wording as words
from companion.luminos.forms import BY_TYPE, ScoringForm, SquareForm
from companion.luminos.practice import practice_of
from companion.luminos.rules import constants, markers
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.events import Count, LuminosOptions, Marker, Scoring, Square
from companion.luminos.rules.tally import Tally
from companion.web.forms import (
    Fields,
    Malformed,
    fields_of,
    read,
)
from companion.web.play.game_pages import GamePages


def _square_data(entry: Entry) -> dict[str, object]:
    square, entered = entry.event, entry.latest.event
    assert isinstance(square, Scoring)
    shown = (entered.sun, entered.moon, entered.star) if isinstance(entered, Count) else None
    return {
        "symbols": square.symbols,
        "value": square.value,
        "laid": square.markers,
        "shown": shown,
    }


class LuminosPages(GamePages):
    forms = BY_TYPE
    shared_panels: ClassVar = {"markers": "marker", "count": "square"}
    styles: ClassVar = ["luminos/pads", "luminos/adding-up", "luminos/panels", "scores"]
    result_styles: ClassVar = ["luminos/result"]
    drawing_styles: ClassVar = ["luminos/drawings"]
    styles_everywhere: ClassVar = ["luminos/mood"]
    script = "luminos/play.all"
    terms: ClassVar = {"constants": constants, "words": words}
    ways_to_enter = ("score", "square", "count")
    ways_to_keep = ("moves", "result", "sheet")

    insight = staticmethod(insight.columns)
    seats_to_ask = staticmethod(totals.seats_to_ask)
    result_fields = staticmethod(totals.typed_totals)

    def read_options(self, fields: Fields, seats: int) -> LuminosOptions:
        return LuminosOptions(my_sheet=fields.get("keep") == "sheet")

    def read_result(self, game: Game, fields: Fields) -> list[Event]:
        scores = Fields(fields)
        for seat in range(len(game.players)):
            scores.setdefault(f"p{seat}-score", "")
        return totals.read_totals(game, scores)

    def seats_in_view(self, game: Game) -> list[int]:
        """Beside my own sheet, any that another program has written on."""
        if not totals.is_my_sheet(game):
            return super().seats_in_view(game)
        sheets = enumerate(game.state.sheets)
        return [n for n, sheet in sheets if n == 0 or (sheet.touched and not sheet.given)]

    def lesson(self, query: Fields) -> dict[str, Any]:
        return {"practice": practice_of(query)}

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
            **({"total": sheet.given.total} if sheet.given else {}),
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
        """Our own panels send two more types: "count" and, for one or several, "markers".

        With "Just my sheet", the finish brings the others' totals.
        """
        if fields.get("type") == "finish" and "totals" in fields:
            return totals.read_totals(game, fields)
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
        index = game.index_of(last.entry_id) if isinstance(last, Version) else None
        if index is None or not isinstance(event := game.entries[index].event, Scoring):
            return None
        tile = game.state.sheets[event.player].tile
        return event if index in tile and len(tile) < constants.SQUARES_PER_TILE else None

    def total_of(self, game: Game, seat: int) -> str:
        """The id of the entry that gave this seat its total."""
        return next(each.id for each in game.entries if each.event == game.state.sheets[seat].given)

    def reached_target(self, result: Tally, names: Sequence[str]) -> list[str]:
        return [name for name, own in zip(names, result.players, strict=True) if own.target_bonus]

    def second_tile(self, game: Game) -> Entry | None:
        """The newest entry, if it is one tile more than the last round gives its player."""
        entry = game.entries[-1]
        if not isinstance(entry.event, Scoring) or entry.event.same_tile:
            return None
        tiles = game.state.sheets[entry.event.player].last_round_tiles
        return entry if tiles > 1 and not game.confirmations(entry) else None
