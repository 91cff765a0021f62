"""The table `seats`: each game's result, so that lists and statistics need no replay."""

from collections.abc import Sequence
from sqlite3 import Connection

from companion.engine.names import identities, tidy_name
from companion.engine.rules import Standing
from companion.store.saved import Saved
from companion.store.tables.columns import sortable_time

OWN_FIGURES = ("suns", "moons", "stars", "formations")
"""The columns that `Standing.figures` can fill."""
FIGURES = ("ended_at", "rank", "score", "lost", "margin", *OWN_FIGURES)
"""The columns that are null unless the game is finished and not deleted."""


def summarise(connection: Connection, saved: Saved) -> None:
    game, rows = saved.game, []
    ended_at = sortable_time(saved.ended_at) if saved.ended_at and not saved.deleted else None
    standings = game.result.players if ended_at else ()
    for seat, player in enumerate(identities(game.players)):
        figures = {"ended_at": ended_at, **_figures(standings, seat)} if standings else {}
        who = seat, game.rules.name, tidy_name(game.players[seat]), player
        rows.append(
            (saved.number, *who, sortable_time(game.started_at), *map(figures.get, FIGURES))
        )
    connection.executemany(
        f"REPLACE INTO seats (game, seat, kind, name, player, started_at, {', '.join(FIGURES)})"
        f" VALUES (?, ?, ?, ?, ?, ?{', ?' * len(FIGURES)})",
        rows,
    )


def leave_out(connection: Connection, game_id: str) -> None:
    """Takes a game out of the statistics. This needs no replay, so a damaged game can go too."""
    connection.execute(
        f"UPDATE seats SET {', '.join(f'{column} = NULL' for column in FIGURES)}"
        " WHERE game = (SELECT number FROM games WHERE id = ?)",
        (game_id,),
    )


def _figures(standings: Sequence[Standing], seat: int) -> dict[str, int | None]:
    own = standings[seat]
    gaps = [abs(own.score - other.score) for n, other in enumerate(standings) if n != seat]
    margin = min(gaps) if own.rank == 1 else 0
    return dict(own.figures(), rank=own.rank, score=own.score, lost=own.lost, margin=margin)
