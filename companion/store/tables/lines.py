"""A game's lines, and its held steps, to and from their columns."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, reduce
from operator import or_
from sqlite3 import Connection
from typing import Any

from msgspec import json
from msgspec.structs import astuple

from companion.engine import GAMES
from companion.engine.duplicates import in_doubt
from companion.engine.game import Game
from companion.engine.log import Line, Step
from companion.store.tables.columns import as_json, sortable_time

COLUMNS = (
    "id, at, event, replaces, voids, confirms, sender, goes_before, part_of, twin,"
    " dropped, removal, reopened, tile, moves"
)
"""In the order of `Line`'s fields."""


def read_lines(connection: Connection, number: int, kind: str) -> list[Line]:
    decode = _event_decoder(kind).decode
    query = f"SELECT {COLUMNS} FROM lines WHERE game = ? ORDER BY position"
    lines = []
    for line_id, at, event, *rest, moves in connection.execute(query, (number,)):
        moved = tuple(moves.split()) if moves else ()
        values: Any = line_id, datetime.fromisoformat(at), event and decode(event), *rest, moved
        lines.append(Line(*values))
    return lines


def append_lines(connection: Connection, number: int, lines: Sequence[Line], first: int) -> None:
    """Those from the index `first` on."""
    blanks = ", ?" * len(Line.__struct_fields__)
    connection.executemany(
        f"INSERT INTO lines (game, position, {COLUMNS}) VALUES (?, ?{blanks})",
        ((number, index, *_row(line)) for index, line in enumerate(lines[first:], start=first)),
    )


def read_held(text: str | None, kind: str) -> tuple[Step, ...]:
    decode = _event_decoder(kind).decode
    return tuple(
        Step(
            Line(line_id, datetime.fromisoformat(at), decode(event), sender=sender),
            tuple(map(decode, first)),
        )
        for line_id, at, sender, *first, event in json.decode(text or "[]")
    )


def held_text(game: Game) -> str | None:
    """Null unless the game is in doubt, which is how lists tell. A double entry gives "[]"."""
    rows = [
        [
            s.line.id,
            sortable_time(s.line.at),
            s.line.sender,
            *map(as_json, [*s.first, s.line.event]),
        ]
        for s in game.held
    ]
    return as_json(rows) if in_doubt(game) else None


def _row(line: Line) -> tuple[object, ...]:
    line_id, at, event, *rest, moves = astuple(line)
    return line_id, sortable_time(at), event and as_json(event), *rest, " ".join(moves) or None


@cache
def _event_decoder(kind: str) -> json.Decoder[Any]:
    return json.Decoder(reduce(or_, GAMES[kind].events))
