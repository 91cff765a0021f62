"""The SQLite file: connections, transactions and migrations."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.store import migrations
from companion.store.errors import UNREADABLE, StoreError, as_store_errors
from companion.store.tables.rebuild import PROGRESS_STEP, Progress, rebuild_keys, rebuild_seats
from companion.store.tables.schema import has_its_tables
from companion.store.watch import Watch

DATABASE_FILE = "companion.sqlite3"
WRITE_LOCK_TIMEOUT_SECONDS = 2.0
MENDABLE_INDEXES = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
"""Not the index of the games' ids: where an id has a bad byte, that one still has it right."""


def upgrade(connection: sqlite3.Connection, version: int, progress: Progress | None = None) -> None:
    """To the newest format, in one transaction. The caller rolls it back if this raises."""
    try:
        with as_store_errors():
            connection.execute("BEGIN IMMEDIATE")
            migrations.migrate(connection, version, migrations.newest_format())
            rebuild_keys(connection)
            rebuild_seats(connection, progress)
            connection.commit()
    except sqlite3.DatabaseError as error:  # the migrations work on every sound database
        raise StoreError("damaged") from error


def beside(path: Path, ending: str) -> Path:
    """A file that SQLite keeps beside an open database, such as "-wal"."""
    return path.with_name(path.name + ending)


def with_companions(path: Path) -> list[Path]:
    """A database, and then the files that SQLite may keep beside it."""
    return [beside(path, ending) for ending in ("", "-wal", "-shm", "-journal")]


class Database:
    """Hold the `folder_lock` while opening one, because opening may migrate it."""

    def __init__(
        self, path: Path, journal_mode: str = "WAL", progress: Progress | None = None
    ) -> None:
        self.path = path
        self.watch: Watch | None = None
        self._log_path = beside(path.resolve(), "-wal")
        self._journal_mode = journal_mode
        self._idle: list[sqlite3.Connection] = []
        # Writers queue here, because SQLite's own way of waiting is to sleep and try again.
        self._writer = threading.Lock()
        self._opened_files: list[int | None] | None = None
        try:
            self._migrate(progress)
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
        with self._only_writer() as connection:
            if watch := self.watch:
                watch.begin(connection)
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.commit()
            if watch:
                watch.commit()

    def write_despite_bad_index(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """SQLite refuses to change a row with a bad byte in an indexed column, until a REINDEX."""
        try:
            with self.write() as connection:
                change(connection)
        except StoreError as error:
            if error.code != "damaged":
                raise
            with self.write() as connection:
                for (index,) in connection.execute(MENDABLE_INDEXES).fetchall():
                    connection.execute(f'REINDEX "{index}"')
                change(connection)

    def wipe_free_space(self) -> None:
        """Writes the file anew and empties its log, so that neither holds what was removed."""
        with self._only_writer() as connection:
            connection.execute("VACUUM")
            blocked, _size, _done = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if blocked:
                raise StoreError("busy")

    def close(self) -> None:
        while self._idle:
            with closing(self._idle.pop()) as connection, suppress(StoreError):
                self._check_in_place(connection)
        self._opened_files = None

    @contextmanager
    def _only_writer(self) -> Iterator[sqlite3.Connection]:
        with self._reporting_trouble():
            if not self._writer.acquire(timeout=WRITE_LOCK_TIMEOUT_SECONDS):
                raise StoreError("busy")
        try:
            with self.read() as connection:
                self._check_in_place(connection)
                yield connection
                self._check_in_place(connection)
        finally:
            self._writer.release()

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

    def _migrate(self, progress: Progress | None) -> None:
        """Brings the file to the newest format, after copying it aside."""
        with self.read() as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > migrations.newest_format():
                raise StoreError("newer")
            if not has_its_tables(connection):
                raise StoreError("damaged")
            connection.execute(f"PRAGMA journal_mode = {self._journal_mode}")
            if 0 < version < migrations.newest_format():
                (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
                if progress and games >= PROGRESS_STEP:
                    progress(0, games)
                aside = self.path.with_suffix(f".format-{version}{self.path.suffix}")
                with closing(sqlite3.connect(aside)) as copy:
                    connection.backup(copy)
            if version < migrations.newest_format():
                upgrade(connection, version, progress)
            connection.execute("PRAGMA user_version")  # a read, so that the log's file exists
