"""What one player's finished games say about them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from companion.engine import GAMES
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.store.database import Database
from companion.store.history.games import GameSummary, game_summaries
from companion.store.history.players import latest_name
from companion.store.history.statistics import ALL_TIME, IN_PERIOD, Period

OWN_SEATS = (
    "seats INDEXED BY seats_by_player"
    f" WHERE player = ? AND {IN_PERIOD} AND kind = coalesce(?, kind) AND rank IS NOT NULL"
)
LENGTHS = ("suns", "moons", "stars")


class Overview(NamedTuple):
    plays: int
    wins: int
    streak: int
    """Wins in a row, up to the latest game."""
    longest_streak: int

    @classmethod
    def of(cls, won: Sequence[bool]) -> "Overview":
        """`won` has each game, oldest first."""
        runs = [0, *(sum(run) for _won, run in groupby(won))]
        return cls(len(won), sum(runs), runs[-1], max(runs))


class Rival(NamedTuple):
    """Another player, and how often one was placed ahead of them, behind them, or level."""

    player: str
    name: str
    ahead: int
    behind: int
    level: int


class Columns(NamedTuple):
    """In Luminos, the rows below the end of the shortest column are struck."""

    lengths: dict[Symbol, float]
    """The mean of each."""
    shortest: dict[Symbol, int]
    """In how many games no column was shorter than this one, and another was longer."""

    @property
    def weakest(self) -> list[Symbol]:
        """The one or two that were shortest most often. None if the three are level."""
        most = max(self.shortest.values())
        found = [symbol for symbol, games in self.shortest.items() if games == most]
        return found if len(found) < len(SYMBOLS) else []


class Career:
    """Within a period, and in one kind of game or in all."""

    def __init__(
        self, database: Database, player: str, period: Period = ALL_TIME, kind: str | None = None
    ) -> None:
        self._database = database
        self._player = player
        self._kind = kind
        self._scope = player, *period, kind

    def overview(self) -> Overview:
        rows = self._rows(f"SELECT rank = 1 FROM {OWN_SEATS} ORDER BY started_at, game")
        return Overview.of([won for (won,) in rows])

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
            return [Rival(key, latest_name(connection, key) or key, *r) for key, *r in rows]

    def columns(self) -> Columns:
        all_three = ", ".join(LENGTHS)
        figures = (
            f"coalesce(avg({length}), 0),"
            f" total({length} = min({all_three}) AND {length} < max({all_three}))"
            for length in LENGTHS
        )
        (row,) = self._rows(f"SELECT {', '.join(figures)} FROM {OWN_SEATS}")
        return Columns(
            dict(zip(SYMBOLS, row[::2], strict=True)),
            dict(zip(SYMBOLS, map(int, row[1::2]), strict=True)),
        )

    def with_formations(self) -> tuple[int, int]:
        """The Runes games at whose end they held a formation, and how many of those they won."""
        query = f"SELECT count(*), total(rank = 1) FROM {OWN_SEATS} AND formations > 0"
        ((plays, wins),) = self._rows(query)
        return plays, int(wins)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._database.read() as connection:
            return connection.execute(query, (*self._scope, *values)).fetchall()
