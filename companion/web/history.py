"""Past games: the list, deleting and its undo, and what a result says about its game."""

from datetime import UTC, datetime
from typing import Any

from babel.dates import format_date, format_time
from flask import Blueprint, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.exchange.bgstats import bgstats_link
from companion.games import GAMES
from companion.games.names import player_key
from companion.i18n import language
from companion.i18n.sentences import names_of
from companion.web.access import household
from companion.web.chart import chart_of
from companion.web.context import store

blueprint = Blueprint("history", __name__)

PAGE_SIZE = 20
LAST_PAGE = 10**6
PLAYERS_OFFERED = 100
DELETED_OFFERED = 20


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        when=when,
        names_of=names_of,
        records_broken_by=lambda saved: store().statistics.broken_by(saved),
        chart_of=chart_of,
        bgstats_link=bgstats_link,
    )


@blueprint.get("/history")
def index() -> str:
    place, page = _place(), page_number()
    found = store().history.games(
        place["game"], place["player"], (page - 1) * PAGE_SIZE, PAGE_SIZE + 1
    )
    players = store().players.regulars(PLAYERS_OFFERED)
    chosen = place["player"] and store().players.name(place["player"])
    if place["player"]:
        players.setdefault(place["player"], chosen or place["player"])
    deleted = store().history.deleted(DELETED_OFFERED)
    return render_template(
        "history/index.html",
        place=place,
        page=page,
        found=found[:PAGE_SIZE],
        more=len(found) > PAGE_SIZE,
        players=players,
        chosen=chosen,
        deleted=deleted,
        just_deleted=next((g for g in deleted if g.id == request.args.get("deleted")), None),
    )


@blueprint.post("/games/<game_id>/delete")
@household
def delete(game_id: str) -> ResponseReturnValue:
    store().history.delete(game_id)
    return redirect(url_for(".index", **_place(), deleted=game_id), 303)


@blueprint.post("/games/<game_id>/undelete")
@household
def undelete(game_id: str) -> ResponseReturnValue:
    store().history.bring_back(game_id)
    return redirect(url_for(".index", **_place()), 303)


def page_number() -> int:
    """Counted from 1; nonsense is the first page."""
    return min(max(request.args.get("page", 1, type=int), 1), LAST_PAGE)


def when(moment: datetime, *, clock: bool = True) -> Markup:
    """In UTC, and saying so, until dates.js puts it into the phone's time zone."""
    moment, locale = moment.astimezone(UTC), language.get()
    text = format_date(moment, locale=locale)
    if clock:
        text += f", {format_time(moment, 'short', locale=locale)} UTC"
    tag = Markup('<time datetime="{}" data-show="{}">{}</time>')
    return tag.format(f"{moment:%Y-%m-%dT%H:%M:%SZ}", "clock" if clock else "day", text)


def _place() -> dict[str, Any]:
    """The filters and the page, which outlast a deletion."""
    kind, page = request.args.get("game"), page_number()
    return {
        "game": kind if kind in GAMES else None,
        "player": player_key(request.args.get("player", "")) or None,
        "page": page if page > 1 else None,
    }
