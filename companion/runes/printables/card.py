"""The Runes reference card, with only the rules that the chosen variant plays by."""

from companion.i18n import _, join_with_and
from companion.pdf.card import Card, Figure, Section
from companion.pdf.options import Options
from companion.pdf.pen import INK, MUTED, TINT, WHITE, Pen, Style
from companion.pdf.symbols import YELLOW, polar, star
from companion.runes.printables import variant_of
from companion.runes.printables.symbols import hexagon, rune
from companion.runes.rules import Runes, constants
from companion.runes.rules.constants import Allowed
from companion.runes.wording import variant_name

JOKER = -1
NEW_STONE = (4, 3, 1, 0, 2, 5)
"""Its runes, clockwise from the right."""
NEIGHBOURS = {2: (3, 0, 5, 2, 4, 0), 3: (0, 2, 4, 1, 5, 3), 4: (5, JOKER, 3, 4, 1, 2)}
"""By the side of the new stone that they touch."""
MATCHES = [
    side for side, runes in NEIGHBOURS.items() if runes[side - 3] in (NEW_STONE[side], JOKER)
]
STONE = 6.6
SPACING = 1.8
"""From one stone's middle to the next, in radii."""


def draw(pen: Pen, options: Options) -> None:
    allowed = constants.VARIANTS[variant_of(options)]
    subtitle = " · ".join((_("Reference card"), variant_name(variant_of(options))))
    Card(Runes.title, subtitle, _emblem, _front(allowed), _back(allowed)).draw(pen, options)


def _front(allowed: Allowed) -> list[Section]:
    starts = [
        _("*{coins}* with {count} players", coins=coins, count=count)
        for count, coins in constants.STARTING_COINS.items()
    ]
    set_up = [
        _("Coins for each tray: {coins}.", coins=join_with_and(starts)),
        _("Mix the stones face down. Everyone draws {hand}, face up.", hand=constants.HAND_STONES),
        _(
            "The youngest lays the first stone, with {plain} coin on it ({gold} on gold). "
            "Play goes clockwise.",
            plain=constants.coins_for("grey", 1),
            gold=constants.coins_for("gold", 1),
        ),
    ]
    if allowed.strong_rituals:
        set_up.insert(2, _("Shuffle the {cards} ritual cards.", cards=constants.RITUAL_CARDS))
    elif allowed.rituals:
        take_out = _(
            "Take out the strong ritual cards: *Replace coins, Steal a rune stone, Steal hand "
            "stones, Swap hand stones* and *Steal a golden hand stone* (our translations). "
            "Shuffle the rest."
        )
        set_up.insert(2, take_out)
    turn = [
        _(
            "Lay one hand stone so that *at least one rune matches* a neighbour. "
            "Once you let go, it stays. If nothing fits, you pass."
        ),
        _("Hand empty? Draw {hand} new stones at once.", hand=constants.HAND_STONES),
    ]
    coins = [
        _("*Grey or black:* {coins} coin for each match.", coins=constants.COINS_PER_MATCH["grey"]),
        _(
            "*Gold:* {coins} for each match. No stone holds more than {most}.",
            coins=constants.COINS_PER_MATCH["gold"],
            most=constants.COINS_PER_STONE,
        ),
    ]
    example = [
        _("The new stone makes *{matches} matches*: the star fits any rune.", matches=len(MATCHES)),
        _(
            "It is gold, so it takes *{gold} coins*. A grey one would take {plain}.",
            gold=constants.coins_for("gold", len(MATCHES)),
            plain=constants.coins_for("grey", len(MATCHES)),
        ),
        _("Its third neighbour does not match. That costs nothing."),
    ]
    return [
        Section(_("Set-up"), set_up),
        Section(_("Your turn"), turn),
        Section(_("Placing coins"), coins),
        Section(_("Example"), example, Figure(_matching, STONE * 3.6, STONE * 5.15)),
    ]


def _back(allowed: Allowed) -> list[Section]:
    overbuild = [
        _("Cover *any stone* with one that makes *more matches* there.")
        if allowed.overbuild_others
        else _("Cover *only your own stones*,† with one that makes *more matches* there."),
        _("The old coins go back to their tray. Then place yours as usual."),
    ]
    formations = [
        _(
            "{length} or more of your stones† in a line, or a closed circle: place *{coins} more "
            "coins*. They come back if it is broken.",
            length=constants.LINE_LENGTH,
            coins=constants.FORMATION_COINS,
        )
    ]
    rituals = [
        _("*Each black stone* you lay draws a card. Play it at any time, even out of turn."),
        _(
            "Holding {most} already? Play or give up one before you draw.",
            most=constants.RITUAL_LIMIT,
        ),
    ]
    end = [
        _("*Empty your tray, and you win* at once."),
        _("If nobody can go on, the fewest coins left win.†"),
        _("Whoever has most coins left starts the next game."),
    ]
    return [
        Section(_("Overbuilding"), overbuild),
        Section(_("Lines and circles"), formations, Figure(_formations, 32, 10.5)),
        *([Section(_("Rituals"), rituals)] if allowed.rituals else []),
        Section(_("End of the game"), end),
        Section(_("Common mistakes"), _mistakes(allowed)),
    ]


def _mistakes(allowed: Allowed) -> list[str]:
    coins, cards = constants.COINS_PER_STONE, constants.RITUAL_LIMIT
    applies = {
        _("*Trying to match every rune.* One is enough."): True,
        _("*Drawing every turn.* Wait until your hand is empty."): True,
        _("*Trusting coins to guard a stone.* Only matches count."): allowed.overbuild_others,
        _("*Overloading gold.* It too stops at {most} coins.", most=coins): True,
        _("*Hoarding rituals.* You may hold {most} at most.", most=cards): allowed.rituals,
    }
    return [text for text in applies if applies[text]]


def _emblem(pen: Pen, x: float, y: float) -> None:
    hexagon(pen, x + 2.6, y, 2.7, Style(fill=YELLOW, weight=0.2))
    rune(pen, 2, x + 2.6, y, 1.4, Style(weight=0.3))


def _matching(pen: Pen) -> None:
    x, y = STONE * 2.7, STONE * 2.57
    stones = {polar(x, y, STONE * SPACING, 60 * side): runes for side, runes in NEIGHBOURS.items()}
    for middle in stones:
        hexagon(pen, *middle, STONE, Style(MUTED, weight=0.2))
    hexagon(pen, x, y, STONE, Style(fill=YELLOW, weight=0.45))
    for side in MATCHES:
        with pen.at(*polar(x, y, STONE * SPACING / 2, 60 * side), turn=-60 * side):
            pen.box(-3.9, -1.8, 7.8, 3.6, Style(fill=WHITE, weight=0.35), 1.8)
    for middle, runes in {**stones, (x, y): NEW_STONE}.items():
        for side, which in enumerate(runes):
            spot = polar(*middle, STONE * 0.59, 60 * side)
            if which == JOKER:
                star(pen, *spot, 1.25, INK)
            else:
                rune(pen, which, *spot, 1.05, Style(weight=0.22))


def _formations(pen: Pen) -> None:
    radius, step = 1.9, 3.29
    line = [(1.7 + index * step, 5.2) for index in range(constants.LINE_LENGTH)]
    circle = [polar(27, 5.2, step, 60 * side) for side in range(constants.SIDES)]
    for middle in (*line, *circle):
        hexagon(pen, *middle, radius, Style(fill=TINT, weight=0.2))
        pen.circle(*middle, 0.75, Style(fill=YELLOW, weight=0.16))
