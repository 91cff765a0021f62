"""Tallying Luminos sheets that were filled in on paper: how many, the sheets, the result.

Until it is saved, a tally lives in the page's address. So a reload, Back or a change of language
keeps what was typed, and with it the field `id`, by which a tally that was saved is known again.
"""

import re
from hashlib import sha256

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.luminos.paper_sheets import RULES, BadSheet, read_game, read_seats
from companion.store.saved import Saved
from companion.web.access import public
from companion.web.context import now
from companion.web.forms import Fields, Malformed
from companion.web.play.game_pages import PAGES
from companion.web.play.showing import render, screen_of
from companion.web.start.game_ids import id_for_tally
from companion.web.start.typed_in import add_or_replace, read_played_at, saved_as

blueprint = Blueprint("tally", __name__, url_prefix="/tally")

SHEET_FIELD = re.compile(r"players-(\d)|p(\d)-\w+")
"""A name, column or marker. One of the two groups is the seat."""


@blueprint.get("")
@public
def index() -> ResponseReturnValue:
    fields = request.args
    if read_seats(fields) is None or "tally" not in fields:
        return _form(fields)
    try:
        return _result(fields)
    except BadSheet as problem:
        return _form(fields, problem), 422


@blueprint.post("")
def save() -> ResponseReturnValue:
    fields = request.form
    if read_seats(fields) is None:
        return _form(fields), 422
    try:
        return _save(fields)
    except BadSheet as problem:
        return _form(fields, problem), 422


def _save(fields: Fields) -> ResponseReturnValue:
    try:
        played_at = read_played_at(fields)
    except Malformed as problem:
        return _result(fields, str(problem)), 422
    game = read_game(fields, id_for_tally(fields.get("id")), played_at)
    add_or_replace(game)
    return redirect(url_for("play.show", game_id=game.id), 303)


def _sheet_fields(fields: Fields, first_seat: int = 0) -> list[tuple[str, str]]:
    return [
        (name, value)
        for name, value in fields.items(multi=True)
        if (found := SHEET_FIELD.fullmatch(name)) and int(found[1] or found[2]) >= first_seat
    ]


def _form(fields: Fields, problem: BadSheet | None = None) -> str:
    """Sheets beyond the number of players go along unseen, in case that number changes again."""
    seats = None if "change_count" in fields else read_seats(fields)
    return render_template(
        "luminos/tally/sheets.html" if seats else "luminos/tally/count.html",
        seats=seats,
        values=fields,
        unseen=_sheet_fields(fields, first_seat=seats or 0),
        problem=problem,
        **PAGES[RULES.name].terms,
    )


def _result(fields: Fields, message: str | None = None) -> str:
    screen = screen_of(Saved(read_game(fields, "unsaved", now()), number=0))
    sheets = [("count", fields["count"]), *_sheet_fields(fields)]
    # An address without an id gets the same one each time, so that it too is saved only once.
    form_id = fields.get("id") or sha256(ascii(sheets).encode()).hexdigest()[:16]
    earlier = saved_as(form_id)
    return render(
        "luminos/tally/result.html",
        screen,
        sheets=sheets,
        form_id=form_id,
        earlier=earlier,
        played=fields.get("played"),
        now=now(),
        message=message,
    )
