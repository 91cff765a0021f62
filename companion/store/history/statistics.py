"""Figures for each player, and the household's records.

Only finished games that are not deleted count, and only seats that count for somebody.
"""

from datetime import UTC, datetime, timedelta, tzinfo
from sqlite3 import Connection
from typing import NamedTuple

from companion.engine import GAMES
from companion.store.database import Database
from companion.store.history.games import GameSummary, game_summary
from companion.store.history.players import latest_name
from companion.store.saved import Saved
from companion.store.tables.columns import sortable_time


class Period(NamedTuple):
    """When the games began, as the database writes times. By default, whenever."""

    since: str = ""
    before: str = "9999"


ALL_TIME = Period()
IN_PERIOD = "started_at >= ? AND started_at < ?"


def year_in(zone: tzinfo, year: int) -> Period:
    return Period(*(sortable_time(datetime(year + n, 1, 1, tzinfo=zone)) for n in (0, 1)))


class Figures(NamedTuple):
    """One player's, in one kind of game."""

    player: str
    name: str
    plays: int
    wins: int
    highest: int
    mean: float
    lost: float
    """The mean of the points that were struck."""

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
        self, kind: str, skip: int, most: int, period: Period = ALL_TIME, player: str | None = None
    ) -> list[Figures]:
        """Those with most plays first, or only this `player`. A shared win is a win for each."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT player, count(*) AS plays, sum(rank = 1) AS wins, max(score), avg(score),"
                " avg(lost) FROM seats INDEXED BY seats_by_player"
                f" WHERE player {'= ?' if player else '> ?'} AND kind = ? AND rank IS NOT NULL"
                f" AND {IN_PERIOD}"
                " GROUP BY player ORDER BY plays DESC, wins DESC, player LIMIT ? OFFSET ?",
                (player or "", kind, *period, most, skip),
            ).fetchall()
            return [Figures(key, latest_name(connection, key) or key, *r) for key, *r in rows]

    def years(self) -> list[int]:
        """The latest first. A game at the turn of the year gives both, as the zone is not known."""
        years, bound, zones = set(), "", timedelta(hours=14)
        with self._database.read() as connection:
            while row := connection.execute(
                "SELECT started_at FROM games WHERE deleted_at IS NULL AND ended_at IS NOT NULL"
                " AND started_at >= ? AND julianday(started_at) ORDER BY started_at LIMIT 1",
                (bound,),
            ).fetchone():
                first = datetime.fromisoformat(row[0])
                years |= {(first - zones).year, (first + zones).year}
                bound = sortable_time(datetime(max(years) + 1, 1, 1, tzinfo=UTC) - zones)
        return sorted(years, reverse=True)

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
