"""The server's own copies of its database: one for each day of play, and never a damaged one."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from companion.store.database import UNREADABLE, Database, StoreError
from companion.store.rows import read_game
from companion.store.salvage import game_ids, is_whole, opened, readable_file

COPIES_FOLDER = "copies"
COPIES_KEPT = 10


def copies_in(folder: Path) -> list[Path]:
    """Of a data folder, the newest first."""
    return sorted((folder / COPIES_FOLDER).glob("????-??-??.sqlite3"), reverse=True)


def fallbacks_in(folder: Path) -> list[Path]:
    """The daily copies, and then the older ones that were made before a migration."""
    return [*copies_in(folder), *sorted(folder.glob("companion.format-*.sqlite3"), reverse=True)]


def count_missing(folder: Path, present: Collection[str]) -> int:
    """How many games the newest usable copy has that are not `present`.

    Even a deleted game keeps its row, so any such game has been lost.
    """
    for path in fallbacks_in(folder):
        with suppress(StoreError, *UNREADABLE):
            with opened(path) as connection:
                rows = connection.execute("SELECT number, id FROM games WHERE deleted_at IS NULL")
                missing = [number for number, game_id in rows if game_id not in present]
            if not missing:
                return 0
            with readable_file(path) as copy:
                return sum(copy.game(number) is not None for number in missing)
    return 0


def make_copy(database: Database, day: date) -> None:
    """Makes or renews the day's copy, unless the newest has everything already.

    Raises `StoreError`, with the code "emptied" if the database lacks games that a copy has.
    """
    folder = database.path.parent
    path, draft = (folder / COPIES_FOLDER / name for name in (f"{day}.sqlite3", "copy.part"))
    try:
        with database.read() as connection, _with_newest_copy(connection, folder):
            if not _check_for_news(connection, folder):
                return
            path.parent.mkdir(mode=0o700, exist_ok=True)
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                connection.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, also while it is read
        draft.replace(path)
        for old in [other for other in copies_in(folder) if other != path][COPIES_KEPT - 1 :]:
            old.unlink()
    except OSError as error:
        raise StoreError("unwritable") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_for_news(connection: Connection, folder: Path) -> bool:
    """Whether there is anything to copy. Raises `StoreError` if the database is not sound."""
    if not is_whole(connection):
        raise StoreError("damaged")
    if count_missing(folder, game_ids(connection)):
        raise StoreError("emptied")
    changed = _changed_games(connection)
    try:
        for game_id, deleted in changed:
            if not deleted:  # deleting a damaged game is one way to be rid of the damage
                read_game(connection, game_id)
    except UNREADABLE as error:
        raise StoreError("damaged") from error
    return bool(changed)


@contextmanager
def _with_newest_copy(connection: Connection, folder: Path) -> Iterator[None]:
    """One snapshot of the database, with that copy attached as `copy` if it can be."""
    for path in copies_in(folder)[:1]:
        with suppress(*UNREADABLE):
            connection.execute("ATTACH ? AS copy", (str(path),))
    try:
        connection.execute("PRAGMA shrink_memory")  # check the disk, not what SQLite has cached
        connection.execute("BEGIN")
        yield
    finally:
        connection.rollback()
        with suppress(sqlite3.OperationalError):  # none was attached
            connection.execute("DETACH copy")


def _changed_games(connection: Connection) -> list[tuple[str, str | None]]:
    """Those that the attached copy does not hold row for row. Only they need a replay."""
    every = "SELECT id, deleted_at FROM main.games"
    try:
        return connection.execute(
            f"{every} WHERE number IN"
            " (SELECT number FROM (SELECT * FROM main.games EXCEPT SELECT * FROM copy.games)"
            "  UNION"
            "  SELECT game FROM (SELECT * FROM main.lines EXCEPT SELECT * FROM copy.lines))"
        ).fetchall()
    except UNREADABLE:  # there is no copy, or it is damaged or of an older format
        return connection.execute(every).fetchall()
