"""The rules of Luminos, as pure functions over frozen values."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from companion.engine.log import Entry, Event, Line
from companion.engine.rules import Finish, Options, Rules
from companion.luminos.rules import constants, markers, play, tally, tiles
from companion.luminos.rules.events import (
    Count,
    LuminosOptions,
    Marker,
    PaperSheet,
    Score,
    Scoring,
    Square,
    Total,
)


class Luminos(Rules[play.Table]):
    name = "luminos"
    title = full_title = "Luminos"
    seats = constants.SEATS
    events = (Score, Square, Count, Marker, PaperSheet, Total, Finish)
    log_only = (Count,)
    highest_wins = True
    options = LuminosOptions
    bgg_id = constants.BGG_ID
    published: ClassVar[Mapping[str, str]] = {
        **{
            key: key
            for key in (*constants.SYMBOLS, "complete_rows", "marker_points", "target_bonus")
        },
        "total": "score",
    }
    order_refusals = frozenset({"no_earlier_square", "tile_full", "target_not_reached"})
    entered_together = (Marker,)

    apply = staticmethod(play.apply)
    result = staticmethod(tally.tally)
    link = staticmethod(tiles.link)

    def arrange(self, entries: list[Entry], lines: Sequence[Line], void: set[str]) -> list[Entry]:
        return markers.with_markers_counted(tiles.arrange(entries, lines, void))

    def changes_earlier_entries(self, event: Event) -> bool:
        return isinstance(event, Scoring) and event.same_tile and bool(event.markers)

    def start(self, seats: int, options: Options) -> play.Table:
        return play.Table((play.Sheet(),) * seats)

    def duplicate_key(self, event: Event) -> object:
        """A square is the same whether the player or the app found the rarest."""
        if isinstance(event, Scoring):
            return event.player, set(event.symbols), event.value
        return event
