"""What the pages are told on a phone."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from flask import Flask, Response, render_template, request
from markupsafe import Markup

from companion.exchange.reading import FILE_LIMIT, FILE_LIMIT_MB
from companion.i18n import N_, _
from companion.pocket import views
from companion.pocket.storage import Storage
from companion.store import StoreError
from companion.web.host import Host, Slot

REMIND_AT_GAMES = 10
"""With persistent storage. Without it, one game is enough."""
STORE_ERROR = "companion.store_error"
"""In a WSGI environ: the browser could not store what this request did, for this reason."""
PERSISTENT = "companion.persistent"
"""In a WSGI environ: the browser has promised not to empty the storage by itself."""


class Pocket(Host):
    store_errors: ClassVar[Mapping[str, str]] = {
        **Host.store_errors,
        "full": N_("This phone's storage is full, so nothing was saved. Please free some space."),
        "unwritable": N_(
            "The browser would not store that, so nothing was saved. Please close the app and open"
            " it again."
        ),
        "damaged": N_(
            "Some of the stored games are damaged. The home page offers to mend the storage."
        ),
    }

    def __init__(self, static_version: str) -> None:
        self.static_version = static_version
        self.storage = Storage()

    def install(self, app: Flask) -> None:
        self.storage.serve(app)
        app.before_request(_report_store_error)
        app.register_blueprint(views.blueprint)

    def fill(self, slot: Slot, path: str = "") -> Markup:
        if slot == "invite":
            return Markup()
        notes, persistent = self.storage.catch_up(), request.environ.get(PERSISTENT, False)
        notes.damage_seen |= slot == "damaged"
        count = len(notes.not_backed_up)
        html = render_template(
            f"pocket/slots/{slot}.html",
            not_backed_up=count,
            persistent=persistent,
            remind=count >= (REMIND_AT_GAMES if persistent else 1),
            damaged=notes.damage_seen,
            empty=slot == "home" and self.storage.is_empty(),
            file_limit=FILE_LIMIT,
            file_limit_mb=FILE_LIMIT_MB,
        )
        return Markup(html)

    def why_no_game(self) -> str:
        if self.storage.is_empty():
            return _(
                "No games are stored here. The browser has emptied its storage, or you played"
                " somewhere else: in another browser, or in the home screen app."
            )
        return _(
            "This game is not stored here. It was erased, or played somewhere else, or the browser"
            " has emptied its storage since."
        )

    def backup_made(self, response: Response, left_out: Collection[str]) -> None:
        response.headers["X-Backup-Id"] = self.storage.catch_up().note_backup_made(left_out)

    def backup_restored(self) -> None:
        self.storage.catch_up(from_a_backup=True)


def _report_store_error() -> None:
    if code := request.environ.get(STORE_ERROR):
        raise StoreError(code)
