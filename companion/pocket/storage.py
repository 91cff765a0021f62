"""A phone's data folder and its notes: opening them, following changes, and mending damage."""

import sqlite3
import sys
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp

from flask import Flask, current_app
from msgspec import DecodeError, json

from companion.pocket.notes import Notes
from companion.store import Store, StoreError
from companion.store.database import DATABASE_FILE
from companion.store.errors import UNREADABLE
from companion.store.keys import SECRET_FILE
from companion.store.recovery.repair import Repair, repair
from companion.web.context import now


class Storage:
    folder: Path
    store: Store

    def __init__(self) -> None:
        self.notes = Notes()
        self.unopened = False
        """The database is too damaged to open. An empty store stands in, so that pages work."""
        self._app: Flask | None = None

    def open(self, folder: Path, notes: str) -> None:
        """Raises `StoreError`, but not for damage."""
        self.folder = folder
        noted: Collection[str] = ()
        self.notes = Notes(self.notes.secret, self.notes.cookies)  # open pages need these two
        with suppress(DecodeError):  # a first start, or the notes are lost
            self.notes, noted = json.decode(notes, type=Notes), json.decode(notes)
        self._open_store()
        # Where the notes do not tell, a game counts as in no backup.
        with suppress(StoreError):
            if "not_backed_up" not in noted:
                self.notes.not_backed_up = self.game_ids()
            if "deleted_not_backed_up" not in noted:
                deleted = self.store.history.deleted(sys.maxsize)
                self.notes.deleted_not_backed_up = {game.id for game in deleted}

    def serve(self, app: Flask) -> None:
        """From now on the app gets each store that is opened."""
        self._app = app
        self._use(app.extensions["store"])
        app.extensions["storage"] = self

    def close(self) -> None:
        if self._app:
            self.store.database.close()

    def catch_up(self, *, from_a_backup: bool = False) -> Notes:
        """Notes what has happened in the store. Games that come from a backup are in one."""
        watch = self.store.watch()
        for game_id, change in watch.changes().items():
            edited = change.edited and not from_a_backup
            self.notes.note_change(game_id, change._replace(edited=edited), now().timestamp())
        if self.unopened or "damaged" in watch.troubles():
            self.notes.damage_seen = True
        return self.notes

    def game_ids(self) -> set[str]:
        """Without deleted games."""
        return {game.id for game in self.store.history.games(None, None, 0, sys.maxsize)}

    def is_empty(self) -> bool:
        history = self.store.history
        with suppress(StoreError):
            return not (history.games(None, None, 0, 1) or history.deleted(1))
        return False

    def mend(self) -> Repair | None:
        """Rebuilds the database from the games that can be read. None if it was sound."""
        self.catch_up()
        self.close()
        try:
            outcome = repair(self.folder, now())
        finally:
            self._open_store()
        if outcome and outcome.kept_as:
            outcome.kept_as.unlink()  # it is only in memory
        notes, kept = self.notes, self.game_ids()
        notes.not_backed_up &= kept
        notes.last_played = {key: at for key, at in notes.last_played.items() if key in kept}
        notes.damage_seen = False
        return outcome

    def fails_on_a_sound_file(self) -> bool:
        """Then the fault is this release's, such as a wrong migration."""
        if not self.unopened:
            return False
        with suppress(*UNREADABLE), closing(sqlite3.connect(self.folder / DATABASE_FILE)) as file:
            return file.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        return False

    def _open_store(self) -> None:
        try:
            store, self.unopened = self._store_in(self.folder), False
        except StoreError as error:
            if error.code != "damaged":
                raise
            store, self.unopened = self._store_in(Path(mkdtemp())), True
        self._use(store)

    def _store_in(self, folder: Path) -> Store:
        (folder / SECRET_FILE).write_text(self.notes.secret, encoding="utf-8")
        return Store(folder, journal_mode="MEMORY")

    def _use(self, store: Store) -> None:
        self.store = store
        store.watch()
        if self._app:
            self._app.secret_key = store.keys.secret
            self._app.extensions["store"] = store


def storage() -> Storage:
    """That of the running request."""
    found: Storage = current_app.extensions["storage"]
    return found
