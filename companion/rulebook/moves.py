"""The move that a question describes, such as "3 suns 3 moons 5 stars", for the engine to score.

A wrong answer is worse than none, so a question that could mean something else describes no move.
"""

from itertools import pairwise

from companion.engine.rules import Move
from companion.luminos.rules.constants import SYMBOLS, TILES_PER_SQUARE
from companion.luminos.rules.events import Square
from companion.rulebook.question import Word
from companion.rulebook.words import NO_TERMS, Terms
from companion.runes.rules.constants import COLOURS
from companion.runes.rules.events import Stone

NOT_A_SQUARE = {"#marker", "#extra", "#row", "#column", "#sheet", "#stone", "#more"}
NOT_A_STONE = {"#cover", "#steal", "#die", "#left", "#enough", "#not", "#first", "#must"}


def described_moves(words: list[Word]) -> tuple[str | None, list[Move]]:
    """The topic that has the rule, and the moves."""
    if square := _square(words):
        return "luminos-square", [square]
    return ("runes-stones", stones) if (stones := _stones(words)) else (None, [])


def _square(words: list[Word]) -> Square | None:
    """Each symbol named needs one count, and each number a symbol. The others count 0."""
    meaningful, numbers, terms = _without_filler(words, ignored={"#tile"})
    named = [symbol for symbol in SYMBOLS if f"#{symbol}" in terms]
    may_hide_a_symbol = len(named) < len(SYMBOLS) and not all(
        word.understood for word in meaningful
    )
    if terms & NOT_A_SQUARE or may_hide_a_symbol or not numbers:
        return None
    # "Only 5 stars" is a whole square. "Only 1 star" cannot be, as each tile shows a symbol.
    if len(named) == 1 and ("#only" not in terms or (numbers[0].number or 0) < TILES_PER_SQUARE):
        return None
    for order in meaningful, meaningful[::-1]:  # "3 suns", or else "suns 3"
        pairs = pairwise(order)
        counted = [(s, count) for count, word in pairs for s in named if f"#{s}" in word.terms]
        counts = [(symbol, word.number) for symbol, word in counted if word.number is not None]
        all_used = sum(word in numbers for _symbol, word in counted) == len(numbers)
        if all_used and sorted(symbol for symbol, _count in counts) == sorted(named):
            sun, moon, star = (dict(counts).get(symbol, 0) for symbol in SYMBOLS)
            return Square(0, sun, moon, star)
    return None


def _stones(words: list[Word]) -> list[Move]:
    """One for each colour named, or for all colours: "gold, 4 matches", "coins for 3 matches"."""
    colours = [colour for colour in COLOURS if any(f"#{colour}" in word.terms for word in words)]
    meaningful, numbers, terms = _without_filler(words, {"#coin", "#stone"} if colours else set())
    about_matches = "#match" in terms or (colours and len(meaningful) == 2)
    about_coins = colours or len(meaningful) == 2 or terms & {"#coin", "#get", "#many"}
    if terms & NOT_A_STONE or len(numbers) != 1 or not (about_matches and about_coins):
        return []
    return [Stone(0, colour, numbers[0].number or 0) for colour in colours or COLOURS]


def _without_filler(words: list[Word], ignored: set[str]) -> tuple[list[Word], list[Word], Terms]:
    """The words that matter; their numbers, but not "a", "no" or "4 <ignored>"; their terms."""
    meaningful = [
        word for word in words if word.terms or word.number is not None or not word.understood
    ]
    numbers = [
        word
        for word, following in pairwise([*meaningful, Word("", NO_TERMS)])
        if word.number is not None and (word.text.isdigit() or word.terms - {"#not"})
        if not following.terms & ignored
    ]
    return meaningful, numbers, NO_TERMS.union(*(word.terms for word in meaningful))
