"""Who gets in. One guard stands before every view.

A route needs the household key, unless it is `@public` or has a `game_id`, which is its own key.
"""

import hmac
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, request, session
from flask_wtf.csrf import CSRFError, generate_csrf, validate_csrf
from wtforms import ValidationError

from companion.store.rows import Saved
from companion.web.context import hosting, now, remember, store
from companion.web.hosting import is_loopback

REQUEST_LIMIT = 64 * 1024
OPEN_AFTER_END = timedelta(days=1)
FORWARDING = ("Forwarded", "Via", "X-Forwarded-", "X-Real-Ip")

View = TypeVar("View", bound=Callable[..., Any])


def _mark(view: View, **marks: object) -> View:
    view.__dict__.update(marks)
    return view


def public(view: View) -> View:
    return _mark(view, access="public")


def household(view: View) -> View:
    """For a route with `game_id` whose link is not enough. It finds deleted games too."""
    return _mark(view, access="household")


def request_limit(size: int) -> Callable[[View], View]:
    return lambda view: _mark(view, request_limit=size)


def install(app: Flask) -> None:
    app.before_request(_guard)
    app.jinja_env.globals.update(csrf_token=csrf_token, is_household=is_household)


def _guard() -> None:
    if request.endpoint is None:
        return
    view = current_app.view_functions[request.endpoint]
    game_id = (request.view_args or {}).get("game_id")
    access = getattr(view, "access", "link" if game_id else "household")
    if access == "household" and not is_household():
        abort(403)
    if game_id:
        saved = store().games.load(game_id)
        g.saved = saved
        if saved is None or (saved.deleted and access != "household"):
            abort(404)
    if request.method == "POST":
        request.max_content_length = getattr(view, "request_limit", REQUEST_LIMIT)
        try:
            validate_csrf(request.form.get("csrf_token"))
        except (ValidationError, UnicodeError) as error:
            raise CSRFError from error


def csrf_token() -> str:
    if not session.permanent:
        session.permanent = True
    return str(generate_csrf())


def phone_tag() -> str:
    """Tells this browser from others, and gives nothing away."""
    return sha256(session.get("csrf_token", "").encode()).hexdigest()[:8]


def is_household() -> bool:
    cookie = request.cookies.get("companion_household", "")
    return is_this_computer() or hmac.compare_digest(cookie.encode(), _pass().encode())


def is_this_computer() -> bool:
    """A proxy on this computer is a loopback peer too, hence the other three conditions."""
    return (
        is_loopback(request.remote_addr)
        and not hosting().public_url
        and bool(request.headers.get("Host"))
        and is_loopback(urlsplit(request.host_url).hostname)
        and not any(name.startswith(FORWARDING) for name, _value in request.headers)
    )


def sign_in(response: Response) -> Response:
    remember(response, "companion_household", _pass())
    return response


def may_change(saved: Saved) -> bool:
    """A day after a game ends, its link alone only reads."""
    return saved.ended_at is None or now() - saved.ended_at < OPEN_AFTER_END or is_household()


def signature(text: str) -> str:
    return hmac.new(store().keys.secret.encode(), text.encode(), "sha256").hexdigest()


def _pass() -> str:
    """Depends on the key, so that a new key signs every phone out."""
    return signature(f"household {store().keys.household()}")
