"""The people behind the seats: who they are, renaming or merging them, and the undo of that."""

from collections import Counter
from sqlite3 import Connection
from time import time_ns
from typing import NamedTuple

from msgspec import DecodeError, json

from companion.engine.names import check_name, identities, player_key, tidy_name
from companion.store.database import Database
from companion.store.history.games import GameSummary, game_summary
from companion.store.tables.columns import as_json

GAMES_FOR_SPELLING = 50
RENAMED_SEATS = (
    "seats JOIN games ON number = game"
    " JOIN renamed_seats AS was ON was.game_id = id AND was.seat = seats.seat"
    " AND was.holder = seats.player"
)


class SharedGame(Exception):
    """Two players cannot become one, because they both sat at this `game`."""

    def __init__(self, game: GameSummary) -> None:
        super().__init__(game.id)
        self.game = game


class NameTaken(Exception):
    """The new name is another player's. Nothing stands in the way of a merge."""


class Renaming(NamedTuple):
    """A renaming or merge that can be undone."""

    number: int
    old_name: str
    games: int


def usual_name(connection: Connection, player: str) -> str | None:
    """The commonest spelling in the player's latest games. None if all their games are deleted.

    Of two that are as common, "Mia" beats "mia", and otherwise the older one stays.
    """
    rows = connection.execute(
        "SELECT name FROM seats JOIN games ON number = game WHERE player = ?"
        " AND deleted_at IS NULL ORDER BY game DESC LIMIT ?",
        (player, GAMES_FOR_SPELLING),
    ).fetchall()
    counts = Counter(str(name) for (name,) in reversed(rows))
    return max(counts, key=lambda name: (counts[name], not name.islower()), default=None)


class Players:
    """Players are known by their `player_key`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def name(self, player: str) -> str | None:
        with self._database.read() as connection:
            return usual_name(connection, player)

    def regulars(self, most: int) -> dict[str, str]:
        """The names of those with most games, by key, in the order of the keys."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT player FROM seats WHERE player IS NOT NULL"
                " GROUP BY player ORDER BY count(*) DESC, player LIMIT ?",
                (most,),
            ).fetchall()
            players = sorted(str(player) for (player,) in rows)  # a damaged index can give NULL
            names = {player: usual_name(connection, player) for player in players}
        return {player: name for player, name in names.items() if name}

    def rename(self, player: str, name: str, *, merge: bool = False) -> None:
        """In one transaction. Taking another player's name needs `merge`."""
        name, new_key = tidy_name(name), player_key(name)
        assert new_key, "an unnamed seat is nobody"
        check_name(name)
        with self._database.write() as connection:
            taken = new_key != player and usual_name(connection, new_key) is not None
            seats = connection.execute(
                "SELECT number, id, seat, players, deleted_at FROM seats JOIN games"
                " ON number = game WHERE player = ? ORDER BY games.started_at DESC",
                (player,),
            ).fetchall()
            renaming = _next_renaming(connection)
            for number, game_id, seat, players, deleted_at in seats:
                names = _names(players)
                if new_key != player and new_key in map(player_key, names):
                    if not deleted_at:  # a deleted game stops nothing, and keeps both names
                        raise SharedGame(game_summary(connection, number))
                elif seat < len(names) and names[seat] != name:
                    was = game_id, seat, renaming, names[seat], player, player
                    connection.execute("INSERT INTO renamed_seats VALUES (?, ?, ?, ?, ?, ?)", was)
                    _rename_seat(connection, number, names, seat, name)
            if taken and not merge:
                raise NameTaken

    def renamings(self, player: str) -> list[Renaming]:
        """Those that gave this player seats, the latest first."""
        with self._database.read() as connection:
            rows = connection.execute(
                f"SELECT renaming, was.name, count(*), max(number) FROM {RENAMED_SEATS}"
                " WHERE seats.player = ? GROUP BY renaming ORDER BY renaming DESC",
                (player,),
            ).fetchall()
        return [Renaming(number, tidy_name(name), games) for number, name, games, _newest in rows]

    def undo(self, player: str, renaming: int) -> None:
        """Gives the seats their old names back, as far as they are still this player's."""
        with self._database.write() as connection:
            seats = connection.execute(
                f"SELECT number, id, seats.seat, players, was.name FROM {RENAMED_SEATS}"
                " WHERE seats.player = ? AND renaming = ?",
                (player, renaming),
            ).fetchall()
            for number, game_id, seat, players, old_name in seats:
                if seat < len(names := _names(players)):
                    _rename_seat(connection, number, names, seat, old_name)
                connection.execute(
                    "DELETE FROM renamed_seats WHERE game_id = ? AND seat = ? AND renaming >= ?",
                    (game_id, seat, renaming),
                )

    def renamed_to(self, player: str) -> str | None:
        """Who has the games that this player had before a renaming."""
        with self._database.read() as connection:
            row = connection.execute(
                f"SELECT seats.player FROM {RENAMED_SEATS} WHERE was.player = ?"
                " AND deleted_at IS NULL ORDER BY renaming DESC LIMIT 1",
                (player,),
            ).fetchone()
        return str(row[0]) if row else None

    def games_not_renamed(self, player: str, name: str) -> int:
        """How many games still have this player's name, in another spelling than `name`.

        A renaming passes over seats that share the name, deleted games that have both names,
        and damaged games.
        """
        with self._database.read() as connection:
            seats = connection.execute(
                "SELECT game, name FROM seats WHERE (player = ? OR player IS NULL)"
                " AND name NOT IN ('', ?)",
                (player, name),
            ).fetchall()
        spellings = {old for old in {old for _game, old in seats} if player_key(old) == player}
        return len({game for game, old in seats if old in spellings})


def _next_renaming(connection: Connection) -> int:
    """Taken from the clock, so that an old page's Undo never meets a new renaming's number."""
    (last,) = connection.execute("SELECT coalesce(max(renaming), 0) FROM renamed_seats").fetchone()
    return max(int(last) + 1, time_ns() // 1000)


def _names(players: str) -> list[str]:
    """None at all, if the game is damaged."""
    try:
        return json.decode(players, type=list[str])
    except DecodeError:
        return []


def _rename_seat(
    connection: Connection, number: int, names: list[str], seat: int, name: str
) -> None:
    connection.execute(
        "UPDATE renamed_seats SET holder = ?"
        " WHERE game_id = (SELECT id FROM games WHERE number = ?) AND seat = ? AND holder = ?",
        (player_key(name), number, seat, player_key(names[seat])),
    )
    names = [*names[:seat], name, *names[seat + 1 :]]
    connection.execute(
        "UPDATE games SET players = ?, version = version + 1 WHERE number = ?",
        (as_json(names), number),
    )
    connection.executemany(
        "UPDATE seats SET name = :name, player = :player WHERE game = :game AND seat = :seat"
        " AND (name != :name OR player IS NOT :player)",
        (
            {"name": tidy_name(names[each]), "player": player, "game": number, "seat": each}
            for each, player in enumerate(identities(names))
        ),
    )
