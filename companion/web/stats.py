"""Figures for each player, the household's records, and renaming a player in every game."""

from babel.numbers import format_decimal, format_percent
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.games import GAMES
from companion.games.names import player_key, tidy_name
from companion.games.refusal import Refusal
from companion.i18n import _, language
from companion.i18n.sentences import explain
from companion.store.players import NameTaken, SharedGame
from companion.web.context import store
from companion.web.errors import error_page
from companion.web.history import PLAYERS_OFFERED, page_number

blueprint = Blueprint("stats", __name__, url_prefix="/stats")

PAGE_SIZE = 30


@blueprint.get("")
def index() -> str:
    statistics, page, locale = store().statistics, page_number(), language.get()
    skip = (page - 1) * PAGE_SIZE
    figures = {kind: statistics.figures(kind, skip, PAGE_SIZE + 1) for kind in GAMES}
    return render_template(
        "history/stats.html",
        figures={kind: rows[:PAGE_SIZE] for kind, rows in figures.items() if rows},
        records={kind: statistics.records(kind) for kind in GAMES},
        page=page,
        more=any(len(rows) > PAGE_SIZE for rows in figures.values()),
        renamed=store().players.name(request.args.get("renamed", "")),
        percent=lambda share: format_percent(share, locale=locale),
        decimal=lambda number: format_decimal(number, "0.0", locale=locale),
    )


@blueprint.route("/player", methods=["GET", "POST"])
def player() -> ResponseReturnValue:
    key = player_key(request.args.get("player", ""))
    name = store().players.name(key)
    typed = tidy_name(request.form.get("name", ""))
    if name is None:
        if request.method == "POST" and store().players.name(player_key(typed)):
            return _renamed(typed)  # a double tap, whose first half has done the work
        message = _("Nobody has this name. It may have been changed.")
        return error_page(404, _("Nothing here"), message)
    if request.method != "POST":
        return _player_page(key, name, name)
    if not typed:
        return _player_page(key, name, typed, message=_("Please enter a name.")), 422
    try:
        store().players.rename(key, typed, merge=request.form.get("merge") == "true")
    except Refusal as refusal:
        return _player_page(key, name, typed, message=explain(refusal)), 422
    except SharedGame as shared:
        return _player_page(key, name, typed, shared=shared.game), 422
    except NameTaken:
        return _player_page(key, name, typed, heir=store().players.name(player_key(typed)))
    return _renamed(typed)


def _renamed(name: str) -> ResponseReturnValue:
    return redirect(url_for(".index", renamed=player_key(name)), 303)


def _player_page(key: str, name: str, typed: str, **answer: object) -> str:
    others = store().players.regulars(PLAYERS_OFFERED)
    others.pop(key, None)
    return render_template(
        "history/player.html", key=key, name=name, typed=typed, others=others.values(), **answer
    )
