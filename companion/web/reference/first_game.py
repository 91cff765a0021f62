"""Teaching a first game, in a few pictures. Like the rules, it knows the table from the address."""

from typing import Any

from flask import Blueprint, render_template, request, url_for

from companion.engine import GAMES
from companion.web.access import public
from companion.web.forms import Fields
from companion.web.play.game_pages import PAGES
from companion.web.reference.lookup import asked_table

blueprint = Blueprint("first_game", __name__)


@blueprint.get("/first-game")
@public
def index() -> str:
    """What makes no sense in the query gives way to a default, which the page then shows."""
    asked = asked_table()
    kind = asked.game
    if kind is None:
        return render_template("first_game/which.html", back=asked.back)
    typed = set_up_fields(kind, request.args)
    table = {"game": kind, "players": asked.players or GAMES[kind].seats[0], **asked.options}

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
        **PAGES[kind].lesson(request.args),
        **PAGES[kind].terms,
    )


def set_up_fields(kind: str, fields: Fields) -> dict[str, Any]:
    """What a set-up form says about its seats. These pages only pass it on."""
    names = [f"players-{seat}" for seat in range(GAMES[kind].seats[-1])]
    return {n: fields.getlist(n) for n in (*names, *PAGES[kind].seat_fields) if n in fields}
