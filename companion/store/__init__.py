"""The data folder. All the SQL is in this package."""

from pathlib import Path
from typing import Self

from companion.store.database import Database, StoreError
from companion.store.games import Games
from companion.store.keys import Keys

__all__ = ["Store", "StoreError"]


class Store:
    """Opens the folder, and creates it on first use. Raises `StoreError` if it cannot."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.keys = Keys(folder)
        except OSError as error:
            raise StoreError("unwritable") from error
        self.database = Database(folder / "companion.sqlite3")
        self.games = Games(self.database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.database.close()
