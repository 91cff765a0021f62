"""The data folder. All the SQL is in this package."""

from pathlib import Path
from typing import Self

from companion.store.archive import Archive
from companion.store.database import DATABASE_FILE, Database, StoreError
from companion.store.games import Games
from companion.store.history import History
from companion.store.keys import Keys
from companion.store.players import Players
from companion.store.statistics import Statistics
from companion.store.watch import Watch

__all__ = ["Store", "StoreError"]


class Store:
    """Opens the folder, and creates it on first use. Raises `StoreError` if it cannot."""

    def __init__(self, folder: Path, journal_mode: str = "WAL") -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.keys = Keys(folder)
        except OSError as error:
            raise StoreError("unwritable") from error
        self.database = Database(folder / DATABASE_FILE, journal_mode)
        self.games = Games(self.database)
        self.history = History(self.database)
        self.players = Players(self.database)
        self.statistics = Statistics(self.database)
        self.archive = Archive(self.database)

    def watch(self) -> Watch:
        """For the host to ask what has happened. Nothing is noted before the first call."""
        self.database.watch = self.database.watch or Watch()
        return self.database.watch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.database.close()
