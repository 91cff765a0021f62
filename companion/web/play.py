"""The play screen, and what a link may do with its game besides entering."""

from flask import Blueprint, Response, make_response, redirect, request, session
from flask.typing import ResponseReturnValue
from msgspec import to_builtins

from companion.exchange.records import to_record
from companion.games.game import Game
from companion.games.refusal import Refusal
from companion.i18n import _
from companion.i18n.sentences import explain
from companion.store.games import new_game_id
from companion.web.access import may_change
from companion.web.context import from_script, now, remember, saved_game, store
from companion.web.errors import ReadOnly
from companion.web.forms import Fields, read_names
from companion.web.panel import Panel
from companion.web.responses import json_response
from companion.web.screen import SEAT_COOKIE, Reason, Screen

blueprint = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    screen = Screen(saved_game())
    if "me" in request.args:
        return _choose_seat(screen, screen.seat(request.args["me"]))
    panel = Panel.asked_for(screen, request.args)
    if from_script():
        return json_response({"panel": panel.render()} if panel else screen.update())
    return page(screen, panel)


@blueprint.get("/live")
def live(game_id: str) -> Response:
    """Polled each second. "No change" is a 200, since waitress hangs up after a 204 or 304."""
    saved = saved_game()
    unchanged = request.args.get("version") == str(saved.version)
    return json_response({} if unchanged else Screen(saved).update())


@blueprint.get("/record.json")
def record(game_id: str) -> Response:
    return json_response(to_record(saved_game().game))


@blueprint.post("/players")
def rename(game_id: str) -> ResponseReturnValue:
    saved = saved_game()
    if not may_change(saved):
        raise ReadOnly
    try:
        names = read_names(request.form, len(saved.game.players))
    except Refusal as refusal:
        return refuse(
            Screen(saved), Fields({**request.form, "panel": "names"}), Reason(explain(refusal))
        )
    # What this phone left as it was must not undo another phone's renaming.
    changed = {
        seat: name for seat, name in names.items() if name != request.form.get(f"was-{seat}")
    }
    return accept(Screen(store().games.rename(game_id, changed)))


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    screen = Screen(saved_game())
    game = screen.game
    if not screen.writable:
        raise ReadOnly
    if not game.finished:
        return refuse(screen, Fields(), Reason(_("Finish this game before you start the rematch.")))
    successor = Game.set_up(new_game_id(), now(), game.rules, game.players, game.options)
    screen = Screen(store().games.rematch(game_id, successor))
    assert screen.rematch_url is not None
    if from_script():
        return json_response({"go": screen.rematch_url})
    return redirect(screen.rematch_url, 303)


def page(screen: Screen, panel: Panel | None = None, reason: Reason | None = None) -> str:
    repeat = screen.game.line(session.pop("repeat")) if "repeat" in session else None
    ready = [*(screen.pages.ready_panels(screen.game) if screen.writable else []), "menu"]
    return screen.render(
        "play/page.html",
        panel=panel,
        ready_panels=[Panel(screen, name, Fields()) for name in ready],
        reason=reason,
        repeat=repeat if repeat and not repeat.dropped else None,
        first_facts=to_builtins(screen.facts),
        seen=request.args.getlist("seen"),
    )


def accept(screen: Screen) -> ResponseReturnValue:
    return json_response(screen.update()) if from_script() else redirect(screen.url, 303)


def refuse(screen: Screen, fields: Fields, reason: Reason) -> ResponseReturnValue:
    """The form comes back filled in, with the reason; or the reason alone if it has no panel."""
    panel = Panel.asked_for(screen, fields, reason)
    if from_script():
        refusal = {**reason._asdict(), "panel": panel and panel.render()}
        # A refusal is part of play, but browsers would log an HTTP 422 as an error.
        return json_response({**screen.update(), **refusal, "status": 422})
    return page(screen, panel, None if panel else reason), 422


def _choose_seat(screen: Screen, seat: int | None) -> Response:
    screen.me = seat
    response = make_response(accept(screen))
    remember(response, SEAT_COOKIE, str(seat), path=screen.url)
    return response
