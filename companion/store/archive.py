"""All the games at once: out for a backup, in from one, and the versions that are set aside."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from companion.engine.game import Game
from companion.store.database import Database
from companion.store.errors import StoreError
from companion.store.history.games import set_deleted
from companion.store.recovery.merging import delete_rows
from companion.store.recovery.salvage import Readable
from companion.store.tables.columns import new_log_id, sortable_time
from companion.store.tables.rows import insert_game, read_game

BATCHES_SHOWN = 10


class Version(NamedTuple):
    """A version of a game other than the stored one."""

    number: int
    record: str


class Batch(NamedTuple):
    """The versions that were set aside in one step."""

    at: str
    """It also names the batch."""
    offered: bool
    """They come from a restored file. Otherwise they were stored once, and have been replaced."""
    size: int
    first: list[Version]

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at)


class StoredGames:
    """The stored games, as an import sees them. It keeps none of them in memory."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.damaged: set[str] = set()
        """The ids of the damaged games that `find` has met."""

    def find(self, game_id: str) -> Game | None:
        """None also for a damaged game."""
        try:
            saved = read_game(self._connection, game_id)
        except StoreError:
            self.damaged.add(game_id)
            return None
        return saved.game if saved else None

    def has(self, game_id: str) -> bool:
        return bool(self._column("SELECT id FROM games WHERE id = ?", game_id))

    def ids(self, pattern: str) -> list[str]:
        """Those that match a pattern with `*` and `?`, oldest first."""
        return self._column("SELECT id FROM games WHERE id GLOB ? ORDER BY +number", pattern)

    def add(self, game: Game) -> None:
        insert_game(self._connection, game)

    def bring_back(self, game_id: str) -> bool:
        return set_deleted(self._connection, game_id, None)

    def replace(self, game: Game) -> None:
        """Takes the place of the game with its id, deleted or not, and keeps its rematch."""
        execute = self._connection.execute
        number, version, rematch, log_id = execute(
            "SELECT number, version, rematch, log_id FROM games WHERE id = ?", (game.id,)
        ).fetchone()
        tables = {"seats": "game", "lines": "game", "games": "number"}
        execute("PRAGMA defer_foreign_keys = ON")
        delete_rows(self._connection, number)
        inserted = insert_game(self._connection, game).number
        for table, column in tables.items():
            execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (number, inserted))
        execute(
            "UPDATE games SET version = ?, rematch = ?, log_id = ? WHERE number = ?",
            (version + 1, rematch, new_log_id(log_id), number),
        )

    def set_aside(self, record: str, at: datetime, *, offered: bool) -> None:
        self._connection.execute(
            "INSERT INTO versions (at, offered, record) VALUES (?, ?, ?)",
            (sortable_time(at), offered, record),
        )

    def withdraw_offers(self) -> None:
        self._connection.execute("DELETE FROM versions WHERE offered")

    def take_out(self, batch: str, number: str | None) -> Iterator[str]:
        """Gives and forgets the record of one version of a batch, or with None, of each."""
        sql = "SELECT number FROM versions WHERE at = ? AND number = coalesce(?, number)"
        for found in self._column(sql, batch, number):
            (record,) = self._column("SELECT record FROM versions WHERE number = ?", found)
            self._connection.execute("DELETE FROM versions WHERE number = ?", (found,))
            yield record

    def _column(self, sql: str, *values: object) -> list[str]:
        return [row[0] for row in self._connection.execute(sql, values)]


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def readable(self) -> Iterator[Readable]:
        with self._database.read() as connection, closing(Readable(connection)) as readable:
            yield readable

    @contextmanager
    def importing(self) -> Iterator[StoredGames]:
        """One transaction: if the block raises, nothing is stored."""
        with self._database.write() as connection:
            yield StoredGames(connection)

    def batches(self, most: int) -> list[Batch]:
        """Offers first, then the newest, each with at `most` so many of its versions."""
        with self._database.read() as connection:
            batches = connection.execute(
                "SELECT at, offered, count(*) FROM versions GROUP BY at, offered"
                " ORDER BY offered DESC, max(number) DESC LIMIT ?",
                (BATCHES_SHOWN,),
            ).fetchall()
            sql = "SELECT number, record FROM versions WHERE at = ? ORDER BY number LIMIT ?"
            return [
                Batch(at, offered, size, [*map(Version._make, connection.execute(sql, (at, most)))])
                for at, offered, size in batches
            ]
