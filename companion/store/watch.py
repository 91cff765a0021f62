"""What has happened in the store since a host last asked: changed games, and trouble."""

import threading
from sqlite3 import Connection
from typing import Literal, NamedTuple

State = Literal["playing", "finished", "deleted", "erased"]

STATE_OF_NEW_ROW = (
    "CASE WHEN new.deleted_at IS NOT NULL THEN 'deleted'"
    " WHEN new.ended_at IS NOT NULL THEN 'finished' ELSE 'playing' END"
)
IS_EDIT = "new.deleted_at IS old.deleted_at AND new.rematch IS old.rematch"
REPORTS = {
    "INSERT": f"CAST(new.id AS BLOB), new.version, {STATE_OF_NEW_ROW}, 1",
    "UPDATE": f"CAST(new.id AS BLOB), new.version, {STATE_OF_NEW_ROW}, {IS_EDIT}",
    "DELETE": "CAST(old.id AS BLOB), old.version, 'erased', 0",
}
"""Every change to a game touches its row in `games`, so triggers on that table miss none."""


class Change(NamedTuple):
    """A game as its latest change has left it."""

    version: int
    state: State
    edited: bool
    """Its record is new or different. A rematch, deleting and bringing back are no edits."""


class Watch:
    """Asking reads nothing from the database, so it is cheap and cannot fail."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._followed: set[Connection] = set()
        self._uncommitted: dict[str, Change] = {}
        self._changes: dict[str, Change] = {}
        self._troubles: set[str] = set()

    def changes(self) -> dict[str, Change]:
        """The games that this program has changed since the last call, by id."""
        with self._lock:
            changes, self._changes = self._changes, {}
        return changes

    def troubles(self) -> set[str]:
        """The code of each `StoreError` since the last call, even if a page got by without."""
        with self._lock:
            troubles, self._troubles = self._troubles, set()
        return troubles

    # The rest is called by `Database`, which lets one writer in at a time.

    def begin(self, connection: Connection) -> None:
        self._uncommitted = {}
        if connection not in self._followed:
            connection.create_function("report_change", 4, self._report_change)
            for action, values in REPORTS.items():
                connection.execute(
                    f"CREATE TEMP TRIGGER IF NOT EXISTS watch_{action} AFTER {action} ON games"
                    f" BEGIN SELECT report_change({values}); END"
                )
            self._followed.add(connection)

    def commit(self) -> None:
        with self._lock:
            for game_id, change in self._uncommitted.items():
                _note(self._changes, game_id, change)
        self._uncommitted = {}

    def report_trouble(self, code: str) -> None:
        with self._lock:
            self._troubles.add(code)

    def _report_change(self, game_id: bytes, version: int, state: State, edited: int) -> None:
        change = Change(version, state, bool(edited))
        _note(self._uncommitted, game_id.decode(errors="replace"), change)


def _note(changes: dict[str, Change], game_id: str, change: Change) -> None:
    was_edited = game_id in changes and changes[game_id].edited
    changes[game_id] = change._replace(edited=change.edited or was_edited)
