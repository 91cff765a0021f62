"""Who gets in: one guard before every view, and the household key that opens it.

No address is trusted, because a proxy or a tunnel looks exactly like a browser on this computer.
"""

import hmac
from hashlib import sha256

from flask import (
    Flask,
    Response,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from companion.i18n import _, ngettext
from companion.server.guesses import Guesses
from companion.store.keys import plain_key
from companion.web.access import for_household_only, public
from companion.web.context import set_lasting_cookie, store
from companion.web.visitor import Visitor

HOUSEHOLD_COOKIE, SEAT_COOKIE = "companion_household", "companion_seat"


def install(app: Flask) -> None:
    app.extensions.update(guesses=Guesses())
    app.add_url_rule("/key", "key", _key_form, methods=["POST"])
    app.before_request(_guard)
    app.after_request(_keep_cookies)


def visitor() -> Visitor:
    seat = request.args.get("me", request.cookies.get(SEAT_COOKIE, ""))
    sender = sha256(session.get("csrf_token", "").encode()).hexdigest()[:8]
    return Visitor(_is_household(), int(seat) if seat in list("0123456789") else None, sender)


def _guard() -> ResponseReturnValue | None:
    if request.endpoint == "home.index" and "key" in request.args:
        return _try_key(request.args["key"])
    if for_household_only() and not _is_household():
        return render_template("server/key.html"), 403
    return None


def _keep_cookies(response: Response) -> Response:
    """The home page renews the sign-in, and a game's `?me=` keeps the seat chosen in it."""
    if request.endpoint == "home.index" and response.status_code == 200:
        return _sign_in(response)
    if request.endpoint == "play.show" and "me" in request.args and response.status_code < 400:
        game = request.script_root + request.path
        set_lasting_cookie(response, SEAT_COOKIE, str(visitor().seat), game)
    return response


def _is_household() -> bool:
    cookie = request.cookies.get(HOUSEHOLD_COOKIE, "")
    return hmac.compare_digest(cookie.encode(), _signed_key().encode())


def _signed_key() -> str:
    """Depends on the key, so that a new key signs every phone out."""
    return store().keys.sign(f"household {store().keys.household()}")


def _sign_in(response: Response) -> Response:
    set_lasting_cookie(response, HOUSEHOLD_COOKIE, _signed_key())
    return response


@public
def _key_form() -> ResponseReturnValue:
    return _try_key(request.form.get("key", ""))


def _try_key(typed: str) -> ResponseReturnValue:
    """The redirect takes the key out of the address bar."""
    onward = redirect(url_for("home.index", lang=request.args.get("lang")), 303)
    guesses: Guesses = current_app.extensions["guesses"]
    peer = request.remote_addr or ""
    if wait := guesses.admit(peer):
        message = ngettext(
            "Too many wrong keys. Please wait {n} second.",
            "Too many wrong keys. Please wait {n} seconds.",
            wait,
        )
        return (
            render_template("server/key.html", typed=typed, message=message),
            429,
            {"Retry-After": str(wait)},
        )
    if hmac.compare_digest(plain_key(typed).encode(), store().keys.household().encode()):
        guesses.forgive(peer)
        return _sign_in(make_response(onward))
    if _is_household():
        return onward
    message = _("That is not the household key. It may have been replaced.")
    return render_template("server/key.html", typed=typed, message=message), 403
