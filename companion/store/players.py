"""The people behind the seats: who they are, and renaming or merging them in every game."""

from sqlite3 import Connection

from msgspec import json

from companion.games.names import check_name, player_key, tidy_name
from companion.store.database import Database
from companion.store.history import Listed, listed
from companion.store.rows import as_json


class SharedGame(Exception):
    """Two players cannot become one, because they both sat at this `game`."""

    def __init__(self, game: Listed) -> None:
        super().__init__(game.id)
        self.game = game


class NameTaken(Exception):
    """The new name is another player's. Nothing stands in the way of a merge."""


def latest_name(connection: Connection, player: str) -> str | None:
    """The spelling in the player's newest game. None if all their games are deleted."""
    row = connection.execute(
        "SELECT name FROM seats JOIN games ON number = game WHERE player = :player"
        " AND deleted_at IS NULL ORDER BY game DESC LIMIT 1",
        {"player": player},
    ).fetchone()
    return str(row[0]) if row else None


class Players:
    """Players are known by their `player_key`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def name(self, player: str) -> str | None:
        with self._database.read() as connection:
            return latest_name(connection, player)

    def regulars(self, most: int) -> dict[str, str]:
        """The names of those with most games, by key, in the order of the keys."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT player FROM seats WHERE player IS NOT NULL"
                " GROUP BY player ORDER BY count(*) DESC, player LIMIT ?",
                (most,),
            ).fetchall()
            names = {player: latest_name(connection, player) for (player,) in sorted(rows)}
        return {player: name for player, name in names.items() if name}

    def rename(self, player: str, name: str, *, merge: bool = False) -> None:
        """In all games or in none. Taking another player's name needs `merge`."""
        name, heir = tidy_name(name), player_key(name)
        assert heir, "an unnamed seat is nobody"
        check_name(name)
        with self._database.write() as connection:
            taken = heir != player and latest_name(connection, heir) is not None
            seats = connection.execute(
                "SELECT number, seat, players, deleted_at FROM seats JOIN games ON number = game"
                " WHERE player = ? ORDER BY started_at DESC",
                (player,),
            ).fetchall()
            for number, seat, players, deleted_at in seats:
                names = json.decode(players)
                if heir == player or heir not in map(player_key, names):
                    names[seat] = name
                    _rename_seat(connection, number, seat, names)
                elif not deleted_at:  # a deleted game stops nothing, and keeps both names
                    raise SharedGame(listed(connection, number))
            if taken and not merge:
                raise NameTaken


def _rename_seat(connection: Connection, number: int, seat: int, names: list[str]) -> None:
    connection.execute(
        "UPDATE games SET players = ?, version = version + 1 WHERE number = ?",
        (as_json(names), number),
    )
    connection.execute(
        "UPDATE seats SET name = ?, player = ? WHERE game = ? AND seat = ?",
        (names[seat], player_key(names[seat]), number, seat),
    )
