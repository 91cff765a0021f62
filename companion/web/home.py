"""The home page, signing in, and setting up a game."""

import hmac
from datetime import timedelta

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from wtforms import Form

from companion.games import GAMES
from companion.games.game import Game
from companion.games.refusal import Refusal
from companion.i18n import N_, _, listed, ngettext
from companion.i18n.sentences import explain
from companion.store.keys import plain_key, spaced_key
from companion.web import access
from companion.web.access import public
from companion.web.context import now, store
from companion.web.errors import error_page
from companion.web.forms import Fields, Malformed, number, one_of, read, read_names
from companion.web.game_ids import form_game_id
from companion.web.guesses import Guesses
from companion.web.invite import invitations
from companion.web.responses import json_response
from companion.web.screen import PAGES, Screen

blueprint = Blueprint("home", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(guesses=Guesses()))

UNFINISHED_SHOWN = 3
RECENT_NAMES = 8
EVENING = timedelta(hours=5)


class NewGameForm(Form):
    game = one_of(N_("Game"), GAMES)
    count = number(N_("Number of players"))


@blueprint.get("/")
@public
def index() -> ResponseReturnValue:
    """Public only so that the key in the QR code can be looked at."""
    if "key" in request.args:
        return _try_key(request.args["key"])
    if not access.is_household():
        abort(403)
    key = store().keys.household() if access.is_this_computer() else None
    page = render_template(
        "home.html",
        unfinished=[Screen(saved) for saved in store().games.unfinished(UNFINISHED_SHOWN)],
        key=key and spaced_key(key),
        invitations=invitations(url_for(".index", key=key)) if key else [],
    )
    return access.sign_in(make_response(page)) if not key else page


@blueprint.post("/key")
@public
def key() -> ResponseReturnValue:
    return _try_key(request.form.get("key", ""))


@blueprint.get("/new/<kind>")
def set_up(kind: str) -> str:
    if kind not in GAMES:
        abort(404)
    return _set_up_page(kind, Fields())


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    try:
        game = _read_game(request.form)
    except (Malformed, Refusal) as problem:
        message = explain(problem) if isinstance(problem, Refusal) else str(problem)
        if request.form.get("game") not in GAMES:
            return error_page(422, _("That did not work"), message)
        return _set_up_page(request.form["game"], request.form, message), 422
    store().games.start(game)
    return redirect(url_for("play.show", game_id=game.id), 303)


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    icons = [
        {
            "src": url_for("static", filename=f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    look = {"display": "standalone", "background_color": "#101533", "theme_color": "#101533"}
    names = {"name": "Score Companion", "short_name": "Companion"}
    response = json_response({**names, **look, "start_url": url_for(".index"), "icons": icons})
    response.mimetype = "application/manifest+json"
    return response


def _read_game(fields: Fields) -> Game:
    chosen = read(NewGameForm(fields))
    rules, count = GAMES[chosen["game"]], chosen["count"]
    rules.check_seats(count)
    names = read_names(fields, rules.seats[-1])
    if extra := [name for seat, name in names.items() if name and seat >= count]:
        raise Malformed(
            _("With {count} players, there is no seat for {name}.", count=count, name=listed(extra))
        )
    options = PAGES[rules.name].read_options(fields, count)
    players = [names.get(seat, "") for seat in range(count)]
    return Game.set_up(form_game_id(fields), now(), rules, players, options)


def _set_up_page(kind: str, values: Fields, message: str | None = None) -> str:
    # Back from a game leads here, so the game is offered.
    latest = store().games.unfinished(1)
    playing = [
        s for s in latest if s.game.rules.name == kind and now() - s.game.started_at < EVENING
    ]
    return render_template(
        f"{kind}/set_up.html",
        unfinished=[Screen(saved) for saved in playing],
        rules=GAMES[kind],
        values=values,
        message=message,
        recent_names=store().games.recent_names(RECENT_NAMES),
        **PAGES[kind].terms,
    )


def _try_key(typed: str) -> ResponseReturnValue:
    """The redirect takes the key out of the address bar."""
    onward = redirect(url_for(".index", lang=request.args.get("lang")), 303)
    guesses: Guesses = current_app.extensions["guesses"]
    peer = request.remote_addr or ""
    if wait := guesses.admit(peer):
        message = ngettext(
            "Too many wrong keys. Please wait {n} second.",
            "Too many wrong keys. Please wait {n} seconds.",
            wait,
        )
        return (
            render_template("key.html", typed=typed, message=message),
            429,
            {"Retry-After": str(wait)},
        )
    if hmac.compare_digest(plain_key(typed).encode(), store().keys.household().encode()):
        guesses.forgive(peer)
        return access.sign_in(make_response(onward))
    if access.is_household():
        return onward
    message = _("That is not the household key. It may have been replaced.")
    return render_template("key.html", typed=typed, message=message), 403
