"""Trouble with the data folder, as the rest of the app hears of it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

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
