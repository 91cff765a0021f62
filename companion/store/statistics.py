"""Figures for each player, and the household's records.

Only finished games that are not deleted count, and only seats that count for somebody.
"""

from sqlite3 import Connection
from typing import Literal, NamedTuple

from companion.games import GAMES
from companion.store.database import Database
from companion.store.history import Listed, listed
from companion.store.players import latest_name
from companion.store.rows import Saved, stamp

Feat = Literal["score", "margin"]
"""A column of `seats` in which the highest value is a record."""


class Figures(NamedTuple):
    """One player's, in one kind of game."""

    player: str
    name: str
    plays: int
    wins: int
    highest: int
    mean: float
    lost: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.plays


class Record(NamedTuple):
    feat: Feat
    value: int
    name: str
    game: Listed


class Broken(NamedTuple):
    new: Record
    old: Record


def feats(kind: str) -> tuple[Feat, ...]:
    """Where the lowest score wins, nearly every winner has 0, which makes no record."""
    return ("score", "margin") if GAMES[kind].highest_wins else ("margin",)


class Statistics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def figures(self, kind: str, skip: int, most: int) -> list[Figures]:
        """Those with most plays first. A shared win is a win for each."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT player, count(*) AS plays, sum(rank = 1) AS wins,"
                " max(score), avg(score), sum(lost) FROM seats INDEXED BY seats_by_player"
                " WHERE player IS NOT NULL AND kind = ? AND rank IS NOT NULL"
                " GROUP BY player ORDER BY plays DESC, wins DESC, player LIMIT ? OFFSET ?",
                (kind, most, skip),
            ).fetchall()
            return [Figures(key, latest_name(connection, key) or key, *r) for key, *r in rows]

    def records(self, kind: str) -> list[Record]:
        """A record stays with whoever set it first, until it is beaten."""
        with self._database.read() as connection:
            return [best for feat in feats(kind) if (best := _best(connection, kind, feat))]

    def broken_by(self, saved: Saved) -> list[Broken]:
        """The records that a game beat when it ended. The first game of its kind beats none."""
        if saved.ended_at is None:
            return []
        kind, broken = saved.game.rules.name, []
        ended = stamp(saved.ended_at), saved.number
        with self._database.read() as connection:
            for feat in feats(kind):
                new = _best(connection, kind, feat, "(ended_at, game) <= (?, ?)", *ended)
                if new and new.game.id == saved.game.id:
                    old = _best(connection, kind, feat, "(ended_at, game) < (?, ?)", *ended)
                    broken += [Broken(new, old)] if old else []
        return broken


def _best(
    connection: Connection, kind: str, feat: Feat, among: str = "TRUE", *values: object
) -> Record | None:
    row = connection.execute(
        f"SELECT {feat}, name, game FROM seats INDEXED BY seats_by_{feat}"
        f" WHERE kind = ? AND player IS NOT NULL AND {feat} > 0 AND {among}"
        f" ORDER BY {feat} DESC, ended_at, game LIMIT 1",
        (kind, *values),
    ).fetchone()
    return Record(feat, row[0], row[1], listed(connection, row[2])) if row else None
