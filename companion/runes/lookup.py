"""Runes in the rules lookup: the texts' numbers, and answers to "gold with 4 matches"."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from msgspec import convert

from companion.engine.refusal import Refusal
from companion.i18n import _, ngettext
from companion.i18n.sentences import explain
from companion.rulebook.terms import Word, groups, says_only, without_filler
from companion.rulebook.topics import RuleTexts, WorkedOut
from companion.runes.rules import Runes, constants
from companion.runes.rules.constants import COLOURS, SIDES, Shape, coins_for
from companion.runes.rules.events import Formation, RunesOptions, Stone
from companion.runes.wording import stone_name

MATCHES = groups("match rune symbol side")
A_STONE = MATCHES | groups("grey black gold stone tile coin tally or")
A_FORMATION = groups("formation circle row")
COMPLETING = groups("complete new")


def _numbers(players: int) -> dict[str, object]:
    return {
        **vars(constants),
        **{f"on_{colour}": [coins_for(colour, n) for n in range(SIDES)] for colour in COLOURS},
        "starting_coins": constants.STARTING_COINS[players],
        "stacks": constants.STARTING_COINS[players] // constants.STACK,
        "room_after_two": constants.COINS_PER_STONE - 2,
    }


def _work_out(words: list[Word], options: Mapping[str, str]) -> list[WorkedOut]:
    """One stone, and perhaps one formation that it completes: "gold, 3 matches and a line"."""
    formation = next(filter(_is_formation, words), None)
    shape: Shape | None = None
    if formation:
        shape = "circle" if "#circle" in formation.terms else "line"
        words = [w for w in words if w is not formation and not w.terms & COMPLETING]
        terms = without_filler(words)[2]
        if "#or" in terms or "#match" not in terms:  # "3 matches or a line", "a line of 6 gold"
            return []
    topic, table = "runes-formations" if shape else "runes-stones", convert(options, RunesOptions)
    return [
        WorkedOut(topic, stone, _move(stone, shape), _answer(stone, shape, table))
        for stone in _stones(words)
    ]


def _is_formation(word: Word) -> bool:
    return "#formation" in word.terms and word.terms <= A_FORMATION


def _stones(words: list[Word]) -> list[Stone]:
    """One for each colour named, or for all colours: "gold, 4 matches", "coins for 3 matches"."""
    meaningful, numbers, terms = without_filler(words)
    colours = [colour for colour in COLOURS if f"#{colour}" in terms]
    others = [word for word in meaningful if word not in numbers]
    maybe_overbuilt = len(colours) > 1 and "#on" in terms
    if len(numbers) != 1 or maybe_overbuilt or not says_only(others, A_STONE):
        return []
    beside = [pair for pair in pairwise(meaningful) if numbers[0] in pair]
    counts_matches = "#match" in terms and any(w.terms & MATCHES for pair in beside for w in pair)
    one_colour_alone = colours and sum(bool(word.terms) for word in others) == 1  # "gold 2"
    matches_alone = all(word.terms <= MATCHES for word in others)  # "2 matching runes"
    about_coins = colours or matches_alone or terms & groups("coin get many")
    if one_colour_alone or (counts_matches and about_coins):
        return [Stone(0, colour, numbers[0].number or 0) for colour in colours or COLOURS]
    return []


def _move(stone: Stone, shape: Shape | None) -> str:
    name = stone_name(stone.colour, stone.matches)
    return {
        None: name,
        "line": _("{stone} and a new line", stone=name),
        "circle": _("{stone} and a new circle", stone=name),
    }[shape]


def _answer(stone: Stone, shape: Shape | None, options: RunesOptions) -> str:
    rules, seat = Runes(), stone.player
    start = rules.start(rules.seats[0], options)
    try:
        table = rules.apply(start, stone)
    except Refusal as refusal:
        return explain(refusal, rules.name)
    on_stone = table.on_stones(seat)
    coins = ngettext("Place {n} coin.", "Place {n} coins.", on_stone)
    if shape:
        table = rules.apply(table, Formation(seat, shape))
        total = start.trays[seat].coins - table.trays[seat].coins
        coins = _(
            "Place {total} coins: {on_stone} on the stone and {between} between the stones.",
            total=total,
            on_stone=on_stone,
            between=total - on_stone,
        )
    return coins + " " + _("Draw a ritual card.") if table.trays[seat].rituals else coins


TEXTS = RuleTexts(Path(__file__).parent / "texts", _numbers, _work_out)
