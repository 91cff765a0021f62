"""What the rules make of a move that a question describes. The engine plays it on a new table."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import convert

from companion.engine.refusal import Refusal
from companion.engine.rules import Move, Options
from companion.i18n import _, join_with_and, ngettext
from companion.i18n.sentences import explain
from companion.luminos.rules import Luminos
from companion.luminos.rules.events import Square
from companion.luminos.wording import counted, rarest_are
from companion.runes.rules import Runes
from companion.runes.rules.events import RunesOptions, Stone
from companion.runes.wording import stone_name


class WorkedOut(NamedTuple):
    move: str
    """As it was understood, so that a misreading shows."""
    answer: str
    scores: Sequence[tuple[str, int]] = ()
    """Each scoring symbol with its value."""


def work_out(moves: Sequence[Move], variant: str | None) -> list[WorkedOut]:
    options = convert({"variant": variant} if variant else {}, RunesOptions)
    return [
        *(_square(move) for move in moves if isinstance(move, Square)),
        *(_stone(move, options) for move in moves if isinstance(move, Stone)),
    ]


def _square(square: Square) -> WorkedOut:
    move = join_with_and([counted(symbol, count) for symbol, count in square.counts.items()])
    rules = Luminos()
    try:
        rules.apply(rules.start(rules.seats[0], Options()), square)
    except Refusal as refusal:
        return WorkedOut(move, explain(refusal, rules.name))
    scores = [(symbol, square.value) for symbol in square.symbols]
    return WorkedOut(move, rarest_are(square), scores)


def _stone(stone: Stone, options: RunesOptions) -> WorkedOut:
    move, rules = stone_name(stone.colour, stone.matches), Runes()
    try:
        table = rules.apply(rules.start(rules.seats[0], options), stone)
    except Refusal as refusal:
        return WorkedOut(move, explain(refusal, rules.name))
    answer = ngettext("Place {n} coin.", "Place {n} coins.", table.on_stones(stone.player))
    if table.trays[stone.player].rituals:
        answer += " " + _("Draw a ritual card.")
    return WorkedOut(move, answer)
