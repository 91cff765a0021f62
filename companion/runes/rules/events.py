"""How a game of Runes is set up, and what can be entered in it."""

from msgspec import UNSET, UnsetType
from msgspec.structs import force_setattr

from companion.engine.rules import Move, Options
from companion.runes.rules import constants
from companion.runes.rules.constants import CoinColour, Colour, Shape, Variant


class RunesOptions(Options, frozen=True, omit_defaults=False):
    """What is left out takes the variant's default, and is then written out in a record."""

    variant: Variant = constants.DEFAULT_VARIANT
    overbuild_others: bool | None = None
    coin_colours: tuple[CoinColour, ...] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.overbuild_others is None:
            force_setattr(self, "overbuild_others", self.allowed.overbuild_others)

    @property
    def allowed(self) -> constants.Allowed:
        return constants.VARIANTS[self.variant]

    def coin_colour(self, seat: int) -> CoinColour:
        return (self.coin_colours or constants.COIN_COLOURS)[seat]


class Opening(Move, frozen=True, tag="opening"):
    colour: Colour


class Stone(Move, frozen=True, tag="stone"):
    colour: Colour
    matches: int


class Overbuild(Move, frozen=True, tag="overbuild"):
    colour: Colour
    matches: int
    owner: int
    coins: int
    old_matches: int | None = None
    breaks: int = 0
    ritual: bool = False


class Formation(Move, frozen=True, tag="formation"):
    shape: Shape


class Break(Move, frozen=True, tag="break"):
    """A formation is lost, other than by overbuilding or Replace coins."""


class ExtraCoins(Move, frozen=True, tag="extra_coins"):
    roll: int
    coins: int


class ReplaceCoins(Move, frozen=True, tag="replace_coins"):
    owner: int
    roll: int
    coins: int
    breaks: int = 0


class Ritual(Move, frozen=True, tag="ritual"):
    """Any other ritual card is played or removed."""


class TrayShows(Move, frozen=True, tag="tray"):
    coins: int
