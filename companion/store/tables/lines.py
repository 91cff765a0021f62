"""A game's lines, and its held steps, to and from their columns."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, reduce
from operator import or_
from sqlite3 import Connection
from typing import Any

from msgspec import json
from msgspec.structs import asdict

from companion.engine import GAMES
from companion.engine.duplicates import in_doubt
from companion.engine.game import Game
from companion.engine.log import Confirmed, Corrected, Entered, Line, Link, Step, Undone, Version
from companion.store.tables.columns import as_json, sortable_time

COLUMNS = (
    *("id", "at", "sender", "goes_before", "part_of", "dropped", "reopened"),
    *("event", "replaces", "voids", "confirms", "removal", "twin", "tile", "moves"),
)


def read_lines(connection: Connection, number: int, kind: str) -> list[Line]:
    decode = _event_decoder(kind).decode
    query = f"SELECT {', '.join(COLUMNS)} FROM lines WHERE game = ? ORDER BY position"
    lines: list[Line] = []
    for row in connection.execute(query, (number,)):
        shared = dict(zip(COLUMNS[:7], row, strict=False))
        shared["at"] = datetime.fromisoformat(shared["at"])
        event, replaces, voids, confirms, removal, twin, tile, moves = row[7:]
        link = Link(tile, tuple(moves.split()) if moves else ())
        if event and replaces:
            lines.append(Corrected(**shared, entry_id=replaces, event=decode(event), link=link))
        elif event:
            lines.append(Entered(**shared, event=decode(event), link=link, duplicate_of=twin))
        elif voids:
            lines.append(Undone(**shared, target=voids, removal=removal))
        else:
            lines.append(Confirmed(**shared, entry_id=confirms))
    return lines


def append_lines(connection: Connection, number: int, lines: Sequence[Line], first: int) -> None:
    """Those from the index `first` on."""
    connection.executemany(
        f"INSERT INTO lines (game, position, {', '.join(COLUMNS)})"
        f" VALUES (?, ?{', ?' * len(COLUMNS)})",
        ((number, index, *_row(line)) for index, line in enumerate(lines[first:], start=first)),
    )


def read_held(text: str | None, kind: str) -> tuple[Step[Entered], ...]:
    decode = _event_decoder(kind).decode
    return tuple(
        Step(
            Entered(id=line_id, at=datetime.fromisoformat(at), event=decode(event), sender=sender),
            tuple(map(decode, first)),
        )
        for line_id, at, sender, *first, event in json.decode(text or "[]")
    )


def held_text(game: Game) -> str | None:
    """Null unless the game is in doubt, which is how lists tell. A double entry gives "[]"."""
    rows = [
        [step.line.id, sortable_time(step.line.at), step.line.sender, *map(as_json, step.events)]
        for step in game.held
    ]
    return as_json(rows) if in_doubt(game) else None


def _row(line: Line) -> Iterator[object]:
    row = asdict(line) | {"at": sortable_time(line.at)}
    match line:
        case Entered():
            row["twin"] = line.duplicate_of
        case Corrected():
            row["replaces"] = line.entry_id
        case Undone():
            row["voids"] = line.target
        case Confirmed():
            row["confirms"] = line.entry_id
    if isinstance(line, Version):
        moves = " ".join(line.link.moves) or None
        row |= {"event": as_json(line.event), "tile": line.link.group, "moves": moves}
    row.setdefault("removal", False)
    return map(row.get, COLUMNS)


@cache
def _event_decoder(kind: str) -> json.Decoder[Any]:
    return json.Decoder(reduce(or_, GAMES[kind].events))
