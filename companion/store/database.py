"""The SQLite file: connections, transactions and migrations."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.store import migrations
from companion.store.schema import has_its_tables
from companion.store.watch import Watch

DATABASE_FILE = "companion.sqlite3"
WRITE_LOCK_TIMEOUT_SECONDS = 2.0
UNREADABLE = (sqlite3.DatabaseError, UnicodeError)
"""What the sqlite3 module raises when it meets damage."""


class StoreError(Exception):
    """The data cannot be used. `code` is busy, full, unwritable, damaged, moved or newer."""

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


@contextmanager
def as_store_errors() -> Iterator[None]:
    """Trouble with the file comes out as a `StoreError`; a mistake in our SQL stays as it is."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if code := _CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StoreError(code) from error
        if str(error).startswith("Could not decode to UTF-8"):
            raise StoreError("damaged") from error
        raise
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damaged bytes
        raise StoreError("damaged") from error


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """The migrations work on every sound database, so one that they fail on is damaged."""
    try:
        with as_store_errors():
            migrations.upgrade(connection, version)
    except sqlite3.DatabaseError as error:
        raise StoreError("damaged") from error


def beside(path: Path, ending: str) -> Path:
    """One of the two files that SQLite keeps beside an open database: "-wal" or "-shm"."""
    return path.with_name(path.name + ending)


class Database:
    def __init__(self, path: Path, journal_mode: str = "WAL") -> None:
        self.path = path
        self.watch: Watch | None = None
        self._log_path = beside(path.resolve(), "-wal")
        self._journal_mode = journal_mode
        self._idle: list[sqlite3.Connection] = []
        # Writers queue here, because SQLite's own way of waiting is to sleep and try again.
        self._writer = threading.Lock()
        self._opened_files: list[int | None] | None = None
        try:
            self._migrate()
            self._opened_files = self._files()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection of one's own. Trouble with the file comes out as a `StoreError`."""
        with self._reporting_trouble(), as_store_errors():
            connection = self._borrow()
            try:
                yield connection
            finally:
                if connection.in_transaction:
                    connection.rollback()
                self._idle.append(connection)

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """One immediate transaction: on the disk when the block ends, or undone if it raises."""
        with self._reporting_trouble():
            if not self._writer.acquire(timeout=WRITE_LOCK_TIMEOUT_SECONDS):
                raise StoreError("busy")
        try:
            with self.read() as connection:
                self._check_in_place(connection)
                if watch := self.watch:
                    watch.begin(connection)
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
                if watch:
                    watch.commit()
                self._check_in_place(connection)
        finally:
            self._writer.release()

    def close(self) -> None:
        while self._idle:
            with closing(self._idle.pop()) as connection, suppress(StoreError):
                self._check_in_place(connection)
        self._opened_files = None

    @contextmanager
    def _reporting_trouble(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if self.watch:
                self.watch.report_trouble(error.code)
            raise

    def _files(self) -> list[int | None]:
        """The inodes that the database's name and its log's name lead to now."""
        inodes: list[int | None] = [None, None]
        with suppress(OSError):
            database = self.path.stat()
            inodes[0] = database.st_ino if database.st_size else None
            inodes[1] = self._log_path.stat().st_ino
        return inodes

    def _check_in_place(self, connection: sqlite3.Connection | None = None) -> None:
        """SQLite would go on writing to a file that was moved or deleted, and say nothing."""
        if self._opened_files not in (None, self._files()):
            if connection:  # the latest entries are only in the log, which has stayed behind
                with suppress(sqlite3.Error):
                    connection.execute("PRAGMA wal_checkpoint")
            raise StoreError("moved")

    def _borrow(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            self._check_in_place()
            connection = sqlite3.connect(
                self.path,
                timeout=WRITE_LOCK_TIMEOUT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            # Without fullfsync, macOS leaves a commit in the drive's cache. Others ignore it.
            connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON"
            )
            if self._journal_mode != "WAL":  # the only mode that the file itself remembers
                connection.execute(f"PRAGMA journal_mode = {self._journal_mode}")
        except UNREADABLE:
            connection.close()
            raise
        return connection

    def _migrate(self) -> None:
        """Brings the file to the newest format, after copying it aside."""
        with self.read() as connection:
            connection.execute("BEGIN")  # another program may be migrating it just now
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > migrations.newest_format():
                raise StoreError("newer")
            if not has_its_tables(connection):
                raise StoreError("damaged")
            connection.rollback()
            connection.execute(f"PRAGMA journal_mode = {self._journal_mode}")
            if 0 < version < migrations.newest_format():
                aside = self.path.with_suffix(f".format-{version}{self.path.suffix}")
                with closing(sqlite3.connect(aside)) as copy:
                    connection.backup(copy)
            upgrade(connection, version)
            connection.execute("PRAGMA user_version")  # a read, so that the log's file exists
