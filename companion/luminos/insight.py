"""Which column holds a player back. The rows below the end of the shortest are struck."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.store.saved import Ending


class Columns(NamedTuple):
    lengths: dict[Symbol, float]
    """The mean of each."""
    shortest: dict[Symbol, int]
    """In how many games no column was shorter than this one, and another was longer."""

    @property
    def weakest(self) -> list[Symbol]:
        """The one or two that were shortest most often. None if the three are level."""
        most = max(self.shortest.values())
        found = [symbol for symbol, games in self.shortest.items() if games == most]
        return found if len(found) < len(SYMBOLS) else []


def columns(endings: Sequence[Ending]) -> Columns:
    played = sum(ending.games for ending in endings)
    found = Columns(dict.fromkeys(SYMBOLS, 0), dict.fromkeys(SYMBOLS, 0))
    for games, _won, figures in endings:
        lengths = {symbol: figures[f"{symbol}s"] or 0 for symbol in SYMBOLS}
        for symbol, length in lengths.items():
            found.lengths[symbol] += length * games / played
            if length == min(lengths.values()) < max(lengths.values()):
                found.shortest[symbol] += games
    return found
