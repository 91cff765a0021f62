"""The numbers of Luminos. The engine, the pages, the rule texts and the PDFs all read these."""

from typing import Literal, get_args

Symbol = Literal["sun", "moon", "star"]
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)

TARGET_ROWS = {2: 9, 3: 8, 4: 7}
"""By the number of players."""
SEATS = range(min(TARGET_ROWS), max(TARGET_ROWS) + 1)
TARGET_BONUS = 6
MARKER_POINTS = 3

TILES = 64
SYMBOLS_PER_TILE = 4
TILES_PER_SQUARE = 4
SQUARES_PER_TILE = 4
SYMBOLS_PER_SQUARE = SYMBOLS_PER_TILE * TILES_PER_SQUARE
ROWS_PAST_TARGET = SQUARES_PER_TILE - 1

BGG_ID = 409509


def highest_value(tied_symbols: int) -> int:
    """The most that a square can score when this many symbols are rarest."""
    return SYMBOLS_PER_SQUARE // tied_symbols


def last_row(seats: int) -> int:
    return TARGET_ROWS[seats] + ROWS_PAST_TARGET


def highest_total(seats: int) -> int:
    """The most that a sheet can hold."""
    columns = len(SYMBOLS)
    return columns * (last_row(seats) * SYMBOLS_PER_SQUARE + MARKER_POINTS) + TARGET_BONUS
