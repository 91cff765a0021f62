"""The server's own copies of its database: one for each day of play, and never a damaged one."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from companion.store.database import Database
from companion.store.errors import UNREADABLE, StoreError
from companion.store.locking import folder_lock
from companion.store.recovery.merging import digests, merged, read_rows
from companion.store.recovery.salvage import (
    Readable,
    accounted_for,
    is_whole,
    opened,
    readable_file,
)
from companion.store.tables.rows import read_game

COPIES_FOLDER = "copies"
COPIES_KEPT = 10


def copies_in(folder: Path) -> list[Path]:
    """Of a data folder, the newest first."""
    return sorted((folder / COPIES_FOLDER).glob("????-??-??.sqlite3"), reverse=True)


def fallbacks_in(folder: Path) -> list[Path]:
    """The daily copies, and then the older ones that were made before a migration."""
    return [*copies_in(folder), *sorted(folder.glob("companion.format-*.sqlite3"), reverse=True)]


def count_missing(folder: Path, is_known: Callable[[str], bool] = lambda _id: False) -> int:
    """How many games the newest usable copy has whose ids are not known: see `accounted_for`."""
    for path in fallbacks_in(folder):
        with suppress(StoreError, *UNREADABLE):
            with opened(path) as connection:
                rows = connection.execute("SELECT number, id FROM games WHERE deleted_at IS NULL")
                missing = [number for number, game_id in rows if not is_known(game_id)]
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
    with folder_lock(folder), database.read() as connection:
        connection.execute("PRAGMA shrink_memory")  # check the disk, not what SQLite has cached
        connection.execute("BEGIN")
        if not is_whole(connection):
            raise StoreError("damaged")
        if check_against_copies(connection, folder):
            _write_copy(connection, folder / COPIES_FOLDER / f"{day}.sqlite3")


def check_against_copies(connection: Connection, folder: Path) -> bool:
    """Whether the newest copy is stale. Raises `StoreError` if the database has lost anything."""
    if count_missing(folder, accounted_for(connection)):
        raise StoreError("emptied")
    with ExitStack() as stack:
        copy = None
        with suppress(StoreError, IndexError):  # there is none, or it cannot be opened
            copy = stack.enter_context(readable_file(copies_in(folder)[0]))
        copied = set(digests(copy.connection).values()) if copy else set()
        changed = [number for number, digest in digests(connection).items() if digest not in copied]
        for number in changed:
            _check_game(connection, number, copy if copy and copy.whole else None)
        return bool(changed or (copy and not copy.up_to_date))


def _check_game(connection: Connection, number: int, copy: Readable | None) -> None:
    """It must replay, and must have only grown since the copy."""
    rows = read_rows(connection, number)
    if rows.head["deleted_at"]:  # deleting a damaged game is one way to be rid of the damage
        return
    read_game(connection, rows.head["id"])
    if copy and (there := copy.number_of(rows.head["id"])):
        has_lost_some = merged(read_rows(copy.connection, there), rows) != rows
        if has_lost_some and copy.game(there):  # otherwise it is the copy that is damaged
            raise StoreError("damaged")


def _write_copy(connection: Connection, path: Path) -> None:
    draft = path.with_name("copy.part")
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, also while it is read
        draft.replace(path)
        others = [other for other in copies_in(path.parents[1]) if other != path]
        for old in others[COPIES_KEPT - 1 :]:
            old.unlink()
    except OSError as error:
        raise StoreError("unwritable") from error
    finally:
        with suppress(OSError):
            draft.unlink()
