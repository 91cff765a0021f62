"""What can be entered in a game of Luminos."""

from collections.abc import Collection

from companion.engine.rules import Move, Options
from companion.luminos.rules.constants import SYMBOLS, Symbol


class LuminosOptions(Options, frozen=True, omit_defaults=True):
    my_sheet: bool = False
    """Only the first seat's sheet is kept here. The others say their totals at the end."""


class Score(Move, frozen=True, tag="score"):
    """A square that the player counted."""

    symbols: tuple[Symbol, ...]
    value: int
    markers: tuple[Symbol, ...] = ()
    same_tile: bool = False


class Square(Move, frozen=True, tag="square"):
    """A square's three counts, markers included."""

    sun: int
    moon: int
    star: int
    markers: tuple[Symbol, ...] = ()
    same_tile: bool = False

    @property
    def counts(self) -> dict[Symbol, int]:
        return dict(zip(SYMBOLS, (self.sun, self.moon, self.star), strict=True))

    @property
    def value(self) -> int:
        """The count of the rarest symbol. One that is absent is ignored."""
        return min((count for count in self.counts.values() if count), default=0)

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """All that are tied for rarest."""
        rarest = self.value
        return tuple(symbol for symbol, count in self.counts.items() if count == rarest)


class Count(Square, frozen=True, tag="count"):
    """A square as "Count for me" takes it: what the tiles show, without the new tile's markers.

    It is only in the log. It counts as the `Square` that it makes with all its tile's markers.
    """

    @property
    def counts(self) -> dict[Symbol, int]:
        return self.with_markers(self.markers).counts

    def with_markers(self, laid: Collection[Symbol]) -> Square:
        shown = zip(SYMBOLS, (self.sun, self.moon, self.star), strict=True)
        sun, moon, star = (count + (symbol in laid) for symbol, count in shown)
        return Square(self.player, sun, moon, star, self.markers, self.same_tile)


class Marker(Move, frozen=True, tag="marker"):
    symbol: Symbol


class PaperSheet(Move, frozen=True, tag="sheet"):
    sun: tuple[int, ...]
    moon: tuple[int, ...]
    star: tuple[int, ...]
    markers_used: tuple[Symbol, ...] = ()

    @property
    def columns(self) -> tuple[tuple[int, ...], ...]:
        return self.sun, self.moon, self.star


class Total(Move, frozen=True, tag="total"):
    """All that is known of a sheet that was kept elsewhere."""

    total: int
    complete_rows: int | None = None


Scoring = Score | Square
