"""The Luminos reference card. Its examples are scored by the rules themselves."""

from collections import Counter

from companion.i18n import _, join_with_and
from companion.luminos.printables.pad import Grid
from companion.luminos.printables.symbols import symbol
from companion.luminos.rules import Luminos, constants
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.events import Square
from companion.luminos.wording import counted
from companion.pdf.card import Card, Figure, Section
from companion.pdf.options import Options
from companion.pdf.pen import CENTRE, THIN, Font, Pen, Style
from companion.pdf.symbols import PALE_GOLD

TILES: tuple[tuple[Symbol, ...], ...] = (
    ("moon", "star", "sun"),
    ("star", "moon"),
    ("moon", "moon", "star", "star"),
    ("sun", "moon"),
)
SHOWN = Counter(which for tile in TILES for which in tile)
SQUARE = Square(0, SHOWN["sun"], SHOWN["moon"], SHOWN["star"])
COLUMNS = ((2, 4, 3), (3, 5), (4, 2))
TILE = 11.5
SPOTS = (0.29, 0.29), (0.71, 0.71), (0.71, 0.29), (0.29, 0.71)


def draw(pen: Pen, options: Options) -> None:
    Card(Luminos.title, _("Reference card"), _emblem, _front(), _back()).draw(pen, options)


def _front() -> list[Section]:
    set_up = [
        _("Put all {tiles} tiles in the bag.", tiles=constants.TILES),
        _("Everyone gets a start tile, a score sheet and three markers: sun, moon and star."),
        _("Who last saw a shooting star? You take the telescope."),
    ]
    turn = [
        _("The telescope’s holder reveals a tile per player, and starts."),
        _(
            "On your turn, *take one of them or draw blind* from the bag. "
            "Lay it edge to edge with your own sky."
        ),
        _("Return what is left to the bag. Pass the telescope clockwise."),
    ]
    scoring = [
        _(
            "Completed a square of four tiles? *Only its rarest symbol scores.* "
            "Write its count in the top free box of its column."
        ),
        _("Tied symbols all score. A missing symbol is ignored."),
        _(
            "One tile can complete up to {most} squares. Score each.",
            most=constants.SQUARES_PER_TILE,
        ),
    ]
    counts = join_with_and([counted(which, count) for which, count in SQUARE.counts.items()])
    example = [
        _("This square shows {counts}.", counts=counts),
        _("Suns are rarest, so *write {value}* in the sun column.", value=SQUARE.value),
    ]
    return [
        Section(_("Set-up"), set_up),
        Section(_("A round"), turn),
        Section(_("Scoring"), scoring),
        Section(_("Example"), example, Figure(_square, 41, 2 * TILE + 0.6)),
    ]


def _back() -> list[Section]:
    markers = [
        _(
            "Each works once: put it on a free spot of *the tile you just laid*, "
            "before you count.† It stays there as one more symbol."
        ),
        _("A tile holds {most} symbols at most.", most=constants.SYMBOLS_PER_TILE),
    ]
    targets = [
        _("*row {row}* with {count} players", row=row, count=count)
        for count, row in constants.TARGET_ROWS.items()
    ]
    end = [
        _("The target is {rows}.", rows=join_with_and(targets)),
        _("Once any column reaches it, play that round to its end."),
        _("Bag empty before then? Tally without the {bonus}.†", bonus=constants.TARGET_BONUS),
    ]
    tally = [
        _("*Strike every row that has a gap*, and add up what is left."),
        _("Add *{points}* for each unused marker.", points=constants.MARKER_POINTS),
        _("Add *{bonus}* if you reached the target row.", bonus=constants.TARGET_BONUS),
        _("Most points win. In a tie, more complete rows win; if those are level too, you share."),
    ]
    mistakes = [
        _("*Scoring the commonest symbol.* Only the rarest counts."),
        _("*Skipping a square that lacks a symbol.* It still scores."),
        _("*Missing a lone symbol.* It is the rarest, and scores just 1."),
        _("*Marking an older tile.* Only the new one takes a marker."),
        _("*Keeping a row with a gap.* Even the target row is struck."),
    ]
    return [
        Section(_("Extra markers"), markers),
        Section(_("End of the game"), end),
        Section(_("Final tally"), tally, Figure(_struck_rows, 25.3, 27)),
        Section(_("Common mistakes"), mistakes),
    ]


def _emblem(pen: Pen, x: float, y: float) -> None:
    for index, which in enumerate(SYMBOLS):
        symbol(pen, which, x + 2.4 + index * 4.8, y, 2.1)


def _square(pen: Pen) -> None:
    for index, tile in enumerate(TILES):
        x, y = index % 2 * (TILE + 0.6), index // 2 * (TILE + 0.6)
        pen.box(x, y, TILE, TILE)
        for which, (across, down) in zip(tile, SPOTS, strict=False):
            symbol(pen, which, x + across * TILE, y + down * TILE, 2.2)
    for index, (which, count) in enumerate(SQUARE.counts.items()):
        y, scores = 3.6 + index * 8.2, which in SQUARE.symbols
        pen.box(27, y - 3.4, 13.8, 6.8, Style(fill=PALE_GOLD, weight=0.5) if scores else THIN, 3.4)
        symbol(pen, which, 31, y, 2.2)
        pen.text(36.6, y, str(count), Font(11, bold=scores), CENTRE)


def _struck_rows(pen: Pen) -> None:
    with pen.at(0, 0, scale=0.74):
        grid = Grid(0, 0, 34, 6.1, max(map(len, COLUMNS)))
        grid.draw(pen)
        grid.fill(pen, COLUMNS, 12)
