"""The play screen, and what a link may do with its game besides entering."""

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.exchange.records import to_record
from companion.i18n import _
from companion.i18n.sentences import explain
from companion.store.games import new_game_id
from companion.web.access import may_change
from companion.web.context import from_script, now, saved_game, store
from companion.web.errors import ReadOnly
from companion.web.forms import Fields, read_names
from companion.web.play.panel import Panel
from companion.web.play.screen import Reason
from companion.web.play.showing import accept, page, refuse, render_panel, screen_of, update
from companion.web.responses import json_response
from companion.web.start.table import is_just_a_result, result_form_url

blueprint = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    screen = screen_of(saved_game())
    if "me" in request.args:
        return accept(screen)  # the host has kept the seat, which can now leave the address
    panel = Panel.asked_for(screen, request.args)
    if from_script():
        return json_response({"panel": render_panel(panel)} if panel else update(screen))
    return page(screen, panel)


@blueprint.get("/live")
def live(game_id: str) -> Response:
    """Polled each second. "No change" is a 200, since waitress hangs up after a 204 or 304."""
    saved = saved_game()
    unchanged = request.args.get("version") == str(saved.version)
    return json_response({} if unchanged else update(screen_of(saved)))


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
            screen_of(saved), Fields({**request.form, "panel": "names"}), Reason(explain(refusal))
        )
    # What this phone left as it was must not undo another phone's renaming.
    changed = {
        seat: name for seat, name in names.items() if name != request.form.get(f"was-{seat}")
    }
    return accept(screen_of(store().games.rename(game_id, changed)))


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    screen = screen_of(saved_game())
    game = screen.game
    if not screen.writable:
        raise ReadOnly
    if not game.finished:
        return refuse(screen, Fields(), Reason(_("Finish this game before you start the rematch.")))
    if is_just_a_result(game) and screen.visitor.household and not screen.saved.rematch:
        return _go_to(result_form_url(game))
    successor = Game.set_up(new_game_id(), now(), game.rules, game.players, game.options)
    screen = screen_of(store().games.rematch(game_id, successor))
    assert screen.rematch_url is not None
    return _go_to(screen.rematch_url)


def _go_to(address: str) -> ResponseReturnValue:
    return json_response({"go": address}) if from_script() else redirect(address, 303)
