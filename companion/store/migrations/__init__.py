"""The database's formats. Format N is made by the files NNN_*.sql, and then by its conversion.

A released migration is frozen, so this package imports nothing from the rest of the app.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection, complete_statement

from companion.store.migrations import tile_ids

FOLDER = Path(__file__).parent
CONVERSIONS: dict[int, Callable[[Connection], None]] = {2: tile_ids.convert}


def scripts() -> list[list[Path]]:
    """For each format."""
    by_number = groupby(sorted(FOLDER.glob("*.sql")), key=lambda path: path.name[:3])
    return [list(paths) for _number, paths in by_number]


def newest_format() -> int:
    return len(scripts())


def migrate(connection: Connection, old: int, new: int) -> None:
    """Format 0 is an empty file. The caller holds the transaction, and rebuilds what is derived."""
    for number, paths in enumerate(scripts()[old:new], start=old + 1):
        for path in paths:
            for statement in _statements(path):
                connection.execute(statement)
        if number in CONVERSIONS:
            CONVERSIONS[number](connection)
    connection.execute(f"PRAGMA user_version = {new}")


def _statements(path: Path) -> Iterator[str]:
    """One by one, because `executescript` would commit the caller's transaction."""
    statement = ""
    for piece in path.read_text("utf-8").split(";"):
        statement += f"{piece};"
        if complete_statement(statement):
            yield statement
            statement = ""
