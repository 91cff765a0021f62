"""A game in memory that takes lines one at a time, and strategies for what a table might enter."""

from datetime import UTC, datetime, timedelta
from itertools import count

from hypothesis import strategies as st

from companion.engine import GAMES
from companion.engine.entering import enter
from companion.engine.game import Game
from companion.engine.log import Confirmed, Corrected, Entered, Step, Undone
from companion.engine.refusal import Refusal
from companion.engine.rules import Finish
from companion.luminos.rules.constants import SYMBOLS
from companion.luminos.rules.events import Count, Marker, Score, Square
from companion.runes.rules import events as runes
from companion.runes.rules.constants import COLOURS

NOON = datetime(2025, 6, 1, 12, tzinfo=UTC)
EVENING = NOON + timedelta(hours=8)


class Table:
    def __init__(self, kind="luminos", seats=2, **options):
        rules = GAMES[kind]
        self.game = Game.set_up("a-game", NOON, rules, [""] * seats, rules.options(**options))
        self._ids = count()

    def line(self, event=None, seconds=0, replaces=None, voids=None, confirms=None, **fields):
        fields = {
            "id": f"line-{next(self._ids)}",
            "at": NOON + timedelta(seconds=seconds),
            **fields,
        }
        if replaces:
            return Corrected(**fields, entry_id=replaces, event=event)
        if confirms:
            return Confirmed(**fields, entry_id=confirms)
        return Undone(**fields, target=voids) if voids else Entered(**fields, event=event)

    def enter(self, event=None, first=(), also=(), seen=None, **fields):
        """Gives the id that the line is stored under."""
        step = Step(self.line(event, **fields), first, also, seen)
        self.receipt = receipt = enter(self.game, step, EVENING)
        self.game = receipt.game
        return receipt.id

    def undo(self, target):
        return self.enter(voids=target)

    def attempt(self, event=None, **fields):
        try:
            return self.enter(event, **fields)
        except Refusal:
            return None

    @property
    def events(self):
        return [entry.event for entry in self.game.entries]


def sun(value, player=0, **fields):
    return Score(player, ("sun",), value, **fields)


seat, pips = st.integers(0, 1), st.integers(1, 6)
symbols = st.lists(st.sampled_from(SYMBOLS), min_size=1, unique=True).map(tuple)
markers = st.sampled_from([(), (), (), ("sun",), ("moon", "star")])
luminos_events = st.one_of(
    st.builds(Score, seat, symbols, st.integers(1, 5), markers, st.booleans()),
    st.builds(Score, seat, symbols, st.integers(1, 5), st.just(()), st.booleans()),
    st.builds(Square, seat, *[st.integers(0, 5)] * 3, markers, st.booleans()),
    st.builds(Count, seat, *[st.integers(0, 4)] * 3, markers, st.booleans()),
    st.builds(Marker, seat, st.sampled_from(SYMBOLS)),
    st.just(Finish()),
)
colour = st.sampled_from(COLOURS)
runes_events = st.one_of(
    st.builds(runes.Stone, seat, colour, pips),
    st.builds(runes.Opening, seat, colour),
    st.builds(runes.Overbuild, seat, colour, pips, seat, pips, breaks=st.integers(0, 1)),
    st.builds(runes.Formation, seat, st.just("line")),
    st.builds(runes.Break, seat),
    st.builds(runes.ExtraCoins, seat, pips, pips),
    st.builds(runes.ReplaceCoins, seat, seat, pips, pips, st.integers(0, 1)),
    st.builds(runes.Ritual, seat),
)
EVENTS = {"luminos": luminos_events, "runes": runes_events}
