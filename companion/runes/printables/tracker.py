"""The Runes coin tracks: blank to play on, and the final trays for a result."""

from collections.abc import Sequence
from math import ceil

from companion.i18n import _
from companion.i18n.seats import SeatName
from companion.pdf import furniture
from companion.pdf.furniture import NOTE, PAGE_MARGIN, name_line, page_width, reusable
from companion.pdf.names import given_names, write_name
from companion.pdf.options import Options
from companion.pdf.pen import CENTRE, INK, MUTED, RIGHT, THIN, TINT, WHITE, Font, Pen, Style
from companion.pdf.symbols import PALE_GOLD, YELLOW, crown
from companion.runes.printables import variant_of
from companion.runes.printables.symbols import hexagon
from companion.runes.rules import Runes, constants
from companion.runes.rules.constants import STACK
from companion.runes.rules.table import Outcome
from companion.runes.wording import RunesWording, holdings, variant_name

TRACKS_TOP, PADDING, GAP = 22, 3.5, 2.5
COINS_TOP = 18.5
STACKS_ACROSS = {8: 2, 7: 3, 6: 3, 5: 3}
"""How many stacks of five stand in one row, by the number of stacks in the track."""
FORMATION_BOXES = 4
"""Room for a usual game. No rule limits formations."""


def draw(pen: Pen, options: Options) -> None:
    counts = [options.players] if options.players else list(constants.SEATS)
    step = (pen.height - 2 * PAGE_MARGIN - TRACKS_TOP - 2) / max(counts)
    panel = reusable(pen, "panel", lambda: _panel(pen, options, counts, step - GAP))

    def tracker() -> None:
        _head(pen, options)
        for seat, name in enumerate(given_names(options.names, max(counts))):
            with pen.at(0, TRACKS_TOP + seat * step):
                panel()
                name_line(pen, PADDING, 70, 10, name)
        furniture.page_foot(pen)

    page = reusable(pen, "tracker", tracker)
    for _copy in range(options.pages):
        with pen.page(), pen.at(PAGE_MARGIN, PAGE_MARGIN):
            page()


def draw_final(pen: Pen, outcome: Outcome, names: Sequence[SeatName], w: float, h: float) -> None:
    """Every player's tray as the game left it, in stacks of five."""
    step = min(32, h / len(names))
    layer = min(3.4, (step - GAP - 5) / STACK)
    for seat, (name, tray) in enumerate(zip(names, outcome.players, strict=True)):
        with pen.at(0, seat * step + (step - GAP) / 2):
            pen.box(0, (GAP - step) / 2, w, step - GAP, THIN, 2.5)
            held = holdings(tray.formations, tray.rituals)
            write_name(pen, 5, -2.4 if held else 0, name, 14, 52)
            pen.text(5, 3.4, held, Font(9, colour=MUTED))
            for coin in range(outcome.starting_coins):
                stack, level = divmod(coin, STACK)
                style = Style(fill=YELLOW, weight=0.3) if coin < tray.score else THIN
                y = (STACK / 2 - level - 1) * layer + 0.3
                pen.box(61 + stack * 11.5, y, 9.5, layer - 0.6, style, (layer - 0.6) / 2)
            pen.text(w - 5, 0, RunesWording().score(tray.score), Font(11, bold=True), RIGHT)


def _head(pen: Pen, options: Options) -> None:
    subtitle = " · ".join((_("Coin tracker"), variant_name(variant_of(options))))
    furniture.page_head(pen, Runes.title, subtitle)
    how = _(
        "Put a token on your start. Move it *towards the crown* as you place coins, "
        "and back when they return."
    )
    worth = _(
        "*Grey or black:* {plain} coin a match · *Gold:* {gold} a match, {most} at most · "
        "*Line or circle:* {formation} coins",
        plain=constants.COINS_PER_MATCH["grey"],
        gold=constants.COINS_PER_MATCH["gold"],
        most=constants.COINS_PER_STONE,
        formation=constants.FORMATION_COINS,
    )
    for y, text in ((10, how), (14.2, worth)):
        pen.paragraph(0, y, text.split("*"), Font(9.5), page_width(pen))


def _panel(pen: Pen, options: Options, counts: Sequence[int], height: float) -> None:
    width = page_width(pen)
    pen.box(0, 0, width, height, Style(weight=0.3), 2.5)
    _rituals_and_formations(pen, width - PADDING, constants.VARIANTS[variant_of(options)].rituals)
    starts = {constants.STARTING_COINS[count]: count for count in counts}
    with pen.at(PADDING, COINS_TOP):
        _track(pen, starts, width - 2 * PADDING, height - COINS_TOP - PADDING + 1)


def _rituals_and_formations(pen: Pen, x: float, rituals: bool) -> None:
    """Places to mark ritual cards and formations, laid out leftwards from `x`."""
    label = Font(9, bold=True)
    if rituals:
        for _card in range(constants.RITUAL_LIMIT):
            pen.box(x - 6, 2.6, 6, 8.4, radius=0.9)
            x -= 7.3
        pen.text(x - 0.7, 6.8, _("Rituals"), label, RIGHT)
        x -= pen.measure(_("Rituals"), label) + 7
    for _formation in range(FORMATION_BOXES):
        hexagon(pen, x - 3.7, 6.8, 4.2, Style())
        x -= 8.5
    pen.text(x - 0.7, 6.8, _("Formations"), label, RIGHT)


def _track(pen: Pen, starts: dict[int, int], width: float, height: float) -> None:
    """Counts down in fives to the crown, with coins as large as there is room for."""
    stacks = max(starts) // STACK
    across = STACKS_ACROSS[stacks] if len(starts) == 1 else len(starts)
    rows = ceil(stacks / across)
    crown_room = 0 if stacks % across else 1.3
    spacing = min(width / (across * (STACK + 0.3) - 0.3 + crown_room), height / rows / 1.1)
    stack_width, row_step = (STACK + 0.3) * spacing, min(height / rows, spacing * 1.3)
    left = (width - across * stack_width + (0.3 - crown_room) * spacing) / 2
    top = (height - rows * row_step) / 2
    for stack in range(stacks):
        row, column = divmod(stack, across)
        x, y = left + column * stack_width, top + (row + 0.5) * row_step
        first = max(starts) - stack * STACK
        pen.box(x, y - spacing / 2, STACK * spacing, spacing, Style(None, TINT), spacing / 2)
        if first in starts:
            pen.line((x + spacing / 2, y), (x + spacing / 2, y - spacing / 2 - 3.6), style=Style())
            label = _("Start with {count} players", count=starts[first])
            pen.text(x + spacing / 2 + 1.2, y - spacing / 2 - 2.4, label, NOTE._replace(colour=INK))
        for index, number in enumerate(range(first, first - STACK, -1)):
            _coin(pen, x + (index + 0.5) * spacing, y, spacing, number, number in starts)
    crown(pen, x + stack_width + spacing / 2, y, spacing * 0.45)


def _coin(pen: Pen, x: float, y: float, spacing: float, number: int, start: bool) -> None:
    style = Style(fill=PALE_GOLD, weight=0.55) if start else Style(MUTED, WHITE, 0.2)
    pen.circle(x, y, spacing * 0.44, style)
    pen.text(x, y, str(number), Font(4 + spacing * 0.7, bold=number % STACK == 0), CENTRE)
