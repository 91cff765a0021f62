"""What a view can reach during its request."""

from datetime import UTC, datetime, timedelta

from flask import current_app, g, request
from werkzeug import Response

from companion.store import Store
from companion.store.saved import Saved
from companion.web.host import Host
from companion.web.visitor import Visitor


def store() -> Store:
    opened: Store = current_app.extensions["store"]
    return opened


def host() -> Host:
    chosen: Host = current_app.extensions["host"]
    return chosen


def visitor() -> Visitor:
    known: Visitor = g.get("visitor") or g.setdefault("visitor", host().visitor())
    return known


def saved_game() -> Saved:
    """The game of a route with `game_id`, as `access` loaded it."""
    saved: Saved = g.saved
    return saved


def now() -> datetime:
    return datetime.now(UTC)


def from_script() -> bool:
    """The page's own script is asking, and wants JSON instead of a page."""
    return request.headers.get("X-Companion") == "script"


def set_lasting_cookie(response: Response, name: str, value: str, path: str | None = None) -> None:
    """It lasts as long as browsers allow."""
    response.set_cookie(
        name,
        value,
        max_age=timedelta(days=400),
        path=path or request.script_root or "/",
        secure=current_app.config["SESSION_COOKIE_SECURE"],
        httponly=True,
        samesite="Lax",
    )
