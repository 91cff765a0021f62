"""Starting, loading and changing the games being played."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from msgspec.structs import replace

from companion.engine.entering import Receipt
from companion.engine.game import Game
from companion.store.database import Database
from companion.store.errors import StoreError
from companion.store.history.players import usual_name
from companion.store.saved import Saved
from companion.store.tables.columns import as_json
from companion.store.tables.rows import insert_game, read_game, update_game

CACHED_GAMES = 128


def new_game_id() -> str:
    """The id is the game's secret link: 128 random bits."""
    return secrets.token_urlsafe(16)


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._replayed: OrderedDict[str, Saved] = OrderedDict()
        self._replayed_lock = threading.Lock()

    def load(self, game_id: str) -> Saved | None:
        with self._database.read() as connection:
            return self._load(connection, game_id)

    def start(self, game: Game) -> None:
        """Does nothing if a game has that id, so that a form sent twice starts one game."""
        with self._database.write() as connection:
            if self._load(connection, game.id) is None:
                insert_game(connection, game)

    def change(self, game_id: str, act: Callable[[Game], Receipt]) -> tuple[Saved, Receipt]:
        """Reads, validates and appends in one transaction. If `act` raises, nothing changes."""
        with self._database.write() as connection:
            saved = self._existing(connection, game_id)
            receipt = act(saved.game)
            if receipt.game is not saved.game:
                saved = update_game(connection, saved, receipt.game)
        self._cache(saved)
        return saved, receipt

    def rename(self, game_id: str, names: dict[int, str]) -> Saved:
        with self._database.write() as connection:
            saved = self._existing(connection, game_id)
            players = tuple(names.get(seat, old) for seat, old in enumerate(saved.game.players))
            return update_game(connection, saved, replace(saved.game, players=players))

    def rematch(self, game_id: str, successor: Game) -> Saved:
        """A game has one rematch; `successor` becomes that if there is none."""
        with self._database.write() as connection:
            saved = self._existing(connection, game_id)
            with suppress(StoreError):  # a damaged rematch is replaced, like a deleted one
                if saved.rematch and not self._existing(connection, saved.rematch).deleted:
                    return saved
            insert_game(connection, successor)
            connection.execute(
                "UPDATE games SET rematch = ?, version = version + 1 WHERE id = ?",
                (successor.id, game_id),
            )
        return replace(saved, rematch=successor.id, version=saved.version + 1)

    def before(self, rematch: str) -> Saved | None:
        """The game that this one is the rematch of."""
        return next(iter(self._readable("SELECT id FROM games WHERE rematch = ?", rematch)), None)

    def unfinished(self, most: int) -> list[Saved]:
        """The most recently played first."""
        return self._readable(
            "SELECT id FROM games WHERE ended_at IS NULL AND deleted_at IS NULL"
            " ORDER BY played_at DESC LIMIT ?",
            most,
        )

    def recent_names(self, most: int) -> list[str]:
        rows = self._rows(
            "SELECT player FROM games CROSS JOIN seats ON game = number"
            " WHERE player IS NOT NULL AND deleted_at IS NULL"
            " ORDER BY number DESC, seat LIMIT ?",
            most * 20,
        )
        players = list(dict.fromkeys(player for (player,) in rows))[:most]
        with suppress(StoreError), self._database.read() as connection:
            return [name for player in players if (name := usual_name(connection, player))]
        return []

    def last_entry_type(self, player: str, kind: str, types: Sequence[str]) -> str | None:
        """Which of these types of event the player entered last, in their last five games."""
        rows = self._rows(
            "SELECT json_extract(event, '$.type') AS type FROM"
            " (SELECT game, seat FROM seats WHERE player = ? AND kind = ?"
            "  ORDER BY game DESC LIMIT 5) JOIN lines USING (game)"
            " WHERE json_valid(event) AND json_extract(event, '$.player') = seat"
            " AND type IN (SELECT value FROM json_each(?))"
            " ORDER BY game DESC, position DESC LIMIT 1",
            *(player, kind, as_json(types)),
        )
        return str(rows[0][0]) if rows else None

    def _rows(self, query: str, *values: object) -> list[Any]:
        """For what a page can do without: damage elsewhere in the file gives no rows."""
        with suppress(StoreError), self._database.read() as connection:
            return connection.execute(query, values).fetchall()
        return []

    def _readable(self, query: str, *values: object) -> list[Saved]:
        """The games whose ids the query gives, without damaged ones."""
        found = []
        for (game_id,) in self._rows(query, *values):
            with suppress(StoreError):
                found.append(self.load(game_id))
        return [saved for saved in found if saved]

    def _load(self, connection: Connection, game_id: str) -> Saved | None:
        """The version is asked for each time, because another process may have written."""
        sql = "SELECT version, log_id FROM games WHERE id = ?"
        row = connection.execute(sql, (game_id,)).fetchone()
        if row is None:
            return None
        saved = self._replayed.get(game_id)
        if saved is None or (saved.version, saved.log_id) != row:
            saved = read_game(connection, game_id)
        if saved:
            self._cache(saved)
        return saved

    def _cache(self, saved: Saved) -> None:
        """Keeps the games last used, so that a request need not replay its game."""
        with self._replayed_lock:
            self._replayed[saved.game.id] = saved
            self._replayed.move_to_end(saved.game.id)
            if len(self._replayed) > CACHED_GAMES:
                self._replayed.popitem(last=False)

    def _existing(self, connection: Connection, game_id: str) -> Saved:
        saved = self._load(connection, game_id)
        if saved is None:  # it was erased a moment ago; a second try will be told so
            raise StoreError("busy")
        return saved
