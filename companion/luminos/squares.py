"""The engine's answer for every possible square, so that "Count for me" needs no connection."""

from functools import cache
from itertools import product

from flask import Blueprint, Response
from msgspec import json

from companion.i18n import in_language, language
from companion.luminos.rules.constants import SYMBOLS_PER_SQUARE
from companion.luminos.rules.events import Score, Square
from companion.luminos.wording import LuminosWording, rarest_are

blueprint = Blueprint("squares", __name__)


@blueprint.get("/games/<game_id>/squares.json")
def squares(game_id: str) -> Response:
    return Response(answers(language.get()), mimetype="application/json")


@cache
def answers(code: str) -> bytes:
    """JSON. By counts like "2,5,4": the symbols and value that score, a sentence, and a label."""
    found = {}
    with in_language(code):
        for sun, moon, star in product(range(SYMBOLS_PER_SQUARE + 1), repeat=3):
            if 1 <= sun + moon + star <= SYMBOLS_PER_SQUARE:
                square = Square(0, sun, moon, star)
                label = LuminosWording().event(Score(0, square.symbols, square.value), ())
                answer = square.symbols, square.value, rarest_are(square), label
                found[f"{sun},{moon},{star}"] = answer
    return json.encode(found)
