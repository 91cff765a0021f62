"""What a view can reach during its request."""

from datetime import UTC, datetime, timedelta

from flask import Response, current_app, g, request

from companion.store import Store
from companion.store.rows import Saved
from companion.web.hosting import Hosting


def store() -> Store:
    opened: Store = current_app.extensions["store"]
    return opened


def hosting() -> Hosting:
    chosen: Hosting = current_app.extensions["hosting"]
    return chosen


def saved_game() -> Saved:
    """The game of a route with `game_id`, as the guard loaded it."""
    saved: Saved = g.saved
    return saved


def now() -> datetime:
    return datetime.now(UTC)


def from_script() -> bool:
    """The page's own script is asking, and wants JSON instead of a page."""
    return request.headers.get("X-Companion") == "script"


def remember(response: Response, name: str, value: str, path: str | None = None) -> None:
    """Sets a cookie that lasts as long as browsers allow."""
    response.set_cookie(
        name,
        value,
        max_age=timedelta(days=400),
        path=path or hosting().prefix or "/",
        secure=hosting().secure,
        httponly=True,
        samesite="Lax",
    )
