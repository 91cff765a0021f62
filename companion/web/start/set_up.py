"""Setting up a game."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.engine import GAMES
from companion.engine.refusal import Refusal
from companion.i18n import _
from companion.web.context import now, set_lasting_cookie, store
from companion.web.errors import error_page
from companion.web.forms import Fields, Malformed
from companion.web.play.game_pages import PAGES
from companion.web.play.showing import screen_of
from companion.web.reference.first_game import set_up_fields
from companion.web.start.game_ids import id_for_set_up
from companion.web.start.table import read_set_up, result_form_url, why_refused

blueprint = Blueprint("set_up", __name__)

KEEP_COOKIE = "companion_keep_"
RECENT_NAMES = 8
OFFER_TO_CARRY_ON = timedelta(hours=5)
"""For so long after its start, an unfinished game is shown above the form."""


@blueprint.get("/new/<kind>")
def form(kind: str) -> str:
    """The query fills the form in."""
    if kind not in GAMES:
        abort(404)
    return _set_up_page(kind, request.args)


@blueprint.post("/new/<kind>")
def leave_for_first_game(kind: str) -> ResponseReturnValue:
    """Takes the set-up along, for the way back."""
    if kind not in GAMES:
        abort(404)
    fields, seats = request.form, GAMES[kind].seats
    named = [seat + 1 for seat in range(seats[-1]) if fields.get(f"players-{seat}", "").strip()]
    chosen: dict[str, Any] = set_up_fields(kind, fields) | PAGES[kind].table_options(fields)
    address = url_for(
        "first_game.index",
        game=kind,
        players=named[-1] if named and named[-1] in seats else None,
        **chosen,
    )
    return _remembering(kind, redirect(address, 303))


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    try:
        game = read_set_up(request.form, id_for_set_up(request.form), now())
    except (Malformed, Refusal) as problem:
        message = why_refused(problem, request.form)
        if request.form.get("game") not in GAMES:
            return error_page(422, _("That did not work"), message)
        return _set_up_page(request.form["game"], request.form, message), 422
    if request.form.get("keep") == "result":
        address = result_form_url(game)
    else:
        store().games.start(game)
        address = url_for("play.show", game_id=game.id)
    return _remembering(game.rules.name, redirect(address, 303))


def _remembering(kind: str, response: Response) -> Response:
    """The next set-up of this game in this browser offers to keep as much."""
    if (keep := request.form.get("keep", "")) in PAGES[kind].ways_to_keep:
        set_lasting_cookie(response, KEEP_COOKIE + kind, keep)
    return response


def _set_up_page(kind: str, values: Fields, message: str | None = None) -> str:
    # Back from a game leads here, so offer to carry on with it.
    playing = [
        saved
        for saved in store().games.unfinished(1)
        if saved.game.rules.name == kind and now() - saved.game.started_at < OFFER_TO_CARRY_ON
    ]
    ways, keep = (
        PAGES[kind].ways_to_keep,
        values.get("keep", request.cookies.get(KEEP_COOKIE + kind)),
    )
    return render_template(
        [f"{kind}/set_up.html", "set_up.html"],
        unfinished=[screen_of(saved) for saved in playing],
        rules=GAMES[kind],
        values=values,
        message=message,
        ways_to_keep=ways,
        keep=keep if keep in ways else ways[0],
        recent_names=store().games.recent_names(RECENT_NAMES),
        **PAGES[kind].terms,
    )
