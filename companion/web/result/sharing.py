"""A result as a picture and a few lines of text. Neither holds the game's link.

The picture is drawn here as SVG, and share.js turns it into a PNG.
"""

from datetime import UTC
from typing import NamedTuple

from babel.dates import format_date
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.engine.duplicates import in_doubt
from companion.engine.game import Game
from companion.engine.names import isolated, tidy_name
from companion.engine.rules import Standing
from companion.i18n import _, labelled, language
from companion.i18n.seats import SeatName, seat_names
from companion.i18n.sentences import WORDINGS
from companion.i18n.wording import winners
from companion.web.context import saved_game
from companion.web.result.fitting import cut_to, width_of

blueprint = Blueprint("sharing", __name__, url_prefix="/games/<game_id>")

NAME_IN_HEADLINE = 14
"""The widest, in ems."""
LONGEST_DATE = 30


class Place(NamedTuple):
    seat: int
    name: SeatName
    standing: Standing


@blueprint.get("/share")
def page(game_id: str) -> ResponseReturnValue:
    game = saved_game().game
    if not game.finished:
        return redirect(url_for("play.show", game_id=game_id), 303)
    return render_template("result/sharing.html", game=game)


@blueprint.get("/result.svg")
def picture(game_id: str) -> ResponseReturnValue:
    """The script sends the `day` as the phone writes it. Without that it is UTC's, as on a page."""
    game = saved_game().game
    if not game.finished:
        return redirect(url_for("play.show", game_id=game_id), 303)
    names = [cut_to(NAME_IN_HEADLINE, name) for name in seat_names(game.players)]
    day = tidy_name(request.args.get("day", ""))[:LONGEST_DATE]
    drawing = render_template(
        [f"{game.rules.name}/history/picture.html", "result/picture.html"],
        game=game,
        day=day or format_date(game.started_at.astimezone(UTC), locale=language.get()),
        headline=winners(game.result, names),
        in_doubt=in_doubt(game),
        places=places(game),
        wording=WORDINGS[game.rules.name],
        width_of=width_of,
        cut_to=cut_to,
    )
    return Response(drawing, mimetype="image/svg+xml")


def places(game: Game) -> list[Place]:
    seats = zip(seat_names(game.players), game.result.players, strict=True)
    found = [Place(seat, name, standing) for seat, (name, standing) in enumerate(seats)]
    return sorted(found, key=lambda place: place.standing.rank)


def result_text(game: Game) -> str:
    """The game and its winner, any tie-break, and a line for each player."""
    wording, ranked = WORDINGS[game.rules.name], places(game)
    names = [isolated(str(name)) for name in seat_names(game.players)]
    lines = [labelled(game.rules.title, winners(game.result, names))]
    if ranked[0].standing.score == ranked[1].standing.score:
        lines += wording.reasons(game.result, names)[:1]
    lines += [labelled(names[place.seat], wording.score(place.standing.score)) for place in ranked]
    if in_doubt(game):
        lines.append(_("An entry is in doubt, so this result may change."))
    return "\n".join(lines)
