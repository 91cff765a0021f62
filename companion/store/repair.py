"""Rebuilding a damaged or emptied database from what can be read of it and of its copies."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from companion.files import unused_name
from companion.store.copies import count_missing, fallbacks_in
from companion.store.database import (
    DATABASE_FILE,
    Database,
    StoreError,
    as_store_errors,
    beside,
)
from companion.store.rows import read_game
from companion.store.salvage import (
    GameLabel,
    Readable,
    game_ids,
    insert_rows,
    is_there,
    other_tables,
    readable_file,
    rows_until_damage,
)
from companion.store.saved import Saved
from companion.store.summary import summarise

Sources = dict[Path, Readable]
"""The database first, if it can be opened, and then its copies, the newest first."""


class Choice(NamedTuple):
    """Where a game is taken from."""

    path: Path
    number: int
    version: int


class Repair(NamedTuple):
    kept_as: Path | None
    """The old file, if there was one."""
    read: int
    """How many games came from it."""
    copied: dict[Path, list[GameLabel]]
    """The games that came from each copy."""
    lost: list[GameLabel]
    unopened: bool
    """Nothing could be read of the old file, so it is not known which games it had."""


def repair(folder: Path, now: datetime) -> Repair | None:
    """None if the database is sound. Raises `StoreError`, and then the database is as before."""
    path, draft = folder / DATABASE_FILE, folder / "repair.part"
    if not path.exists() and not fallbacks_in(folder):
        return None
    try:
        with ExitStack() as stack:
            sources = _open_all(stack, path)
            chosen = _choose(sources)
            old = sources.get(path)
            if old and _is_sound(old, folder):
                return None
            outcome = _outcome(sources, chosen, path)
            _rebuild(draft, sources, chosen)
        _check_unused(path)
        kept_as = _move_aside(path, now)
        draft.replace(path)
    except OSError as error:
        raise StoreError("unwritable") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return outcome._replace(kept_as=kept_as)


def _is_sound(database: Readable, folder: Path) -> bool:
    """Once all its games have been read."""
    undamaged = database.whole and not database.damaged
    return undamaged and not count_missing(folder, game_ids(database.connection))


def _open_all(stack: ExitStack, database: Path) -> Sources:
    sources = {}
    for path in filter(is_there, [database, *fallbacks_in(database.parent)]):
        try:
            sources[path] = stack.enter_context(readable_file(path))
        except StoreError as error:
            if path == database and error.code != "damaged":
                raise
    return sources


def _choose(sources: Sources) -> dict[str, Choice]:
    """Each game comes from the first source that can read it, unless a later one continues it."""
    chosen: dict[str, Choice] = {}
    for path, source in sources.items():
        sql = "SELECT number, CAST(id AS BLOB), CAST(version AS INTEGER) FROM games"
        for number, game_id, version in source.connection.execute(sql).fetchall():
            known = chosen.get(game_id.decode(errors="replace"))
            if (known and version <= known.version) or not (saved := source.game(number)):
                continue
            if not known or _continues(saved, sources[known.path].game(known.number)):
                chosen[saved.game.id] = Choice(path, number, version)
    return chosen


def _continues(longer: Saved, shorter: Saved | None) -> bool:
    lines = shorter.game.lines if shorter else ()
    return len(longer.game.lines) > len(lines) and longer.game.lines[: len(lines)] == lines


def _outcome(sources: Sources, chosen: dict[str, Choice], database: Path) -> Repair:
    copied: dict[Path, list[GameLabel]] = {}
    for path, number, _version in chosen.values():
        if path != database:
            copied.setdefault(path, []).append(sources[path].describe(number))
    read = len(chosen) - sum(map(len, copied.values()))
    damaged = {str(game): game for source in sources.values() for game in source.damaged}
    lost = [game for game in damaged.values() if game.id not in chosen]
    return Repair(None, read, copied, lost, database not in sources)


def _rebuild(path: Path, sources: Sources, chosen: dict[str, Choice]) -> None:
    for leftover in path, beside(path, "-wal"), beside(path, "-shm"):
        leftover.unlink(missing_ok=True)
    for readable in sources.values():  # a game that replays may have a bad byte in another column
        readable.connection.text_factory = lambda text: text.decode(errors="replace")
    with closing(Database(path)) as database, database.read() as target:
        target.execute("PRAGMA foreign_keys = OFF")  # a rematch may come later, or be lost
        target.execute("BEGIN")
        numbers: set[int] = set()
        highest = max((choice.number for choice in chosen.values()), default=0)
        for game_id, (source, number, _version) in chosen.items():
            # Games that were started in an emptied database have the numbers of older ones.
            highest += number in numbers
            new_number = highest if number in numbers else number
            numbers.add(new_number)
            _copy_game(sources[source].connection, number, target, new_number)
            if saved := read_game(target, game_id):
                summarise(target, saved)
        _copy_the_rest(sources, target)
        target.execute(
            "UPDATE games SET rematch = NULL WHERE rematch NOT IN (SELECT id FROM games)"
        )
        target.commit()


def _copy_game(source: Connection, number: int, target: Connection, new_number: int) -> None:
    """The game's number is the first column of both tables."""
    for table, column in ("games", "number"), ("lines", "game"):
        rows = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (number,))
        insert_rows(target, table, ((new_number, *row[1:]) for row in rows))


def _copy_the_rest(sources: Sources, target: Connection) -> None:
    """Each other table comes from the first source that has rows in it, or has not lost them."""
    for table in set(other_tables(target)) - {"seats"}:  # that summary has been made anew
        for source in sources.values():
            rows = list(rows_until_damage(source.connection, f"SELECT * FROM {table}"))
            insert_rows(target, table, rows)
            if rows or (source.whole and game_ids(source.connection)):
                break


def _check_unused(path: Path) -> None:
    """A running app would go on with the old file. SQLite knows if anyone has it open."""
    if is_there(path):
        try:
            with as_store_errors(), closing(sqlite3.connect(path, timeout=0)) as connection:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        except StoreError as error:
            if error.code == "busy":
                raise StoreError("in_use") from error


def _move_aside(path: Path, now: datetime) -> Path | None:
    aside = unused_name(path, f"damaged-{now:%Y-%m-%d-%H%M%S}")
    for ending in "", "-wal", "-shm":
        with suppress(FileNotFoundError):
            beside(path, ending).rename(beside(aside, ending))
    return aside if aside.exists() else None
