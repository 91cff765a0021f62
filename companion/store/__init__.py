"""The data folder. All the SQL is in this package."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from companion.store.archive import Archive
from companion.store.database import DATABASE_FILE, Database
from companion.store.errors import StoreError
from companion.store.games import Games
from companion.store.history.games import History
from companion.store.history.players import Players
from companion.store.history.statistics import Statistics
from companion.store.keys import Keys
from companion.store.locking import folder_lock
from companion.store.recovery.erasing import finish_erasing
from companion.store.tables.rebuild import Progress
from companion.store.watch import Watch

__all__ = ["Store", "StoreError"]


class Store:
    """Opens the folder, and creates it on first use. Raises `StoreError` if it cannot."""

    def __init__(
        self, folder: Path, journal_mode: str = "WAL", progress: Progress | None = None
    ) -> None:
        """`progress` hears of a long migration."""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with folder_lock(folder):
                self.keys = Keys(folder)
                self.database = Database(folder / DATABASE_FILE, journal_mode, progress)
                with suppress(StoreError):  # the games can be played all the same
                    finish_erasing(self.database)
        except OSError as error:
            raise StoreError("unwritable") from error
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
