"""Past games: the list, deleting and its undo, and erasing."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from companion.engine import GAMES
from companion.engine.names import isolated, player_key
from companion.i18n import _
from companion.i18n.sentences import names_of
from companion.store import StoreError
from companion.store.history.games import GameSummary
from companion.web.context import store
from companion.web.errors import error_page
from companion.web.history import dates
from companion.web.play.game_pages import PAGES
from companion.web.result import sharing
from companion.web.result.evening import gap_after

blueprint = Blueprint("history", __name__)

PAGE_SIZE = 20
LAST_PAGE = 10**6
PLAYERS_OFFERED = 100
DELETED_OFFERED = 20


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        when=dates.when,
        names_of=names_of,
        isolated=isolated,
        gap_after=gap_after,
        result_text=sharing.result_text,
    )


@blueprint.get("/history")
def index() -> str:
    filters, page = _filters(), page_number()
    found = store().history.games(
        filters["game"], filters["player"], (page - 1) * PAGE_SIZE, PAGE_SIZE + 1
    )
    players = store().players.regulars(PLAYERS_OFFERED)
    chosen = filters["player"] and store().players.name(filters["player"])
    if filters["player"]:
        players.setdefault(filters["player"], chosen or filters["player"])
    if (chosen or not filters["player"]) and session.get("history_filters") != filters:
        session["history_filters"] = filters
    deleted = store().history.deleted(DELETED_OFFERED)
    return render_template(
        "history/index.html",
        filters=filters,
        page=page,
        found=[_with_standing(game) for game in found[:PAGE_SIZE]],
        more=len(found) > PAGE_SIZE,
        players=players,
        chosen=chosen,
        deleted=deleted,
        just_deleted=next((g for g in deleted if g.id == request.args.get("deleted")), None),
    )


# These three have no `game_id`, which would load the game first: a damaged one can be deleted too.
@blueprint.post("/games/<stored_id>/delete")
def delete(stored_id: str) -> ResponseReturnValue:
    if not store().history.has(stored_id):
        abort(404)
    store().history.delete(stored_id)
    return redirect(url_for(".index", deleted=stored_id, **_last_filters(stored_id)), 303)


@blueprint.post("/games/<stored_id>/undelete")
def undelete(stored_id: str) -> ResponseReturnValue:
    if not store().history.has(stored_id):
        abort(404)
    store().history.bring_back(stored_id)
    return redirect(url_for(".index", **_filters()), 303)


@blueprint.route("/games/<stored_id>/erase", methods=["GET", "POST"])
def erase(stored_id: str) -> ResponseReturnValue:
    """Asks first. Back, after the game is gone, leads on to the list."""
    if request.method != "POST":
        if game := store().history.find_deleted(stored_id):
            return render_template("history/erase.html", game=game, filters=_filters())
        return redirect(url_for(".index", **_filters()), 303)
    store().history.erase(stored_id)
    if store().history.has(stored_id):
        message = _("This game is back in the history. To erase it, delete it again first.")
        return error_page(422, _("Not erased"), message)
    return redirect(url_for(".index", erased=1, show="deleted", **_filters()), 303)


def page_number() -> int:
    """Counted from 1; nonsense is the first page."""
    return min(max(request.args.get("page", 1, type=int), 1), LAST_PAGE)


def _filters() -> dict[str, Any]:
    """The filters and the page, which outlast deleting a game, bringing it back and erasing it."""
    kind, page = request.args.get("game"), page_number()
    return {
        "game": kind if kind in GAMES else None,
        "player": player_key(request.args.get("player", "")) or None,
        "page": page if page > 1 else None,
    }


def _last_filters(deleted_id: str) -> dict[str, Any]:
    """Delete is on the game's page. It leads back to the list last seen, if that had the game."""
    filters: dict[str, Any] = session.get("history_filters", {})
    game = store().history.find_deleted(deleted_id)
    if game is None or filters.get("game") not in (None, game.kind):
        return {}
    return filters if filters.get("player") in (None, *map(player_key, game.players)) else {}


def _with_standing(summary: GameSummary) -> GameSummary:
    """An unfinished game is replayed for its scores. Storing them would slow down each entry."""
    with suppress(StoreError):  # a damaged game is listed without
        saved = None if summary.finished else store().games.load(summary.id)
        if saved and saved.game.entries:
            game, seats = saved.game, list(summary.seats)
            for seat in PAGES[game.rules.name].seats_in_view(game):
                seats[seat] = seats[seat]._replace(score=game.result.players[seat].score)
            return summary._replace(seats=seats)
    return summary
