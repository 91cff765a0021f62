"""Past games: listing them, changing a date, deleting one, bringing it back and erasing it."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine import GAMES
from companion.store.database import Database
from companion.store.errors import StoreError
from companion.store.recovery.erasing import erase
from companion.store.saved import Saved
from companion.store.tables.columns import new_log_id, sortable_time
from companion.store.tables.lines import held_text
from companion.store.tables.rebuild import summarise_if_readable
from companion.store.tables.rows import read_game
from companion.store.tables.summary import leave_out


class InTheFuture(Exception):
    """On that day, the game would not be over yet."""


class Seat(NamedTuple):
    name: str
    rank: int | None
    score: int | None


class GameSummary(NamedTuple):
    """A game as a list shows it, without a replay."""

    id: str
    kind: str
    started_at: datetime
    seats: list[Seat]
    in_doubt: bool = False

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def winners(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.rank == 1]

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def by_place(self) -> list[int]:
        """The seats, the winner's first. Until the game is finished, the best score is first."""
        sign = -1 if GAMES[self.kind].highest_wins else 1
        order = [(seat.rank or 0, sign * (seat.score or 0)) for seat in self.seats]
        return sorted(range(len(order)), key=order.__getitem__)


def game_summary(connection: Connection, number: int) -> GameSummary:
    """Nearly all is from `seats`, so a game whose own rows are damaged is still listed."""
    rows = connection.execute(
        "SELECT id, seats.kind, seats.started_at, held IS NOT NULL, name, rank, score"
        " FROM games JOIN seats ON game = number WHERE number = ? ORDER BY seat",
        (number,),
    ).fetchall()
    try:
        game_id, kind, started_at, held = rows[0][:4]
        seats = [Seat(*row[4:]) for row in rows]
        start = datetime.fromisoformat(started_at)
        return GameSummary(game_id, GAMES[kind].name, start, seats, bool(held))
    except (LookupError, TypeError, ValueError) as error:
        raise StoreError("damaged") from error


def game_summaries(connection: Connection, numbers: Iterable[tuple[int]]) -> list[GameSummary]:
    """For the rows of a query. A game that cannot be read is left out."""
    found = []
    for (number,) in numbers:
        with suppress(StoreError):
            found.append(game_summary(connection, number))
    return found


def set_deleted(connection: Connection, game_id: str, when: datetime | None) -> bool:
    """Deletes a game, or with None brings it back. Says whether that changed anything.

    Both work on a damaged game, which comes back without its result.
    """
    changed = connection.execute(
        "UPDATE games SET deleted_at = :when, version = version + 1"
        " WHERE id = :id AND (deleted_at IS NULL) != (:when IS NULL)",
        {"id": game_id, "when": when and sortable_time(when)},
    ).rowcount
    if changed and when:
        leave_out(connection, game_id)
    elif changed:
        summarise_if_readable(connection, game_id)
    return bool(changed)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, game_id: str) -> bool:
        """Also if the game is deleted or damaged."""
        with self._database.read() as connection:
            query = "SELECT 1 FROM games WHERE id = ?"
            return connection.execute(query, (game_id,)).fetchone() is not None

    def find_deleted(self, game_id: str) -> GameSummary | None:
        with self._database.read() as connection:
            query = "SELECT number FROM games WHERE id = ? AND deleted_at IS NOT NULL"
            rows = connection.execute(query, (game_id,)).fetchall()
            return next(iter(game_summaries(connection, rows)), None)

    def game(self, number: int) -> GameSummary:
        with self._database.read() as connection:
            return game_summary(connection, number)

    def games(
        self, kind: str | None, player: str | None, skip: int, most: int
    ) -> list[GameSummary]:
        """Newest first. `player` is a `player_key`; None is any."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT number FROM games WHERE deleted_at IS NULL"
                " AND (:kind IS NULL OR kind = :kind)"
                " AND (:player IS NULL"
                "      OR number IN (SELECT game FROM seats WHERE player = :player))"
                " ORDER BY started_at DESC, number DESC LIMIT :most OFFSET :skip",
                {"kind": kind, "player": player, "most": most, "skip": skip},
            ).fetchall()
            return game_summaries(connection, rows)

    def finished_before(self, saved: Saved, within: timedelta, most: int) -> list[GameSummary]:
        """The finished games that began at most so long before this one, the latest first."""
        start = saved.game.started_at
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT number FROM games WHERE deleted_at IS NULL AND ended_at IS NOT NULL"
                " AND started_at >= ? AND (started_at, number) < (?, ?)"
                " ORDER BY started_at DESC, number DESC LIMIT ?",
                (sortable_time(start - within), sortable_time(start), saved.number, most),
            ).fetchall()
            return game_summaries(connection, rows)

    def last_start_between(self, start: datetime, end: datetime) -> datetime | None:
        """When the latest game began, of those that began from `start` on and before `end`."""
        with self._database.read() as connection:
            (latest,) = connection.execute(
                "SELECT max(started_at) FROM games"
                " WHERE deleted_at IS NULL AND started_at >= ? AND started_at < ?",
                (sortable_time(start), sortable_time(end)),
            ).fetchone()
        with suppress(TypeError, ValueError):  # there is none, or its time is damaged
            return datetime.fromisoformat(latest)
        return None

    def deleted(self, most: int) -> list[GameSummary]:
        """The most recently deleted first."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT number FROM games WHERE deleted_at IS NOT NULL"
                " ORDER BY deleted_at DESC LIMIT ?",
                (most,),
            ).fetchall()
            return game_summaries(connection, rows)

    def move(self, game_id: str, start: datetime, now: datetime) -> None:
        """Shifts all of a game's times alike, so that it begins at `start`.

        Nothing may lie after `now`, or the next entry would count as an earlier one. So the game
        begins earlier on the day of `start` if need be; if that is not enough, this raises.
        """
        with self._database.write() as connection:
            saved = read_game(connection, game_id)
            if saved is None:  # it was erased a moment ago
                return
            old_start = saved.game.started_at
            length = max([old_start, *(line.at for line in saved.game.lines)]) - old_start
            if start.replace(hour=0, minute=0, second=0, microsecond=0) > now - length:
                raise InTheFuture
            if shift := min(start, now - length) - old_start:
                _shift(connection, saved, shift)
                summarise_if_readable(connection, game_id)

    def delete(self, game_id: str) -> None:
        """The game keeps its rows, so that this can be undone."""
        self._set_deleted(game_id, datetime.now(UTC))

    def bring_back(self, game_id: str) -> None:
        self._set_deleted(game_id, None)

    def erase(self, game_id: str) -> None:
        """For good, also from the app's own copies. Only a deleted game can be erased."""
        erase(self._database, game_id)

    def _set_deleted(self, game_id: str, when: datetime | None) -> None:
        self._database.write_despite_bad_index(
            lambda connection: set_deleted(connection, game_id, when)
        )


def _shift(connection: Connection, saved: Saved, shift: timedelta) -> None:
    def shifted(time: str | None) -> str | None:
        return time and sortable_time(datetime.fromisoformat(time) + shift)

    held = [
        replace(step, line=replace(step.line, at=step.line.at + shift)) for step in saved.game.held
    ]
    connection.create_function("shifted", 1, shifted)
    connection.execute(
        "UPDATE games SET started_at = shifted(started_at), played_at = shifted(played_at),"
        " ended_at = shifted(ended_at), held = ?, log_id = ?, version = version + 1"
        " WHERE number = ?",
        (held_text(replace(saved.game, held=tuple(held))), new_log_id(saved.log_id), saved.number),
    )
    connection.execute("UPDATE lines SET at = shifted(at) WHERE game = ?", (saved.number,))
