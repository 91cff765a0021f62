"""The SQLite file: connections, transactions and migrations."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"
PATIENCE = 2.0
"""Seconds to wait for another writer."""


class StoreError(Exception):
    """The data cannot be used just now. `code` is busy, full, unwritable, damaged or newer."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


_CODES = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "unwritable",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[sqlite3.Connection] = []
        # Writers queue here, because SQLite's own way of waiting is to sleep and try again.
        self._writer = threading.Lock()
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection of one's own. Trouble with the file comes out as a `StoreError`."""
        try:
            connection = self._borrow()
            try:
                yield connection
            finally:
                if connection.in_transaction:
                    connection.rollback()
                self._idle.append(connection)
        except sqlite3.DatabaseError as error:
            code = _CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if code is None:
                raise
            raise StoreError(code) from error

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """One immediate transaction: on the disk when the block ends, or undone if it raises."""
        if not self._writer.acquire(timeout=PATIENCE):
            raise StoreError("busy")
        try:
            with self.read() as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
        finally:
            self._writer.release()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _borrow(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            connection = sqlite3.connect(
                self.path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
            )
        try:
            connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _migrate(self) -> None:
        """Runs each script that the file has not had, after copying the file aside."""
        scripts = sorted(MIGRATIONS.glob("*.sql"))
        with self.read() as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(scripts):
                raise StoreError("newer")
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < len(scripts):
                aside = self.path.with_suffix(f".format-{version}{self.path.suffix}")
                with closing(sqlite3.connect(aside)) as copy:
                    connection.backup(copy)
            for number, script in enumerate(scripts[version:], start=version + 1):
                sql = script.read_text(encoding="utf-8")
                connection.executescript(
                    f"BEGIN IMMEDIATE;\n{sql}\nPRAGMA user_version = {number}; COMMIT"
                )
