"""The numbers of Runes. The engine, the pages, the rule texts and the PDFs all read these."""

from typing import Literal, NamedTuple, get_args

Colour = Literal["grey", "black", "gold"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
Shape = Literal["line", "circle"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
CoinColour = Literal["blue", "green", "red", "yellow", "purple", "orange", "white", "black"]
COIN_COLOURS: tuple[CoinColour, ...] = get_args(CoinColour)
Variant = Literal["adventurer", "explorer", "little_explorer"]


class Allowed(NamedTuple):
    rituals: bool
    strong_rituals: bool
    overbuild_others: bool
    """Unless the table chooses otherwise."""


VARIANTS: dict[Variant, Allowed] = {
    "adventurer": Allowed(rituals=True, strong_rituals=True, overbuild_others=True),
    "explorer": Allowed(rituals=True, strong_rituals=False, overbuild_others=False),
    "little_explorer": Allowed(rituals=False, strong_rituals=False, overbuild_others=False),
}
DEFAULT_VARIANT: Variant = "adventurer"

STARTING_COINS = {2: 40, 3: 35, 4: 30, 5: 25}
"""By the number of players."""
SEATS = range(min(STARTING_COINS), max(STARTING_COINS) + 1)
STACK = 5

COINS_PER_MATCH: dict[Colour, int] = {"grey": 1, "black": 1, "gold": 2}
COINS_PER_STONE = 6
SIDES = 6
DIE = 6
FORMATION_COINS = 5
LINE_LENGTH = 6
RITUAL_LIMIT = 3

STONES = 72
HAND_STONES = 3
RITUAL_CARDS = 28
RITUAL_KINDS = 15


def coins_for(colour: Colour, matches: int) -> int:
    return min(matches * COINS_PER_MATCH[colour], COINS_PER_STONE)
