"""Rebuilding a damaged or emptied database from its copies and from what can be read of it."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.files import unused_name
from companion.store.database import DATABASE_FILE, Database, with_companions
from companion.store.errors import StoreError, as_store_errors
from companion.store.locking import folder_lock
from companion.store.recovery.copies import check_against_copies, fallbacks_in
from companion.store.recovery.gathering import Gathering
from companion.store.recovery.salvage import GameLabel, Readable, is_there, readable_file

Sources = dict[Path, Readable]
"""The database first, if it can be opened, and then its copies, the newest first."""


class Repair(NamedTuple):
    kept_as: Path | None
    """The old file, if there was one."""
    read: int
    """How many games came from it as they were."""
    copied: dict[Path, list[GameLabel]]
    """The games that each copy gave, wholly or up to the entries that only the old file had."""
    incomplete: list[GameLabel]
    """Recovered games that have lost entries."""
    lost: list[GameLabel]
    may_have_lost_more: bool
    """Parts of the old file are unreadable, so it may have had games that it no longer shows."""
    unopened: bool
    """Nothing could be read of the old file."""


def repair(folder: Path, now: datetime) -> Repair | None:
    """None if the database is sound. Raises `StoreError`, and then the database is as before."""
    path, draft = folder / DATABASE_FILE, folder / "repair.part"
    if not path.exists() and not fallbacks_in(folder):
        return None
    with folder_lock(folder):
        try:
            with ExitStack() as stack:
                sources = _open_all(stack, path)
                if path in sources and _is_sound(sources[path], folder):
                    return None
                outcome = _rebuild(draft, sources, path)
            _check_unused(path)
            kept_as = _move_aside(path, now)
            draft.replace(path)
        except OSError as error:
            raise StoreError("unwritable") from error
        finally:
            with suppress(OSError):
                draft.unlink()
    return outcome._replace(kept_as=kept_as)


def _open_all(stack: ExitStack, database: Path) -> Sources:
    sources = {}
    for path in filter(is_there, [database, *fallbacks_in(database.parent)]):
        try:
            sources[path] = stack.enter_context(readable_file(path))
        except StoreError as error:
            if path == database and error.code != "damaged":
                raise
    return sources


def _is_sound(database: Readable, folder: Path) -> bool:
    with suppress(StoreError):
        if database.whole and all(map(database.game, database.numbers())) and not database.damaged:
            check_against_copies(database.connection, folder)
            return True
    return False


def _rebuild(draft: Path, sources: Sources, database: Path) -> Repair:
    for leftover in with_companions(draft):
        leftover.unlink(missing_ok=True)
    old = sources.get(database)
    with closing(Database(draft)) as new, new.read() as connection:
        gathering = Gathering(connection, sources, old)
        # The most trusted first: whole copies, then damaged ones, then the database.
        for path in sorted(sources, key=lambda path: (path == database, not sources[path].whole)):
            gathering.take_games(path)
        gathering.finish()
    copied: dict[Path, list[GameLabel]] = {}
    for game in gathering.taken.values():
        copied.setdefault(game.source, []).append(game.label)
    incomplete = [game.label for game in gathering.taken.values() if game.lacks_entries]
    read = len(copied.pop(database, []))
    unsure = not (old and old.whole)
    return Repair(None, read, copied, incomplete, gathering.lost(), unsure, old is None)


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
    for file, target in zip(with_companions(path), with_companions(aside), strict=True):
        with suppress(FileNotFoundError):
            file.rename(target)
    return aside if aside.exists() else None
