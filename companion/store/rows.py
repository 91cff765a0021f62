"""A game to and from its rows. The caller holds the connection and the transaction."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, reduce
from operator import or_
from sqlite3 import Connection
from typing import Any

from msgspec import Struct, json

from companion.games import GAMES
from companion.games.game import Game
from companion.games.log import Line
from companion.games.names import identities, tidy_name
from companion.games.rules import Standing


class Saved(Struct, frozen=True):
    game: Game
    number: int
    version: int = 1
    ended_at: datetime | None = None
    rematch: str | None = None
    deleted: bool = False


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def as_json(value: object) -> str:
    return json.encode(value).decode()


def read_game(connection: Connection, game_id: str) -> Saved | None:
    row = connection.execute(
        "SELECT number, kind, players, options, started_at, ended_at, deleted_at, rematch, version"
        " FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    number, kind, players, options, started_at, ended_at, deleted_at, rematch, version = row
    rules = GAMES[kind]
    game = Game.set_up(
        game_id,
        datetime.fromisoformat(started_at),
        rules,
        json.decode(players),
        json.decode(options, type=rules.options),
    ).with_lines(*_read_lines(connection, number, kind))
    ended = datetime.fromisoformat(ended_at) if ended_at else None
    return Saved(game, number, version, ended, rematch, deleted_at is not None)


def insert_game(connection: Connection, game: Game) -> Saved:
    played_at = _played_at(game)
    ended_at = played_at if game.finished else None
    cursor = connection.execute(
        "INSERT INTO games (id, kind, players, options, started_at, played_at, ended_at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            game.id,
            game.rules.name,
            as_json(game.players),
            as_json(game.options),
            stamp(game.started_at),
            stamp(played_at),
            ended_at and stamp(ended_at),
        ),
    )
    assert cursor.lastrowid is not None
    saved = Saved(game, cursor.lastrowid, ended_at=ended_at)
    _append_lines(connection, saved, 0)
    summarise(connection, saved)
    return saved


def update_game(connection: Connection, old: Saved, game: Game) -> Saved:
    """Stores the lines that `game` has beyond the old one, and its names."""
    played_at = _played_at(game)
    ended_at = (old.ended_at or played_at) if game.finished else None
    new = Saved(game, old.number, old.version + 1, ended_at, old.rematch, old.deleted)
    connection.execute(
        "UPDATE games SET players = ?, played_at = ?, version = ? WHERE number = ?",
        (as_json(game.players), stamp(played_at), new.version, new.number),
    )
    _append_lines(connection, new, len(old.game.lines))
    if ended_at or old.ended_at or game.players != old.game.players:
        connection.execute(
            "UPDATE games SET ended_at = ? WHERE number = ?",
            (ended_at and stamp(ended_at), new.number),
        )
        summarise(connection, new)
    return new


def summarise(connection: Connection, saved: Saved) -> None:
    game, rows = saved.game, []
    ended_at = stamp(saved.ended_at) if saved.ended_at and not saved.deleted else None
    standings = game.result.players if ended_at else ()
    for seat, player in enumerate(identities(game.players)):
        figures = _figures(standings, seat) if standings else (None,) * 4
        name, habit = tidy_name(game.players[seat]), game.rules.habit(game.entries, seat)
        rows.append((saved.number, seat, game.rules.name, name, player, habit, ended_at, *figures))
    connection.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _figures(standings: Sequence[Standing], seat: int) -> tuple[int, int, int, int]:
    own = standings[seat]
    gaps = [abs(own.score - other.score) for n, other in enumerate(standings) if n != seat]
    return own.rank, own.score, own.lost, min(gaps) if own.rank == 1 else 0


@cache
def _event_decoder(kind: str) -> json.Decoder[Any]:
    return json.Decoder(reduce(or_, GAMES[kind].events))


def _played_at(game: Game) -> datetime:
    return game.lines[-1].at if game.lines else game.started_at


def _read_lines(connection: Connection, number: int, kind: str) -> list[Line]:
    decode = _event_decoder(kind).decode
    rows = connection.execute(
        "SELECT id, at, event, replaces, voids, follows, sender, twin, dropped"
        " FROM lines WHERE game = ? ORDER BY position",
        (number,),
    )
    return [
        Line(
            line_id,
            datetime.fromisoformat(at),
            event and decode(event),
            replaces=replaces,
            voids=voids,
            follows=follows,
            sender=sender,
            twin=twin,
            dropped=bool(dropped),
        )
        for line_id, at, event, replaces, voids, follows, sender, twin, dropped in rows
    ]


def _append_lines(connection: Connection, saved: Saved, first: int) -> None:
    connection.executemany(
        "INSERT INTO lines"
        " (game, position, id, at, event, replaces, voids, follows, sender, twin, dropped)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (saved.number, position, *_line_row(line))
            for position, line in enumerate(saved.game.lines[first:], start=first)
        ),
    )


def _line_row(line: Line) -> tuple[object, ...]:
    links = line.replaces, line.voids, line.follows, line.sender, line.twin
    return line.id, stamp(line.at), line.event and as_json(line.event), *links, line.dropped
