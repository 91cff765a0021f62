"""Runes in the rules lookup: the texts' numbers, and answers to "gold with 4 matches"."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import convert

from companion.engine.refusal import Refusal
from companion.i18n import _, ngettext
from companion.i18n.sentences import explain
from companion.rulebook.terms import Word, without_filler
from companion.rulebook.topics import RuleTexts, WorkedOut
from companion.runes.rules import Runes, constants
from companion.runes.rules.constants import COLOURS, SIDES, coins_for
from companion.runes.rules.events import RunesOptions, Stone
from companion.runes.wording import stone_name

NOT_A_STONE = {"#cover", "#steal", "#die", "#left", "#enough", "#not", "#first", "#must"}


def _numbers(players: int) -> dict[str, object]:
    return {
        **vars(constants),
        **{f"on_{colour}": [coins_for(colour, n) for n in range(SIDES)] for colour in COLOURS},
        "starting_coins": constants.STARTING_COINS[players],
        "stacks": constants.STARTING_COINS[players] // constants.STACK,
        "room_after_two": constants.COINS_PER_STONE - 2,
    }


def _work_out(words: list[Word], options: Mapping[str, str]) -> list[WorkedOut]:
    table = convert(options, RunesOptions)
    return [
        WorkedOut("runes-stones", each, stone_name(each.colour, each.matches), _answer(each, table))
        for each in _stones(words)
    ]


def _answer(stone: Stone, options: RunesOptions) -> str:
    rules = Runes()
    try:
        table = rules.apply(rules.start(rules.seats[0], options), stone)
    except Refusal as refusal:
        return explain(refusal, rules.name)
    coins = ngettext("Place {n} coin.", "Place {n} coins.", table.on_stones(stone.player))
    return coins + " " + _("Draw a ritual card.") if table.trays[stone.player].rituals else coins


def _stones(words: list[Word]) -> list[Stone]:
    """One for each colour named, or for all colours: "gold, 4 matches", "coins for 3 matches"."""
    colours = [colour for colour in COLOURS if any(f"#{colour}" in word.terms for word in words)]
    meaningful, numbers, terms = without_filler(words, {"#coin", "#stone"} if colours else set())
    about_matches = "#match" in terms or (colours and len(meaningful) == 2)
    about_coins = colours or len(meaningful) == 2 or terms & {"#coin", "#get", "#many"}
    if terms & NOT_A_STONE or len(numbers) != 1 or not (about_matches and about_coins):
        return []
    return [Stone(0, colour, numbers[0].number or 0) for colour in colours or COLOURS]


TEXTS = RuleTexts(Path(__file__).parent / "texts", _numbers, _work_out)
