"""A result as a picture and a line of text. Neither holds the game's link.

The picture is drawn here as SVG, and share.js turns it into a PNG.
"""

import unicodedata
from typing import NamedTuple

from babel.dates import format_date
from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from companion.engine.duplicates import in_doubt
from companion.engine.game import Game
from companion.engine.names import isolated
from companion.engine.rules import Standing
from companion.i18n import _, language
from companion.i18n.seats import SeatName, seat_names
from companion.i18n.sentences import WORDINGS
from companion.i18n.wording import winners
from companion.web.context import saved_game
from companion.web.history.dates import phone_zone
from companion.web.result.evening import figures_line

blueprint = Blueprint("sharing", __name__, url_prefix="/games/<game_id>")

NAME_IN_HEADLINE = 14
"""The widest, in ems."""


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
    game = saved_game().game
    if not game.finished:
        return redirect(url_for("play.show", game_id=game_id), 303)
    names = [cut_to(NAME_IN_HEADLINE, name) for name in seat_names(game.players)]
    drawing = render_template(
        [f"{game.rules.name}/history/picture.html", "result/picture.html"],
        game=game,
        day=format_date(game.started_at.astimezone(phone_zone()), "long", locale=language.get()),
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


def result_line(game: Game) -> str:
    line = figures_line([(str(place.name), place.standing.score) for place in places(game)])
    doubt = _("An entry is in doubt, so this result may change.")
    return f"{line} · {doubt}" if in_doubt(game) else line


def width_of(text: str) -> float:
    """In ems of bold type. The phone chooses the font, so this errs on the wide side."""
    return sum(map(_letter_width, text))


def cut_to(ems: float, name: SeatName) -> str:
    """A name that is cut short keeps the number that tells it from a similar one."""
    if width_of(str(name)) <= ems:
        return isolated(str(name))
    text, ending = name.text, f"… ({name.number})" if name.alike else "…"
    while width_of(text + ending) > ems:
        text = text[:-1]
    return isolated(text.rstrip() + ending)


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.25
    if letter in "MWmw@%…ЖШЩЮжшщю":
        return 1.1
    if letter in " iljI.,'’":
        return 0.38
    return 0.7 if letter.islower() and letter.isascii() else 0.8
