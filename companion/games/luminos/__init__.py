"""Luminos, by Kirsten Hiese (Schmidt Spiele, 2024)."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from companion.games.log import Entry, Event
from companion.games.luminos import facts, play, tally, tiles
from companion.games.luminos.events import Marker, PaperSheet, Score, Scoring, Square
from companion.games.rules import Finish, Options, Rules


class Luminos(Rules[play.Table]):
    name = "luminos"
    title = full_title = "Luminos"
    seats = facts.SEATS
    events = (Score, Square, Marker, PaperSheet, Finish)
    highest_wins = True
    bgg_id = facts.BGG_ID
    published: ClassVar[Mapping[str, str]] = {
        **{key: key for key in (*facts.SYMBOLS, "complete_rows", "marker_points", "target_bonus")},
        "total": "score",
    }

    apply = staticmethod(play.apply)
    result = staticmethod(tally.tally)
    anchor = staticmethod(tiles.anchor)
    arrange = staticmethod(tiles.arrange)

    def start(self, seats: int, options: Options) -> play.Table:
        return play.Table((play.Sheet(),) * seats)

    def gist(self, event: Event) -> object:
        """A square is the same whether the player or the app found the rarest."""
        if isinstance(event, Scoring):
            return event.player, set(event.symbols), event.value
        return event

    def habit(self, entries: Sequence[Entry], seat: int) -> str | None:
        for entry in reversed(entries):
            if isinstance(entry.event, Scoring) and entry.event.player == seat:
                return entry.event.type
        return None
