"""Luminos in the rules lookup: the texts' numbers, and answers to "3 suns 3 moons 5 stars"."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from companion.engine.refusal import Refusal
from companion.engine.rules import Options
from companion.i18n import join_with_and
from companion.i18n.sentences import explain
from companion.luminos.rules import Luminos, constants
from companion.luminos.rules.constants import SYMBOLS, TILES_PER_SQUARE
from companion.luminos.rules.events import Square
from companion.luminos.wording import counted, rarest_are
from companion.rulebook.terms import Word, groups, says_only, without_filler
from companion.rulebook.topics import RuleTexts, WorkedOut

A_SQUARE = groups("sun moon star sun_or_moon sky_symbol symbol tile square rare equal tie write")


def _numbers(players: int) -> dict[str, object]:
    return {
        **vars(constants),
        "target_row": constants.TARGET_ROWS[players],
        "rounds": constants.TILES // players,
        "fewest_rounds": constants.TILES // constants.SEATS[-1],
        "example_total": 21 + constants.MARKER_POINTS,
    }


def _work_out(words: list[Word], _options: Mapping[str, str]) -> list[WorkedOut]:
    square, rules = _square(words), Luminos()
    if square is None:
        return []
    move = join_with_and([counted(symbol, count) for symbol, count in square.counts.items()])
    try:
        rules.apply(rules.start(rules.seats[0], Options()), square)
    except Refusal as refusal:
        return [WorkedOut("luminos-square", square, move, explain(refusal, rules.name))]
    scores = [(symbol, square.value) for symbol in square.symbols]
    return [WorkedOut("luminos-square", square, move, rarest_are(square), scores)]


def _square(words: list[Word]) -> Square | None:
    """Each symbol named needs one count, and each number a symbol. The others count 0."""
    meaningful, numbers, terms = without_filler(words)
    named = [symbol for symbol in SYMBOLS if f"#{symbol}" in terms]
    if not named or not numbers:
        return None
    # "Only 5 stars" is a whole square. "Only 1 star" cannot be, as each tile shows a symbol.
    if len(named) == 1 and ("#only" not in terms or (numbers[0].number or 0) < TILES_PER_SQUARE):
        return None
    for order in meaningful, meaningful[::-1]:  # "3 suns", or else "suns 3"
        pairs = [(count, word) for count, word in pairwise(order) if count.number is not None]
        counts = [
            (s, count.number) for count, word in pairs for s in named if f"#{s}" in word.terms
        ]
        rest = list(order)
        for count, word in pairs:
            four_tiles = count.number == TILES_PER_SQUARE and "#tile" in word.terms
            if four_tiles or "#sky_symbol" in word.terms:
                rest.remove(count)
        if says_only(rest, A_SQUARE) and sorted(symbol for symbol, _ in counts) == sorted(named):
            sun, moon, star = (dict(counts).get(symbol) or 0 for symbol in SYMBOLS)
            return Square(0, sun, moon, star)
    return None


# No rule tells suns from moons.
TEXTS = RuleTexts(
    Path(__file__).parent / "texts", _numbers, _work_out, frozenset({"#sun", "#moon"})
)
