"""The rules lookup. It reads nothing from the store: a game's link tells it about the table."""

from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.engine import GAMES
from companion.exchange.records import GAME_ID
from companion.i18n import language
from companion.rulebook import QUERY_LIMIT, search, topics
from companion.web.access import public
from companion.web.play.game_pages import PAGES

blueprint = Blueprint("rules", __name__)


class Table(NamedTuple):
    """Who is asking, as far as the address says so. Every link and search passes it on."""

    game: str | None
    players: int | None = None
    back: str | None = None
    """The id of the game to go back to."""
    options: dict[str, str] = {}  # noqa: RUF012 - it is never changed
    """See `GamePages.table_options`."""

    @property
    def query(self) -> dict[str, Any]:
        return {"game": self.game, "players": self.players, **self.options, "back": self.back}


@blueprint.get("/rules")
@public
def index() -> ResponseReturnValue:
    typed, table = request.args.get("q", ""), asked_table()
    too_long = len(typed) > QUERY_LIMIT
    known = {topic.id: topic for topic in topics(language.get(), table.game, table.players)}
    asked = typed.strip() and not too_long
    found = search(typed, language.get(), table.game, table.options) if asked else None
    shown = found.ids if found else [] if too_long else list(known)
    page = render_template(
        "rules/index.html",
        typed=typed,
        table=table,
        topics=list(known.values()),
        entries=[known[topic] for topic in shown],
        found=found,
        exceeded=QUERY_LIMIT if too_long else None,
    )
    return page, 422 if too_long else 200


def asked_table() -> Table:
    """What makes no sense is left out, since the rules are of use without it."""
    game, back = request.args.get("game", ""), request.args.get("back", "")
    way_back = back if GAME_ID.fullmatch(back) else None
    if game not in GAMES:
        return Table(None, back=way_back)
    players = request.args.get("players", type=int)
    seats = players if players in GAMES[game].seats else None
    return Table(game, seats, way_back, PAGES[game].table_options(request.args))
