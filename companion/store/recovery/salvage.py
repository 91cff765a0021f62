"""Reading a database as it is found: read-only, in an older format, or damaged."""

import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.store import migrations
from companion.store.database import beside
from companion.store.errors import UNREADABLE, StoreError, as_store_errors
from companion.store.saved import Saved
from companion.store.tables.columns import id_hash
from companion.store.tables.rows import read_game
from companion.store.tables.schema import format_of_tables, has_its_tables

MOST_GAMES = 2_000_000
"""A higher game number is itself a sign of damage."""
WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


class GameLabel(NamedTuple):
    """What can be told about a game without reading it. Any part may be empty."""

    number: int
    id: str
    day: str
    names: list[str]
    deleted: bool

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.day, ", ".join(self.names), self.id])) or "?"


def is_there(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError as error:  # where one may not look, opening it will say so
        return isinstance(error, PermissionError)


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """Creates no database and changes no game, and works in a full or read-only folder."""
    # A writable connection takes its -wal and -shm files away again. Where they cannot be made,
    # no app is running either, so the file can be read without locks.
    has_log = beside(path, "-wal").exists()
    usual = "mode=ro" if has_log else "mode=rw"
    unlocked = f"mode=ro&vfs={WITHOUT_LOCKS}" if has_log else "immutable=1"
    try:
        connection = _connect(path, usual)
    except StoreError as error:
        if error.code not in ("unwritable", "full"):
            raise
        connection = _connect(path, unlocked, "PRAGMA locking_mode = EXCLUSIVE")
    with closing(connection), as_store_errors():
        yield connection


def _connect(path: Path, options: str, first: str = "") -> Connection:
    with as_store_errors():
        uri = f"{path.absolute().as_uri()}?{options}"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None)
        try:
            connection.executescript(first)
            try:
                with as_store_errors():
                    connection.executescript("SELECT count(*) FROM sqlite_master")
            except StoreError as error:
                if error.code != "damaged":
                    raise
                # This lets SQLite read a file that was cut short, or whose schema is garbled.
                connection.executescript("PRAGMA writable_schema = ON; PRAGMA user_version")
        except BaseException:
            connection.close()
            raise
    return connection


def is_whole(connection: Connection) -> bool:
    """Whether SQLite finds its pages and indexes in order, and it has the tables of its format."""
    if connection.execute("PRAGMA writable_schema").fetchone()[0]:  # it did not open without
        return False
    verdict = list(rows_until_damage(connection, "PRAGMA main.integrity_check(1)"))
    return verdict == [("ok",)] and has_its_tables(connection)


def rows_until_damage(connection: Connection, sql: str, *values: object) -> Iterator[Any]:
    with suppress(*UNREADABLE):
        yield from connection.execute(sql, values)


def game_ids(connection: Connection) -> set[str]:
    return {game_id for (game_id,) in rows_until_damage(connection, "SELECT id FROM games")}


def erased_hashes(connection: Connection) -> set[str]:
    return {hashed for (hashed,) in rows_until_damage(connection, "SELECT id_hash FROM erased")}


def accounted_for(connection: Connection) -> Callable[[str], bool]:
    """Tells whether a game is stored, if only as deleted, or was erased. Any other is lost."""
    stored, erased = game_ids(connection), erased_hashes(connection)
    return lambda game_id: game_id in stored or id_hash(game_id) in erased


def insert_rows(target: Connection, table: str, rows: Iterable[Any]) -> None:
    for row in rows:
        target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def other_tables(connection: Connection) -> list[str]:
    """All but the games and their logs."""
    rows = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
        " AND name NOT IN ('games', 'lines') AND name NOT LIKE 'sqlite%'"
    )
    return [name for (name,) in rows]


class Readable:
    """What can be read of a database, as it stood at one moment. Close it afterwards.

    `connection` is whole and in the newest format. If the original is not both, it is a copy in
    memory of the rows that could be read.
    """

    def __init__(self, original: Connection) -> None:
        self.connection = self._original = original
        original.execute("BEGIN")
        (version,) = original.execute("PRAGMA user_version").fetchone()
        if version > migrations.newest_format():
            raise StoreError("newer")
        self.damaged: list[GameLabel] = []
        """It grows as `games` meets more of them."""
        actual = format_of_tables(original)
        self.whole = is_whole(original) and version in (0, actual)
        self.up_to_date = self.whole and version == migrations.newest_format()
        if not self.up_to_date:
            self.connection = sqlite3.connect(":memory:", isolation_level=None)
            migrations.migrate(self.connection, 0, actual)
            self._copy_rows()
            migrations.migrate(self.connection, actual, migrations.newest_format())

    def close(self) -> None:
        if self.connection is not self._original:
            self.connection.close()

    @property
    def left_out(self) -> list[GameLabel]:
        """The damaged games that `games` would have given."""
        return [game for game in self.damaged if not game.deleted]

    def games(self) -> Iterator[Saved]:
        """Those that are not deleted, oldest first."""
        sql = "SELECT number FROM games WHERE deleted_at IS NULL ORDER BY started_at, number"
        for (number,) in self.connection.execute(sql).fetchall():
            if saved := self.game(number):
                yield saved

    def numbers(self) -> list[int]:
        return [number for (number,) in self.connection.execute("SELECT number FROM games")]

    def number_of(self, game_id: str) -> int | None:
        row = self.connection.execute(
            "SELECT number FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        return int(row[0]) if row else None

    def game(self, number: int) -> Saved | None:
        with suppress(StoreError, *UNREADABLE):
            sql = "SELECT id FROM games WHERE number = ?"
            return read_game(self.connection, self.connection.execute(sql, (number,)).fetchone()[0])
        self.damaged.append(self.describe(number))
        return None

    def _copy_rows(self) -> None:
        """Game by game, so that a bad page costs only the games on it."""
        source, target = self._original, self.connection
        for number in range(1, self._highest_number() + 1):
            try:
                with target:
                    target.execute("BEGIN")
                    for table, column in ("games", "rowid"), ("lines", "game"):
                        sql = f"SELECT * FROM {table} WHERE {column} = ?"
                        insert_rows(target, table, source.execute(sql, (number,)))
            except UNREADABLE:
                self.damaged.append(self.describe(number))
        for table in other_tables(target):
            with suppress(*UNREADABLE):
                insert_rows(target, table, source.execute(f"SELECT * FROM {table}"))

    def _highest_number(self) -> int:
        """The table is read from each end up to any damage, and so is the index of its ids."""
        sql = "SELECT rowid FROM games ORDER BY"
        orders = "rowid", "rowid DESC", "id"
        rows = (
            row for order in orders for row in rows_until_damage(self._original, f"{sql} {order}")
        )
        return max((n for (n,) in rows if isinstance(n, int) and n <= MOST_GAMES), default=0)

    def describe(self, number: int) -> GameLabel:
        def column(sql: str) -> list[str]:
            return [str(row[0]) for row in rows_until_damage(self._original, sql, number)]

        # The plus and the order make SQLite read the index of ids, in case the row itself is lost.
        game_id = column("SELECT id FROM games WHERE number = ?") or column(
            "SELECT id FROM games WHERE +number = ? ORDER BY id LIMIT 1"
        )
        day = column("SELECT substr(started_at, 1, 10) FROM games WHERE number = ?")
        names = column("SELECT name FROM seats WHERE game = ? AND name != '' ORDER BY seat")
        deleted = column("SELECT 1 FROM games WHERE number = ? AND deleted_at IS NOT NULL")
        return GameLabel(number, "".join(game_id), "".join(day), names, bool(deleted))


@contextmanager
def readable_file(path: Path) -> Iterator[Readable]:
    with opened(path) as connection, closing(Readable(connection)) as readable:
        yield readable
