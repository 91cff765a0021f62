"""Listing past games, deleting one, and bringing it back."""

from datetime import UTC, datetime
from sqlite3 import Connection
from typing import NamedTuple

from companion.store.database import Database
from companion.store.rows import read_game, stamp, summarise


class Seat(NamedTuple):
    name: str
    rank: int | None
    score: int | None


class Listed(NamedTuple):
    """A game as a list shows it, without a replay."""

    id: str
    kind: str
    started_at: datetime
    seats: list[Seat]

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def finished(self) -> bool:
        return self.seats[0].rank is not None


def listed(connection: Connection, number: int) -> Listed:
    game_id, kind, started_at = connection.execute(
        "SELECT id, kind, started_at FROM games WHERE number = ?", (number,)
    ).fetchone()
    seats = connection.execute(
        "SELECT name, rank, score FROM seats WHERE game = ? ORDER BY seat", (number,)
    )
    return Listed(game_id, kind, datetime.fromisoformat(started_at), [Seat(*s) for s in seats])


def set_deleted(connection: Connection, game_id: str, when: datetime | None) -> bool:
    """Deletes a game, or with None brings it back. Says whether that changed anything."""
    changed = connection.execute(
        "UPDATE games SET deleted_at = :when, version = version + 1"
        " WHERE id = :id AND (deleted_at IS NULL) != (:when IS NULL)",
        {"id": game_id, "when": when and stamp(when)},
    ).rowcount
    if changed and (saved := read_game(connection, game_id)):
        summarise(connection, saved)
    return bool(changed)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def games(self, kind: str | None, player: str | None, skip: int, most: int) -> list[Listed]:
        """Newest first. `player` is a `player_key`; None is any."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT number FROM games WHERE deleted_at IS NULL"
                " AND (:kind IS NULL OR kind = :kind)"
                " AND (:player IS NULL"
                "      OR number IN (SELECT game FROM seats WHERE player = :player))"
                " ORDER BY started_at DESC, number DESC LIMIT :most OFFSET :skip",
                {"kind": kind, "player": player, "most": most, "skip": skip},
            ).fetchall()
            return [listed(connection, number) for (number,) in rows]

    def deleted(self, most: int) -> list[Listed]:
        """The most recently deleted first."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT number FROM games WHERE deleted_at IS NOT NULL"
                " ORDER BY deleted_at DESC LIMIT ?",
                (most,),
            ).fetchall()
            return [listed(connection, number) for (number,) in rows]

    def delete(self, game_id: str) -> None:
        """The game keeps its rows, so that this can be undone."""
        with self._database.write() as connection:
            set_deleted(connection, game_id, datetime.now(UTC))

    def bring_back(self, game_id: str) -> None:
        with self._database.write() as connection:
            set_deleted(connection, game_id, None)
