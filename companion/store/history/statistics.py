"""Figures for each player, and the household's records.

Only finished games that are not deleted count, and only seats that count for somebody.
"""

from sqlite3 import Connection
from typing import NamedTuple

from companion.engine import GAMES
from companion.store.database import Database
from companion.store.history.games import GameSummary, game_summaries, game_summary
from companion.store.history.players import usual_name
from companion.store.saved import Saved
from companion.store.tables.columns import sortable_time


class Period(NamedTuple):
    """When the games began, as the database writes times. By default, whenever."""

    since: str = ""
    before: str = "9999"


ALL_TIME = Period()
IN_PERIOD = "started_at >= ? AND started_at < ?"
SORTS = ("plays", "wins", "rate", "mean")


class Figures(NamedTuple):
    """One player's row in the table of a season."""

    player: str
    name: str
    plays: int
    wins: int
    highest: int
    mean: float
    lost: float | None
    """The mean of the points that were struck, in the games where that is known."""
    place: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.plays


class Record(NamedTuple):
    value: int
    name: str
    game: GameSummary


class BeatenRecord(NamedTuple):
    new: Record
    old: Record


class Statistics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def figures(
        self,
        kind: str | None,
        skip: int,
        most: int,
        period: Period = ALL_TIME,
        player: str | None = None,
        sort: str = "wins",
    ) -> list[Figures]:
        """The best by `sort` first, or only this `player`. A shared win is a win for each.

        Wins, win rate and mean settle a tie, in that order. Without a `kind` the mean does not.
        """
        mean = f"avg(score) {'DESC' if GAMES[kind].highest_wins else 'ASC'}" if kind else "NULL"
        orders = {
            "wins": "sum(rank = 1) DESC",
            "rate": "avg(rank = 1) DESC",
            "mean": mean,
            "plays": "count(*) DESC",
        }
        order = ", ".join(orders[each] for each in (sort, "wins", "rate", "mean"))
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT player, count(*), sum(rank = 1), max(score), avg(score),"
                f" avg(lost), rank() OVER (ORDER BY {order}) AS place"
                " FROM seats INDEXED BY seats_by_player"
                f" WHERE player {'= ?' if player else '> ?'} AND kind = coalesce(?, kind)"
                f" AND rank IS NOT NULL AND {IN_PERIOD}"
                " GROUP BY player ORDER BY place, player LIMIT ? OFFSET ?",
                (player or "", kind, *period, most, skip),
            ).fetchall()
            return [Figures(key, usual_name(connection, key) or key, *r) for key, *r in rows]

    def first_and_last(self, kind: str | None, period: Period) -> list[GameSummary]:
        """Of the games that count for somebody. Empty if there is none."""
        query = (
            f"SELECT number FROM games WHERE deleted_at IS NULL AND {IN_PERIOD}"
            " AND kind = coalesce(?, kind) AND EXISTS (SELECT 1 FROM seats"
            "  WHERE game = number AND player IS NOT NULL AND rank IS NOT NULL)"
            " ORDER BY started_at {} LIMIT 1"
        )
        with self._database.read() as connection:
            ends = (
                connection.execute(query.format(way), (*period, kind)) for way in ("ASC", "DESC")
            )
            return game_summaries(connection, [row for end in ends for row in end.fetchall()])

    def record(self, kind: str, period: Period = ALL_TIME) -> Record | None:
        """The highest score. It stays with whoever set it first, until it is beaten."""
        with self._database.read() as connection:
            return _best(connection, kind, IN_PERIOD, *period)

    def beaten_by(self, saved: Saved) -> BeatenRecord | None:
        """The record that a game beat when it ended. The first game of its kind beats none."""
        if saved.ended_at is None:
            return None
        kind, ended = saved.game.rules.name, (sortable_time(saved.ended_at), saved.number)
        with self._database.read() as connection:
            new = _best(connection, kind, "(ended_at, game) <= (?, ?)", *ended)
            old = _best(connection, kind, "(ended_at, game) < (?, ?)", *ended)
        return BeatenRecord(new, old) if new and old and new != old else None


def _best(connection: Connection, kind: str, among: str, *values: object) -> Record | None:
    """Where the lowest score wins, nearly every winner has 0, which makes no record."""
    if not GAMES[kind].highest_wins:
        return None
    row = connection.execute(
        "SELECT score, name, game FROM seats INDEXED BY seats_by_score"
        f" WHERE kind = ? AND player IS NOT NULL AND score > 0 AND {among}"
        " ORDER BY score DESC, ended_at, game LIMIT 1",
        (kind, *values),
    ).fetchone()
    return Record(row[0], row[1], game_summary(connection, row[2])) if row else None
