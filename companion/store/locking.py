"""Taking turns at a data folder, among threads and among programs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store.errors import StoreError, as_store_errors

LOCK_FILE = "lock"
RETRY_SECONDS = 0.1
"""SQLite's own waiting is deaf to Ctrl+C, so it is kept short."""


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """For work on whole files: opening, migrating, copying, erasing and repairing.

    The lock is SQLite's, on an empty file. So it works on every system, and ends with its program.
    """
    with as_store_errors():
        connection = sqlite3.connect(folder / LOCK_FILE, timeout=RETRY_SECONDS)
    with closing(connection):
        while not _try_to_lock(connection):
            pass
        yield


def _try_to_lock(connection: sqlite3.Connection) -> bool:
    try:
        with as_store_errors():
            connection.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
    except StoreError as error:
        if error.code != "busy":
            raise
    return connection.in_transaction
