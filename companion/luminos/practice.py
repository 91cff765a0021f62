"""Luminos squares to practise on. The engine scores them; this says where an answer went wrong."""

from typing import NamedTuple

from companion.i18n import _, join_with_and, ngettext
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.events import Square
from companion.luminos.wording import counted, symbol_name
from companion.web.forms import Fields

Tiles = tuple[tuple[Symbol, ...], ...]

# An ordinary square, then one each with an absent symbol, a tie, and a lone symbol.
SQUARES: tuple[Tiles, ...] = (
    (("sun", "star", "moon"), ("sun", "sun"), ("star", "sun", "star"), ("moon", "sun")),
    (("moon", "star", "moon"), ("star", "moon"), ("moon", "moon", "star"), ("star", "moon")),
    (("moon", "sun"), ("star", "moon", "moon"), ("sun", "star", "moon", "sun"), ("star", "moon")),
    (("sun", "moon", "moon"), ("sun", "sun"), ("moon", "sun", "star", "moon"), ("moon",)),
)


class Practice(NamedTuple):
    number: int
    """From 1."""
    chosen: list[Symbol]
    value: int | None
    """None until the player has answered."""

    @property
    def tiles(self) -> Tiles:
        return SQUARES[self.number - 1]

    @property
    def next_number(self) -> int:
        return self.number % len(SQUARES) + 1

    @property
    def square(self) -> Square:
        sun, moon, star = (sum(tile.count(symbol) for tile in self.tiles) for symbol in SYMBOLS)
        return Square(0, sun, moon, star)

    @property
    def answered(self) -> bool:
        return bool(self.chosen) and self.value is not None

    @property
    def mistake(self) -> str | None:
        square, counts = self.square, self.square.counts
        if any(counts[symbol] == 0 for symbol in self.chosen):
            return _("A symbol that is missing does not count as the rarest.")
        if wrong := [symbol for symbol in self.chosen if symbol not in square.symbols]:
            if counts[wrong[0]] == max(counts.values()):
                return _("It is the rarest symbol that scores, not the most frequent.")
            return _("Another symbol is rarer still.")
        if len(self.chosen) < len(square.symbols):
            return _("Symbols that tie for rarest all score.")
        if self.value != square.value:
            return _("The symbol is right. Its points are its count on all four tiles.")
        return None

    @property
    def solution(self) -> str:
        square = self.square
        return ngettext(
            "{counts}: {symbols} scores {value}.",
            "{counts}: {symbols} score {value} each.",
            len(square.symbols),
            counts=", ".join(counted(symbol, count) for symbol, count in square.counts.items()),
            symbols=join_with_and([symbol_name(symbol) for symbol in square.symbols]),
            value=square.value,
        )


def practice_of(query: Fields) -> Practice:
    number = query.get("square", 1, type=int)
    return Practice(
        number if 1 <= number <= len(SQUARES) else 1,
        [symbol for symbol in SYMBOLS if symbol in query.getlist("symbols")],
        query.get("value", type=int),
    )
