"""Erasing a deleted game for good: from the database, its free space, and the app's own copies."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from companion.store.database import Database, with_companions
from companion.store.errors import UNREADABLE, StoreError, as_store_errors
from companion.store.locking import folder_lock
from companion.store.recovery.copies import COPIES_FOLDER, fallbacks_in
from companion.store.recovery.merging import delete_rows
from companion.store.recovery.salvage import is_whole, opened, other_tables, readable_file
from companion.store.tables.columns import id_hash

STORED_TIME = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]{15}\+00:00")
UNLINK = "UPDATE games SET rematch = (SELECT rematch FROM games WHERE id = :id) WHERE rematch = :id"
"""The game before it leads to the game after it, so that its link still finds the rematch."""


class Doomed(NamedTuple):
    """What the game is known by, even in a file where its id is damaged."""

    id: str
    number: int
    started_at: bytes
    times: set[bytes]


def erase(database: Database, game_id: str) -> None:
    """Does nothing to a game that is not deleted. After a `StoreError`, it can be called again.

    The database comes last, so the game stays on offer until every copy is rid of it.
    """
    folder = database.path.parent
    with folder_lock(folder):
        if game := _find_deleted(database, game_id):
            with database.write() as connection:
                connection.execute(
                    "UPDATE games SET version = version + 1 WHERE rematch = ?", (game_id,)
                )
                connection.execute(UNLINK, {"id": game_id})
            _erase_from_copies(folder, game)
            with database.write() as connection:
                _remove(connection, game)
                connection.execute("REPLACE INTO erased VALUES (?, 0)", (id_hash(game_id),))
        finish_erasing(database)


def finish_erasing(database: Database) -> None:
    """Clears the free space, if a crash or a full disk has left that undone."""
    with database.read() as connection:
        due = connection.execute("SELECT 1 FROM erased WHERE NOT wiped").fetchall()
    if due:
        database.wipe_free_space()
        with database.write() as connection:
            connection.execute("UPDATE erased SET wiped = 1 WHERE NOT wiped")


def _find_deleted(database: Database, game_id: str) -> Doomed | None:
    with database.read() as connection:
        row = connection.execute(
            "SELECT number, CAST(started_at AS BLOB) FROM games"
            " WHERE id = ? AND deleted_at IS NOT NULL",
            (game_id,),
        ).fetchone()
        if row is None:
            return None
        if not is_whole(connection):  # nobody can tell what its broken pages hold
            raise StoreError("damaged")
        number, started_at = row
        times = connection.execute("SELECT CAST(at AS BLOB) FROM lines WHERE game = ?", (number,))
        return Doomed(game_id, number, started_at, {started_at, *(at for (at,) in times)})


def _remove(connection: Connection, game: Doomed) -> None:
    """From a database of any format."""
    connection.execute(UNLINK, {"id": game.id})
    for (number,) in connection.execute(
        "SELECT number FROM games WHERE id = ? OR (number = ? AND CAST(started_at AS BLOB) = ?)",
        (game.id, game.number, game.started_at),
    ).fetchall():
        delete_rows(connection, number)
    if "versions" in other_tables(connection):  # format 1 has neither
        connection.execute("DELETE FROM versions WHERE instr(record, json_quote(?))", (game.id,))
        connection.execute("DELETE FROM renamed_seats WHERE game_id = ?", (game.id,))


def _erase_from_copies(folder: Path, game: Doomed) -> None:
    try:
        for pattern in "repair.part*", "erase.part*", f"{COPIES_FOLDER}/*.part*":
            for left_by_a_crash in folder.glob(pattern):
                left_by_a_crash.unlink()
        for path in [*fallbacks_in(folder), *folder.glob("companion.damaged-*.sqlite3")]:
            if _is_whole(path):
                _erase_from_whole(path, game)
            elif _has_traces(path, game):
                _erase_from_damaged(path, game)
    except OSError as error:
        raise StoreError("unwritable") from error


def _is_whole(path: Path) -> bool:
    try:
        with opened(path) as connection:
            return is_whole(connection) and bool(other_tables(connection))
    except StoreError as error:
        if error.code != "damaged":
            raise
        return False


def _has_traces(path: Path, game: Doomed) -> bool:
    contents = (file.read_bytes() for file in with_companions(path) if file.exists())
    return any(
        game.id.encode() in content or not game.times.isdisjoint(STORED_TIME.findall(content))
        for content in contents
    )


def _erase_from_whole(path: Path, game: Doomed) -> None:
    """The file keeps its format, so that an older version of the app can still open it."""
    with as_store_errors(), closing(sqlite3.connect(path)) as connection:
        with connection:
            _remove(connection, game)
        connection.execute("VACUUM")


def _erase_from_damaged(path: Path, game: Doomed) -> None:
    """The file is replaced by the other games that can be read in it, if there are any."""
    draft = path.with_name("erase.part")
    try:
        with suppress(*UNREADABLE), readable_file(path) as readable:
            _remove(readable.connection, game)
            with as_store_errors():
                readable.connection.execute("VACUUM INTO ?", (str(draft),))
    except StoreError as error:
        draft.unlink(missing_ok=True)
        if error.code != "damaged":
            raise StoreError("unwritable" if error.code == "newer" else error.code) from error
    for file in with_companions(path)[1:]:
        file.unlink(missing_ok=True)
    if draft.exists():
        draft.replace(path)
    else:
        path.unlink()
