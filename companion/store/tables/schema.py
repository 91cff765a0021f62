"""Whether a database has the tables of its format. SQLite's own check misses a misspelt column."""

import sqlite3
from contextlib import closing, suppress
from functools import cache
from sqlite3 import Connection

from companion.store import migrations

PARTS = (
    "SELECT type, name FROM main.sqlite_master WHERE name NOT LIKE 'sqlite%'",
    "SELECT t.name, c.name, c.type, c.pk FROM main.sqlite_master t,"
    " pragma_table_info(t.name, 'main') c WHERE t.name NOT LIKE 'sqlite%'",
    'SELECT t.name, k."table", k."to" FROM main.sqlite_master t,'
    " pragma_foreign_key_list(t.name, 'main') k",
)


def has_its_tables(connection: Connection) -> bool:
    """Those of the format that it claims to have. Format 0 is a new file, which has none."""
    (version,) = connection.execute("PRAGMA main.user_version").fetchone()
    found = _parts(connection)
    return found >= _parts_of_format(version) if version > 0 else not (version or found)


def format_of_tables(connection: Connection) -> int:
    """The format whose tables are nearest to these. The number in the file may be damaged."""
    (claimed,) = connection.execute("PRAGMA user_version").fetchone()
    found = _parts(connection)
    formats = range(1, migrations.newest_format() + 1)
    return min(formats, key=lambda each: (len(found ^ _parts_of_format(each)), each != claimed))


@cache
def _parts_of_format(version: int) -> set[tuple[object, ...]]:
    with closing(sqlite3.connect(":memory:")) as model:
        migrations.migrate(model, 0, version)
        return _parts(model)


def _parts(connection: Connection) -> set[tuple[object, ...]]:
    """Tables, indexes, columns and references, as far as they can be read."""
    parts: set[tuple[object, ...]] = set()
    for sql in PARTS:
        with suppress(sqlite3.DatabaseError, UnicodeError):
            parts.update(connection.execute(sql))
    return parts
