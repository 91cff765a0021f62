"""The final tally, with everything needed to check it by hand."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from companion.engine.rules import Result, Standing, ranks
from companion.luminos.rules import constants
from companion.luminos.rules.constants import Symbol
from companion.luminos.rules.play import Sheet, Table


class SheetTally(Standing, frozen=True, kw_only=True):
    sun: list[int]
    moon: list[int]
    star: list[int]
    complete_rows: int | None
    """None if a total was given without them."""
    sums: list[int]
    """Each column's sum over the complete rows."""
    markers: tuple[Symbol, ...]
    """Those not used."""
    marker_points: int
    target_bonus: int
    total_only: bool = False

    @property
    def columns(self) -> tuple[list[int], ...]:
        return self.sun, self.moon, self.star

    @property
    def unknown(self) -> tuple[str, ...]:
        return (*constants.SYMBOLS, "marker_points", "target_bonus") if self.total_only else ()

    def figures(self) -> dict[str, int]:
        if self.total_only:
            return {}
        return {"suns": len(self.sun), "moons": len(self.moon), "stars": len(self.star)}


class Tally(Result, frozen=True):
    players: Sequence[SheetTally]
    target_row: int

    @property
    def tie(self) -> Literal["broken", "shared"] | None:
        """What became of a tie for the most points."""
        best = max(player.score for player in self.players)
        leaders = [player for player in self.players if player.score == best]
        if len(leaders) == 1:
            return None
        return "shared" if sum(player.rank == 1 for player in leaders) > 1 else "broken"


def tally(table: Table) -> Tally:
    """Most points win; then more complete rows; then the win is shared."""
    sheets = [_add_up(sheet, table.target_row) for sheet in table.sheets]
    places = ranks([(sheet.score, _rows_in_a_tie(sheet, sheets)) for sheet in sheets])
    ranked = [replace(sheet, rank=rank) for sheet, rank in zip(sheets, places, strict=True)]
    return Tally(table.status, ranked, table.target_row)


def _rows_in_a_tie(sheet: SheetTally, sheets: Sequence[SheetTally]) -> int:
    """Rows that were not given cannot lose a tie, nor win it: they count as the best of it."""
    if sheet.complete_rows is not None:
        return sheet.complete_rows
    return max(other.complete_rows or 0 for other in sheets if other.score == sheet.score)


def _add_up(sheet: Sheet, target_row: int) -> SheetTally:
    """Incomplete rows are struck. Unused markers and reaching the target row add to the rest."""
    sun, moon, star = columns = [[box.value for box in column] for column in sheet.columns]
    rows = sheet.complete_rows
    sums = [sum(column[:rows]) for column in columns]
    marker_points = constants.MARKER_POINTS * len(sheet.markers)
    target_bonus = constants.TARGET_BONUS if sheet.longest >= target_row else 0
    added = SheetTally(
        rank=0,
        score=sum(sums) + marker_points + target_bonus,
        lost=sum(map(sum, columns)) - sum(sums),
        sun=sun,
        moon=moon,
        star=star,
        complete_rows=rows,
        sums=sums,
        markers=sheet.markers,
        marker_points=marker_points,
        target_bonus=target_bonus,
    )
    if sheet.given is None:
        return added
    total, given_rows = sheet.given.total, sheet.given.complete_rows
    return replace(added, score=total, complete_rows=given_rows, lost=None, total_only=True)
