"""A game to and from its rows. The caller holds the connection and the transaction."""

from datetime import datetime
from sqlite3 import Connection

from msgspec import DecodeError, json
from msgspec.structs import replace

from companion.engine import GAMES
from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.store.errors import StoreError
from companion.store.saved import Saved
from companion.store.tables.columns import as_json, id_hash, new_log_id, sortable_time
from companion.store.tables.lines import append_lines, held_text, read_held, read_lines
from companion.store.tables.summary import summarise


def read_game(connection: Connection, game_id: str) -> Saved | None:
    """Raises `StoreError` if the game's rows cannot be decoded or replayed."""
    row = connection.execute(
        "SELECT number, version, ended_at, rematch, deleted_at, kind, players, options, started_at,"
        " held, log_id FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    number, version, ended_at, rematch, deleted_at, kind, players, options, started_at = row[:-2]
    held, log_id = row[-2:]
    try:
        game = Game.set_up(
            game_id,
            datetime.fromisoformat(started_at),
            GAMES[kind],
            json.decode(players, type=list[str]),
            json.decode(options, type=GAMES[kind].options),
        ).with_lines(*read_lines(connection, number, kind))
        game = replace(game, held=read_held(held, kind))
        ended = datetime.fromisoformat(ended_at) if ended_at else None
    except (DecodeError, LookupError, Refusal, TypeError, ValueError) as error:
        raise StoreError("damaged") from error
    return Saved(game, number, version, ended, rematch, deleted_at is not None, log_id)


def insert_game(connection: Connection, game: Game) -> Saved:
    played_at, log_id = last_played(game), new_log_id()
    ended_at = played_at if game.finished else None
    cursor = connection.execute(
        "INSERT INTO games (id, kind, players, options, started_at, played_at, ended_at, log_id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game.id,
            game.rules.name,
            as_json(game.players),
            as_json(game.options),
            sortable_time(game.started_at),
            sortable_time(played_at),
            ended_at and sortable_time(ended_at),
            log_id,
        ),
    )
    connection.execute("DELETE FROM erased WHERE id_hash = ?", (id_hash(game.id),))
    assert cursor.lastrowid is not None
    saved = Saved(game, cursor.lastrowid, ended_at=ended_at, log_id=log_id)
    append_lines(connection, saved.number, game.lines, 0)
    summarise(connection, saved)
    return saved


def update_game(connection: Connection, old: Saved, game: Game) -> Saved:
    """Stores the lines that `game` has beyond the old one, its names, and what it holds."""
    played_at = last_played(game)
    ended_at = (old.ended_at or played_at) if game.finished else None
    new = replace(old, game=game, version=old.version + 1, ended_at=ended_at)
    connection.execute(
        "UPDATE games SET players = ?, held = ?, played_at = ?, version = ? WHERE number = ?",
        (
            as_json(game.players),
            held_text(game),
            sortable_time(played_at),
            new.version,
            new.number,
        ),
    )
    append_lines(connection, new.number, game.lines, len(old.game.lines))
    if ended_at or old.ended_at or game.players != old.game.players:
        connection.execute(
            "UPDATE games SET ended_at = ? WHERE number = ?",
            (ended_at and sortable_time(ended_at), new.number),
        )
        summarise(connection, new)
    return new


def last_played(game: Game) -> datetime:
    return max((line.at for line in game.lines), default=game.started_at)
