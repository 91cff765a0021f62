"""All the games at once: out for a backup, and in from one."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from companion.games.game import Game
from companion.store.database import Database
from companion.store.history import set_deleted
from companion.store.rows import insert_game, read_game


class Shelf:
    """The stored games, as an import sees them. It keeps none of them in memory."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def find(self, game_id: str) -> Game | None:
        saved = read_game(self._connection, game_id)
        return saved.game if saved else None

    def add(self, game: Game) -> None:
        insert_game(self._connection, game)

    def bring_back(self, game_id: str) -> bool:
        return set_deleted(self._connection, game_id, None)


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def exporting(self) -> Iterator[Iterator[Game]]:
        """The games that are not deleted, oldest first, as they stood at one moment."""
        with self._database.read() as connection:
            connection.execute("BEGIN")
            ids = connection.execute(
                "SELECT id FROM games WHERE deleted_at IS NULL ORDER BY started_at, number"
            ).fetchall()
            found = (read_game(connection, game_id) for (game_id,) in ids)
            yield (saved.game for saved in found if saved)

    @contextmanager
    def importing(self) -> Iterator[Shelf]:
        """One transaction: if the block raises, nothing is stored."""
        with self._database.write() as connection:
            yield Shelf(connection)
