"""Setting up a game."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField
from wtforms.validators import InputRequired

from companion.engine import GAMES
from companion.engine.game import Game
from companion.engine.names import isolated
from companion.engine.refusal import Refusal
from companion.i18n import N_, _, join_with_and
from companion.i18n.sentences import explain
from companion.web.context import now, store
from companion.web.errors import error_page
from companion.web.forms import Fields, Malformed, number, read, read_names
from companion.web.play.game_pages import PAGES
from companion.web.play.showing import screen_of
from companion.web.reference.first_game import set_up_fields
from companion.web.start.game_ids import id_for_set_up

blueprint = Blueprint("set_up", __name__)

RECENT_NAMES = 8
OFFER_TO_CARRY_ON = timedelta(hours=5)
"""For so long after its start, an unfinished game is shown above the form."""


class NewGameForm(Form):
    game = RadioField(N_("Game"), [InputRequired()], choices=lambda: list[Any](GAMES))
    count = number(N_("Number of players"))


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
    return redirect(address, 303)


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    try:
        game = _read_game(request.form)
    except (Malformed, Refusal) as problem:
        message = (
            explain(problem, request.form["game"]) if isinstance(problem, Refusal) else str(problem)
        )
        if request.form.get("game") not in GAMES:
            return error_page(422, _("That did not work"), message)
        return _set_up_page(request.form["game"], request.form, message), 422
    store().games.start(game)
    return redirect(url_for("play.show", game_id=game.id), 303)


def _read_game(fields: Fields) -> Game:
    chosen = read(NewGameForm(fields))
    rules, count = GAMES[chosen["game"]], chosen["count"]
    rules.check_seats(count)
    names = read_names(fields, rules.seats[-1])
    if extra := [isolated(name) for seat, name in names.items() if name and seat >= count]:
        raise Malformed(
            _(
                "With {count} players, there is no seat for {name}.",
                count=count,
                name=join_with_and(extra),
            )
        )
    options = PAGES[rules.name].read_options(fields, count)
    players = [names.get(seat, "") for seat in range(count)]
    return Game.set_up(id_for_set_up(fields), now(), rules, players, options)


def _set_up_page(kind: str, values: Fields, message: str | None = None) -> str:
    # Back from a game leads here, so offer to carry on with it.
    playing = [
        saved
        for saved in store().games.unfinished(1)
        if saved.game.rules.name == kind and now() - saved.game.started_at < OFFER_TO_CARRY_ON
    ]
    return render_template(
        [f"{kind}/set_up.html", "set_up.html"],
        unfinished=[screen_of(saved) for saved in playing],
        rules=GAMES[kind],
        values=values,
        message=message,
        recent_names=store().games.recent_names(RECENT_NAMES),
        **PAGES[kind].terms,
    )
