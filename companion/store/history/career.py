"""What one player's finished games say about them."""

from typing import Any, NamedTuple

from companion.engine import GAMES
from companion.store.database import Database
from companion.store.history.games import GameSummary, game_summaries
from companion.store.history.players import usual_name
from companion.store.history.statistics import ALL_TIME, IN_PERIOD, Period
from companion.store.saved import Ending
from companion.store.tables.summary import OWN_FIGURES

OWN_SEATS = (
    "seats INDEXED BY seats_by_player"
    f" WHERE player = ? AND {IN_PERIOD} AND kind = coalesce(?, kind) AND rank IS NOT NULL"
)
DETAILED = f"coalesce({', '.join(OWN_FIGURES)}) IS NOT NULL"
"""True of a seat of which more is known than its score."""


class Rival(NamedTuple):
    """Another player, and how often one was placed ahead of them, behind them, or level."""

    player: str
    name: str
    ahead: int
    behind: int
    level: int


class Career:
    """Within a period, and in one kind of game or in all."""

    def __init__(
        self, database: Database, player: str, period: Period = ALL_TIME, kind: str | None = None
    ) -> None:
        self._database = database
        self._player = player
        self._kind = kind
        self._scope = player, *period, kind

    def latest_scores(self, most: int) -> list[tuple[int, bool]]:
        """Oldest first, each with whether it won."""
        query = f"SELECT score, rank FROM {OWN_SEATS} ORDER BY started_at DESC, game DESC LIMIT ?"
        return [(score, rank == 1) for score, rank in reversed(self._rows(query, most))]

    def best_games(self, most: int) -> list[GameSummary]:
        """By score; then by place, and by the winner's lead."""
        assert self._kind, "scores of two kinds of game cannot be compared"
        order = f"score {'DESC' if GAMES[self._kind].highest_wins else 'ASC'}, rank, margin DESC"
        rows = self._rows(
            f"SELECT game FROM {OWN_SEATS} ORDER BY {order}, started_at LIMIT ?", most
        )
        with self._database.read() as connection:
            return game_summaries(connection, rows)

    def rivals(self, most: int) -> list[Rival]:
        """Those who shared most games with this player first."""
        rows = self._rows(
            "SELECT other.player, sum(own.rank < other.rank), sum(own.rank > other.rank),"
            f" sum(own.rank = other.rank) FROM (SELECT game, rank FROM {OWN_SEATS}) AS own"
            " CROSS JOIN seats AS other USING (game) WHERE other.player != ?"
            " GROUP BY other.player ORDER BY count(*) DESC, other.player LIMIT ?",
            self._player,
            most,
        )
        with self._database.read() as connection:
            return [Rival(key, usual_name(connection, key) or key, *r) for key, *r in rows]

    def endings(self) -> list[Ending]:
        """Without the games of which only the score is known."""
        columns = ", ".join(["rank = 1", *OWN_FIGURES])
        rows = self._rows(
            f"SELECT count(*), {columns} FROM {OWN_SEATS} AND {DETAILED} GROUP BY {columns}"
        )
        return [Ending(n, won, dict(zip(OWN_FIGURES, own, strict=True))) for n, won, *own in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._database.read() as connection:
            return connection.execute(query, (*self._scope, *values)).fetchall()
