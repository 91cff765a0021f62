"""The rules lookup. It reads nothing from the store: a game's link tells it about the table."""

from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.engine import GAMES
from companion.exchange.records import GAME_ID
from companion.i18n import language
from companion.rulebook import QUERY_LIMIT, search, topics
from companion.runes.rules import Runes
from companion.runes.rules.constants import VARIANTS
from companion.web.access import public
from companion.web.reference.worked_out import work_out

blueprint = Blueprint("rules", __name__)


class Table(NamedTuple):
    """Who is asking, as far as the address says so. Every link and search passes it on."""

    game: str | None
    players: int | None = None
    variant: str | None = None
    overbuild: str | None = None
    """Whether other players' stones may be overbuilt: "true" or "false"."""
    back: str | None = None


@blueprint.get("/rules")
@public
def index() -> ResponseReturnValue:
    typed, table = request.args.get("q", ""), asked_table()
    too_long = len(typed) > QUERY_LIMIT
    known = {topic.id: topic for topic in topics(language.get(), table.game, table.players)}
    found = search(typed, language.get(), table.game) if typed.strip() and not too_long else None
    shown = found.ids if found else [] if too_long else list(known)
    page = render_template(
        "rules/index.html",
        typed=typed,
        table=table,
        topics=list(known.values()),
        entries=[known[topic] for topic in shown],
        found=found,
        worked_out=work_out(found.moves, table.variant) if found else [],
        exceeded=QUERY_LIMIT if too_long else None,
    )
    return page, 422 if too_long else 200


def asked_table() -> Table:
    """What makes no sense is left out, since the rules are of use without it."""
    game, back = request.args.get("game", ""), request.args.get("back", "")
    way_back = back if GAME_ID.fullmatch(back) else None
    if game not in GAMES:
        return Table(None, back=way_back)
    players, variant = request.args.get("players", type=int), request.args.get("variant")
    table = Table(game, players if players in GAMES[game].seats else None, back=way_back)
    if game != Runes.name:
        return table
    allowed: dict[str | None, bool] = {
        name: rules.overbuild_others for name, rules in VARIANTS.items()
    }
    overbuild = request.args.get("overbuild")
    if overbuild not in ("true", "false"):
        overbuild = str(allowed[variant]).lower() if variant in allowed else None
    return table._replace(variant=variant if variant in allowed else None, overbuild=overbuild)
