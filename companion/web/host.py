"""What the pages are told about the place where they run. They ask nobody else."""

from collections.abc import Collection, Mapping
from typing import ClassVar, Literal

from flask import Flask, Response
from markupsafe import Markup

from companion.i18n import N_, _
from companion.web.visitor import Visitor

Slot = Literal["head", "home", "result", "backup_state", "backups", "invite", "damaged", "no_game"]
"""Where a host may add HTML. The last two are on error pages."""


class Host:
    """One household on one device. A host that can do more overrides what differs."""

    shared: ClassVar[bool] = False
    """Other phones can join over a network: there is Invite, "I am", and a connection to lose."""
    store_errors: ClassVar[Mapping[str, str]] = {
        "busy": N_("The database is locked just now, so nothing was saved."),
        "full": N_("The server's disk is full, so nothing was saved. Please free some space."),
        "unwritable": N_(
            "The server cannot write to its disk, so nothing was saved. It may be full."
        ),
        "damaged": N_(
            "The database is damaged. "
            "On the computer, stop the app, run “companion repair”, and start it again."
        ),
        "moved": N_(
            "The database file has been moved or deleted, so nothing was saved. "
            "On the computer, stop the app, run “companion repair”, and start it again."
        ),
    }
    public_url: str | None = None
    """The app's address as browsers see it, if a proxy changes that."""
    static_version = "0"
    """The host serves the files of `assets` below /static/<this>/."""

    def install(self, app: Flask) -> None:
        """Adds routes and hooks. The hooks run after the language is chosen, before the checks."""

    def visitor(self) -> Visitor:
        return Visitor()

    def fill(self, slot: Slot, path: str = "") -> Markup:
        """For "invite", `path` is the game's."""
        return Markup()

    def why_no_game(self) -> str:
        """For a link to a game that the store does not have."""
        return _("Check the link: a part of it may be missing.")

    def backup_made(self, response: Response, left_out: Collection[str]) -> None:
        """`response` holds every game that is not deleted, except the damaged ones `left_out`."""

    def backup_restored(self) -> None:
        """The store's latest changes are the games of a file."""
