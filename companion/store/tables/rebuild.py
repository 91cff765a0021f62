"""Working out anew what is derived from the stored games: the table `seats`, and players' keys."""

from collections.abc import Callable
from sqlite3 import Connection

from companion.engine.names import player_key
from companion.store.errors import StoreError, as_store_errors
from companion.store.tables.rows import read_game
from companion.store.tables.summary import summarise

Progress = Callable[[int, int], None]
"""Hears how many games are done, and of how many."""
PROGRESS_STEP = 500


def rebuild_keys(connection: Connection) -> None:
    """From the names beside them. This needs no replay, so it reaches damaged games too."""
    connection.create_function(
        "key_of", 1, lambda name: player_key((name or b"").decode(errors="replace"))
    )
    connection.execute(
        "UPDATE renamed_seats AS was SET player = key_of(CAST(name AS BLOB)),"
        " holder = key_of(CAST(coalesce("
        "  (SELECT seats.name FROM seats JOIN games ON number = game"
        "   WHERE id = was.game_id AND seats.seat = was.seat AND seats.player = was.holder),"
        "  holder) AS BLOB))"
    )
    connection.execute(
        "UPDATE seats SET player = key_of(CAST(name AS BLOB))"
        " WHERE player != key_of(CAST(name AS BLOB))"
    )


def rebuild_seats(connection: Connection, progress: Progress | None = None) -> None:
    """A damaged game keeps the rows that it has."""
    games = connection.execute("SELECT id FROM games").fetchall()
    for done, (game_id,) in enumerate(games, start=1):
        summarise_if_readable(connection, game_id)
        if progress and done % PROGRESS_STEP == 0:
            progress(done, len(games))


def summarise_if_readable(connection: Connection, game_id: str) -> None:
    try:
        with as_store_errors():
            saved = read_game(connection, game_id)
    except StoreError as error:
        if error.code != "damaged":
            raise
    else:
        if saved:
            summarise(connection, saved)
