"""Keeping just the result: each player's score, and the day.

Nothing is stored until it is saved. Till then it lives in the page's address.
"""

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.engine.game import Game
from companion.engine.log import Entered
from companion.engine.refusal import Refusal
from companion.i18n import _
from companion.i18n.seats import seat_names
from companion.web.context import now
from companion.web.errors import error_page
from companion.web.forms import Fields, Malformed
from companion.web.play.game_pages import PAGES
from companion.web.start.game_ids import id_for_tally
from companion.web.start.table import (
    RESULT_LINE,
    read_set_up,
    result_form_url,
    table_fields,
    why_refused,
)
from companion.web.start.typed_in import add_or_replace, read_played_at, saved_as

blueprint = Blueprint("just_the_result", __name__)


@blueprint.route("/result", methods=["GET", "POST"])
def form() -> ResponseReturnValue:
    fields = request.form if request.method == "POST" else request.args
    try:
        game = read_set_up(fields, "unsaved", now())
    except (Malformed, Refusal) as problem:
        return error_page(422, _("That did not work"), why_refused(problem, fields))
    if request.method != "POST":
        return _form(game, fields)
    try:
        return _save(fields)
    except (Malformed, Refusal) as problem:
        return _form(game, fields, why_refused(problem, fields)), 422


def _save(fields: Fields) -> ResponseReturnValue:
    game = read_set_up(fields, id_for_tally(fields.get("id")), read_played_at(fields))
    events = PAGES[game.rules.name].read_result(game, fields)
    lines = (
        Entered(id=f"{RESULT_LINE}{n}", at=game.started_at, event=event)
        for n, event in enumerate(events)
    )
    add_or_replace(game.with_lines(*lines))
    session["typed_in"] = game.id, fields.get("played", ""), now()
    return redirect(url_for("play.show", game_id=game.id), 303)


def _form(game: Game, values: Fields, message: str | None = None) -> str:
    pages = PAGES[game.rules.name]
    if "result" not in pages.ways_to_keep:
        abort(404)
    return render_template(
        "just_the_result.html",
        game=game,
        pages=pages,
        seats=seat_names(game.players),
        table=table_fields(game),
        values=values,
        message=message,
        earlier=saved_as(values.get("id")),
        another=result_form_url(game),
        now=now(),
        **pages.terms,
    )
