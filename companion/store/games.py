"""Starting, loading and changing the games being played."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from sqlite3 import Connection

from msgspec.structs import replace

from companion.games.entering import Receipt
from companion.games.game import Game
from companion.store.database import Database
from companion.store.rows import Saved, insert_game, read_game, update_game

REMEMBERED_GAMES = 128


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
            if not receipt.repeat:
                saved = update_game(connection, saved, receipt.game)
        self._remember(saved)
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
        with self._database.read() as connection:
            row = connection.execute(
                "SELECT id FROM games WHERE rematch = ?", (rematch,)
            ).fetchone()
            return self._load(connection, row[0]) if row else None

    def unfinished(self, most: int) -> list[Saved]:
        """The most recently played first."""
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT id FROM games WHERE ended_at IS NULL AND deleted_at IS NULL"
                " ORDER BY played_at DESC LIMIT ?",
                (most,),
            ).fetchall()
            return [self._existing(connection, game_id) for (game_id,) in rows]

    def recent_names(self, most: int) -> list[str]:
        with self._database.read() as connection:
            rows = connection.execute(
                "SELECT player, name FROM games CROSS JOIN seats ON game = number"
                " WHERE player IS NOT NULL AND deleted_at IS NULL"
                " ORDER BY number DESC, seat LIMIT ?",
                (most * 20,),
            ).fetchall()
        names: dict[str, str] = {}
        for player, name in rows:
            names.setdefault(player, name)
        return list(names.values())[:most]

    def habit(self, player: str, kind: str) -> str | None:
        """How this player last chose to enter; see `Rules.habit`."""
        with self._database.read() as connection:
            row = connection.execute(
                "SELECT habit FROM seats WHERE player = ? AND kind = ? AND habit IS NOT NULL"
                " ORDER BY game DESC LIMIT 1",
                (player, kind),
            ).fetchone()
        return str(row[0]) if row else None

    def _load(self, connection: Connection, game_id: str) -> Saved | None:
        """The version is asked for each time, because another process may have written."""
        row = connection.execute("SELECT version FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            return None
        saved = self._replayed.get(game_id)
        if saved is None or saved.version != row[0]:
            saved = read_game(connection, game_id)
        if saved:
            self._remember(saved)
        return saved

    def _remember(self, saved: Saved) -> None:
        """Keeps the games last used, so that a request need not replay its game."""
        with self._replayed_lock:
            self._replayed[saved.game.id] = saved
            self._replayed.move_to_end(saved.game.id)
            if len(self._replayed) > REMEMBERED_GAMES:
                self._replayed.popitem(last=False)

    def _existing(self, connection: Connection, game_id: str) -> Saved:
        saved = self._load(connection, game_id)
        assert saved is not None, "a game's row is never removed"
        return saved
