"""Renaming a player in their past games, merging two players, and the undo of both.

Each step that is accepted redirects, so that Back never has to send a form again.
"""

from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.engine.names import player_key, tidy_name
from companion.engine.refusal import Refusal
from companion.i18n import _
from companion.i18n.sentences import explain
from companion.store.history.players import NameTaken, Renaming, SharedGame
from companion.web.context import store
from companion.web.errors import error_page
from companion.web.history.games import PLAYERS_OFFERED

blueprint = Blueprint("renaming", __name__)


class News(NamedTuple):
    """What a player's page says straight after a renaming."""

    renaming: Renaming
    games_left: int


def asked_player() -> tuple[str, str]:
    """The key and name of `?player=`. An old name leads on to the page of the new one."""
    players, key = store().players, player_key(request.args.get("player", ""))
    name = players.name(key)
    if name is None:
        if new_key := players.renamed_to(key):
            abort(redirect(url_for("players.show", player=new_key, was=key), 303))
        message = _("Nobody has this name. It may have been changed.")
        abort(error_page(404, _("Nothing here"), message))
    return key, name


def news(key: str, name: str) -> News | None:
    if was := player_key(request.args.get("was", "")):
        for renaming in store().players.renamings(key):
            if player_key(renaming.old_name) == was:
                return News(renaming, store().players.games_not_renamed(was, name))
    return None


@blueprint.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    key, name = asked_player()
    if request.method != "POST":
        return _form(key, name, name)
    typed = tidy_name(request.form.get("name", ""))
    if not typed:
        return _form(key, name, typed, message=_("Please enter a name.")), 422
    try:
        store().players.rename(key, typed, merge=request.form.get("merge") == "true")
    except Refusal as refusal:
        return _form(key, name, typed, message=explain(refusal)), 422
    except SharedGame as shared:
        return _form(key, name, typed, shared=shared.game), 422
    except NameTaken:
        return redirect(url_for(".merge", player=key, into=player_key(typed)), 303)
    return redirect(url_for("players.show", player=player_key(typed), was=key), 303)


@blueprint.get("/merge")
def merge() -> ResponseReturnValue:
    key, name = asked_player()
    other_key = player_key(request.args.get("into", ""))
    other = store().players.name(other_key)
    if other is None or other_key == key:
        return redirect(url_for(".rename", player=key), 303)
    latest = [store().history.games(None, each, 0, 1) for each in (key, other_key)]
    return render_template("history/merge.html", key=key, name=name, other=other, latest=latest)


@blueprint.post("/undo-renaming")
def undo() -> ResponseReturnValue:
    key, number = player_key(request.args.get("player", "")), request.form.get("renaming")
    for renaming in store().players.renamings(key):
        if str(renaming.number) == number:
            store().players.undo(key, renaming.number)
    was = player_key(request.form.get("was", ""))
    if store().players.name(was):
        return redirect(url_for("players.show", player=was, restored=1), 303)
    return redirect(url_for("stats.index"), 303)


def _form(key: str, name: str, typed: str, **refused: object) -> str:
    others = store().players.regulars(PLAYERS_OFFERED)
    others.pop(key, None)
    return render_template(
        "history/rename.html",
        key=key,
        name=name,
        typed=typed,
        others=others.values(),
        renamings=store().players.renamings(key),
        **refused,
    )
