"""The score sheets, and what each event writes on them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.refusal import Premature, Refusal, require_between
from companion.engine.rules import Finish, Status, with_item
from companion.luminos.rules import constants
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.events import Marker, PaperSheet, Scoring, Square, Total


class Box(NamedTuple):
    value: int
    entry: int
    """The index of the entry that wrote it."""


class Sheet(Struct, frozen=True):
    columns: tuple[tuple[Box, ...], ...] = ((), (), ())
    """In the order of `SYMBOLS`."""
    markers: tuple[Symbol, ...] = SYMBOLS
    """Those not yet used."""
    tile: tuple[int, ...] = ()
    """The entries of the squares that the latest tile completed."""
    last_round_tiles: int = 0
    touched: bool = False
    given: Total | None = None
    """It takes the place of everything else on the sheet."""

    @property
    def longest(self) -> int:
        return max(map(len, self.columns))

    @property
    def complete_rows(self) -> int:
        return min(map(len, self.columns))


class Table(Struct, frozen=True):
    sheets: tuple[Sheet, ...]
    status: Status = "playing"
    entries: int = 0

    @property
    def target_row(self) -> int:
        return constants.TARGET_ROWS[len(self.sheets)]


def apply(table: Table, event: Scoring | Marker | PaperSheet | Total | Finish) -> Table:
    if isinstance(event, Finish):
        return _finish(table, event)
    sheet = table.sheets[event.player]
    if sheet.given or (isinstance(event, Total) and sheet.touched):
        raise Refusal("total_not_alone", seat=event.player)
    if isinstance(event, Total):
        sheet = _given(event, len(table.sheets))
    elif isinstance(event, Marker):
        sheet = _spend(sheet, (event.symbol,))
    elif isinstance(event, PaperSheet):
        sheet = _copy(sheet, event, table.entries)
    else:
        sheet = _score(sheet, event, table.entries)

    last_row = constants.last_row(len(table.sheets))
    if sheet.longest > last_row:
        raise Refusal("column_full", most=last_row, past=constants.ROWS_PAST_TARGET)
    status = "last_round" if sheet.longest >= table.target_row else table.status
    tiles = sheet.last_round_tiles
    if status == "last_round" and isinstance(event, Scoring):
        tiles = max(tiles, 1) if event.same_tile else tiles + 1
    sheet = replace(sheet, last_round_tiles=tiles, touched=True)
    return Table(with_item(table.sheets, event.player, sheet), status, table.entries + 1)


def _finish(table: Table, event: Finish) -> Table:
    """A sheet of which only the total is known may have reached the target row."""
    unseen = any(sheet.given for sheet in table.sheets)
    if table.status != "last_round" and not (event.early or unseen):
        raise Premature("target_not_reached", row=table.target_row)
    return Table(table.sheets, "finished", table.entries + 1)


def _score(sheet: Sheet, event: Scoring, entry: int) -> Sheet:
    """The rarest symbols' count goes in the top free box of each one's column."""
    if isinstance(event, Square):
        _check_counts(event)
    symbols, value = event.symbols, event.value
    if not symbols or len(set(symbols)) != len(symbols):
        raise Refusal("symbols_needed")
    code = "value_range" if len(symbols) == 1 else "tie_range"
    require_between(value, 1, constants.highest_value(len(symbols)), code)
    tile = _tile(sheet, entry) if event.same_tile else (entry,)
    columns = tuple(
        _write(column, Box(value, entry), tile) if symbol in symbols else column
        for symbol, column in zip(SYMBOLS, sheet.columns, strict=True)
    )
    return replace(_spend(sheet, event.markers), columns=columns, tile=tile)


def _check_counts(square: Square) -> None:
    counts = square.counts
    if min(counts.values()) < 0 or not 1 <= sum(counts.values()) <= constants.SYMBOLS_PER_SQUARE:
        raise Refusal("square_range", least=1, most=constants.SYMBOLS_PER_SQUARE)
    for symbol in square.markers:
        if not counts[symbol]:
            raise Refusal("marker_not_counted", symbol=symbol)


def _tile(sheet: Sheet, entry: int) -> tuple[int, ...]:
    if not sheet.tile:
        raise Refusal("no_earlier_square")
    if len(sheet.tile) == constants.SQUARES_PER_TILE:
        raise Refusal("tile_full", most=constants.SQUARES_PER_TILE)
    return (*sheet.tile, entry)


def _write(column: tuple[Box, ...], box: Box, tile: Sequence[int]) -> tuple[Box, ...]:
    """Squares of one tile are written highest first, since rows are struck from the bottom."""
    row = len(column)
    while row and column[row - 1].entry in tile and column[row - 1].value < box.value:
        row -= 1
    return (*column[:row], box, *column[row:])


def _spend(sheet: Sheet, markers: Sequence[Symbol]) -> Sheet:
    for symbol in markers:
        if symbol not in sheet.markers:
            raise Refusal("marker_spent", symbol=symbol)
        sheet = replace(sheet, markers=tuple(left for left in sheet.markers if left != symbol))
    return sheet


def _copy(sheet: Sheet, paper: PaperSheet, entry: int) -> Sheet:
    if sheet.touched:
        raise Refusal("sheet_not_first")
    for column in paper.columns:
        for value in column:
            require_between(value, 1, constants.SYMBOLS_PER_SQUARE, "value_range")
    columns = tuple(tuple(Box(value, entry) for value in column) for column in paper.columns)
    return replace(_spend(sheet, paper.markers_used), columns=columns)


def _given(event: Total, seats: int) -> Sheet:
    require_between(event.total, 0, constants.highest_total(seats), "total_range")
    require_between(event.complete_rows or 0, 0, constants.last_row(seats), "rows_range")
    return Sheet(markers=(), given=event)
