"""What a phone stores beside its database. Other releases must read it, so only add to it."""

import secrets
from collections.abc import Collection

from msgspec import Struct, field

from companion.store.watch import Change


class Notes(Struct):
    secret: str = field(default_factory=secrets.token_hex)
    """What a server keeps in its data folder."""
    cookies: dict[str, str] = {}
    """A service worker can neither see nor set the browser's own."""
    not_backed_up: set[str] = set()
    """The ids of the games that have changed since the last backup, without deleted ones."""
    deleted_not_backed_up: set[str] = set()
    """These count again if they are brought back."""
    last_played: dict[str, float] = {}
    """When each unfinished game last changed, in Unix seconds. An update waits for these."""
    backup_id: str = ""
    """Names the newest backup file. It counts once the page has handed it over."""
    in_that_backup: set[str] = set()
    """Those of `not_backed_up` which that file has as they are now."""
    damage_seen: bool = False
    """Until the storage is mended."""

    def note_change(self, game_id: str, change: Change, seconds: float) -> None:
        unsaved = game_id in self.not_backed_up or game_id in self.deleted_not_backed_up
        self.not_backed_up.discard(game_id)
        self.deleted_not_backed_up.discard(game_id)
        if change.edited or change.state == "erased":
            self.in_that_backup.discard(game_id)
        if (unsaved or change.edited) and change.state != "erased":
            deleted = change.state == "deleted"
            (self.deleted_not_backed_up if deleted else self.not_backed_up).add(game_id)
        if change.state != "playing":
            self.last_played.pop(game_id, None)
        elif change.edited:
            self.last_played[game_id] = seconds

    def note_backup_made(self, left_out: Collection[str]) -> str:
        """Returns the id for `note_backup_saved`."""
        self.backup_id = secrets.token_hex(8)
        self.in_that_backup = self.not_backed_up.difference(left_out)
        return self.backup_id

    def note_backup_saved(self, backup_id: str) -> None:
        if backup_id == self.backup_id:
            self.not_backed_up -= self.in_that_backup
            self.deleted_not_backed_up -= self.in_that_backup
            self.in_that_backup = set()
