"""Teaching a first game, in a few pictures. Like the rules, it knows the table from the address."""

from typing import Any

from flask import Blueprint, render_template, request, url_for

from companion.engine import GAMES
from companion.luminos.practice import practice_of
from companion.runes.rules.constants import DEFAULT_VARIANT
from companion.web.access import public
from companion.web.forms import Fields
from companion.web.play.screen import PAGES
from companion.web.reference.lookup import asked_table

blueprint = Blueprint("first_game", __name__)


@blueprint.get("/first-game")
@public
def index() -> str:
    """What makes no sense in the query gives way to a default, which the page then shows."""
    asked, typed = asked_table(), set_up_fields(request.args)
    kind = asked.game
    if kind is None:
        return render_template("first_game/which.html", back=asked.back)
    table: dict[str, Any] = {"game": kind, "players": asked.players or GAMES[kind].seats[0]}
    if kind == "runes":
        table |= {"variant": asked.variant or DEFAULT_VARIANT, "overbuild": asked.overbuild}

    def address(**changes: Any) -> str:
        return url_for(".index", **{**table, "back": asked.back, **typed, **changes})

    return render_template(
        f"{kind}/lesson/index.html",
        rules=GAMES[kind],
        table=table,
        back=asked.back,
        may_choose=not (asked.back and asked.players),
        typed=typed,
        address=address,
        practice=practice_of(request.args) if kind == "luminos" else None,
        **PAGES[kind].terms,
    )


def set_up_fields(fields: Fields) -> dict[str, Any]:
    """The names and coin colours of a set-up form, which these pages only pass on."""
    most = max(rules.seats[-1] for rules in GAMES.values())
    names = [*(f"players-{seat}" for seat in range(most)), "coin_colours"]
    return {name: fields.getlist(name) for name in names if name in fields}
