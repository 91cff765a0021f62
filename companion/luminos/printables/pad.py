"""The Luminos score sheet: blank to play on, and filled in for a result."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from companion.i18n import _
from companion.i18n.seats import SeatName
from companion.luminos.printables.symbols import symbol
from companion.luminos.rules import Luminos, constants
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.tally import Tally
from companion.pdf.furniture import SHEET_WIDTH, name_line, print_sheets, reusable, sheet_height
from companion.pdf.names import given_names, write_name
from companion.pdf.options import Options
from companion.pdf.pen import CENTRE, INK, MUTED, RIGHT, THICK, THIN, WHITE, Font, Pen, Style
from companion.pdf.symbols import PALE_GOLD

GRID_LEFT, GRID_WIDTH, GRID_TOP = 17, 40.5, 11.5
HEAD, SUM_GAP, SUM_HEIGHT = 7.5, 1.3, 9
SIDE_LEFT, SIDE_WIDTH = 61, 30
BOX_WIDTH, BOX_HEIGHT = 14, 9
SMALL, HINT = Font(7.5), Font(7, colour=MUTED)


class Grid(NamedTuple):
    """The three columns under their symbols, with a box for each one's sum."""

    left: float
    top: float
    width: float
    row_height: float
    rows: int

    def x(self, column: float) -> float:
        return self.left + (column + 0.5) * self.width / len(SYMBOLS)

    def y(self, row: float) -> float:
        """The middle of a row, counted from 1."""
        return self.top + HEAD + (row - 0.5) * self.row_height

    @property
    def sums_y(self) -> float:
        return self.y(self.rows + 0.5) + SUM_GAP + SUM_HEIGHT / 2

    def draw(self, pen: Pen, targets: Collection[int] = ()) -> None:
        left, right, bottom = self.left, self.left + self.width, self.y(self.rows + 0.5)
        for row in targets:
            pen.box(left, self.y(row - 0.5), self.width, self.row_height, Style(None, PALE_GOLD), 0)
        for row in range(1, self.rows + 1):
            y, strong = self.y(row - 0.5), row == 1 or row in targets or row - 1 in targets
            pen.line((left, y), (right, y), style=Style(weight=0.3) if strong else THIN)
            if targets:  # rows are numbered only to find the target
                font = Font(8, bold=True) if row in targets else HINT
                pen.text(left - 2.8, self.y(row), str(row), font, CENTRE)
        for column, which in enumerate(SYMBOLS):
            symbol(pen, which, self.x(column), self.top + HEAD / 2, 2.7)
        for x in (self.x(0.5), self.x(1.5)):
            pen.line((x, self.top), (x, bottom), style=THIN)
            pen.line((x, bottom + SUM_GAP), (x, bottom + SUM_GAP + SUM_HEIGHT), style=THIN)
        pen.box(left, self.top, self.width, bottom - self.top, Style(weight=0.35), 1.6)
        pen.box(left, bottom + SUM_GAP, self.width, SUM_HEIGHT, Style(weight=0.35), 1.6)

    def fill(self, pen: Pen, columns: Sequence[Sequence[int]], size: float) -> None:
        """Writes the values, strikes the incomplete rows and adds up the rest."""
        complete = min(map(len, columns))
        for column, values in enumerate(columns):
            for row, value in enumerate(values, 1):
                font = Font(size, colour=INK if row <= complete else MUTED)
                pen.text(self.x(column), self.y(row), str(value), font, CENTRE)
            total = str(sum(values[:complete]))
            pen.text(self.x(column), self.sums_y, total, Font(size + 1, bold=True), CENTRE)
        for row in range(complete + 1, max(map(len, columns)) + 1):
            pen.line((self.x(-0.35), self.y(row) + 0.5), (self.x(2.35), self.y(row) - 0.5))


def draw(pen: Pen, options: Options) -> None:
    counts = [options.players] if options.players else list(constants.SEATS)
    unnamed = reusable(pen, "sheet", lambda: _sheet(pen, counts))

    def sheet(name: SeatName | None) -> None:
        unnamed()
        name_line(pen, 33, SHEET_WIDTH, 8, name)

    names = given_names(options.names, options.players or 0) if options.names else [None]
    sheets = [reusable(pen, f"seat{n}", partial(sheet, name)) for n, name in enumerate(names)]
    print_sheets(pen, options, sheets, blank=reusable(pen, "spare", partial(sheet, None)))


def draw_final(pen: Pen, tally: Tally, names: Sequence[SeatName], w: float, h: float) -> None:
    """Every player's sheet as the game left it, side by side. A bare total has none."""
    if all(player.total_only for player in tally.players):
        return
    rows = max(tally.target_row, *(len(c) for player in tally.players for c in player.columns))
    step = w / len(names)
    width, row_height = min(step - 9, 60), min(9, (h - 22 - HEAD - SUM_HEIGHT) / rows)
    for seat, (name, player) in enumerate(zip(names, tally.players, strict=True)):
        grid = Grid(seat * step + (step - width) / 2 + 2, 7, width, row_height, rows)
        write_name(pen, grid.x(1), 2.5, name, 13, width, CENTRE)
        if player.total_only:
            pen.text(grid.x(1), grid.top + HEAD / 2, _("Total only"), Font(9, colour=MUTED), CENTRE)
            continue
        grid.draw(pen, [tally.target_row])
        grid.fill(pen, player.columns, 12)
        for column, which in enumerate(SYMBOLS):
            _marker(pen, which, grid.x(column), grid.sums_y + 10, used=which not in player.markers)


def _sheet(pen: Pen, counts: Sequence[int]) -> None:
    height, rows = sheet_height(pen), constants.last_row(min(counts))
    row_height = (height - GRID_TOP - HEAD - SUM_GAP - SUM_HEIGHT) / rows
    grid = Grid(GRID_LEFT, GRID_TOP, GRID_WIDTH, row_height, rows)
    pen.text(0, 5.6, Luminos.title, Font(19, bold=True))
    for count in counts:
        _target_tag(pen, grid.y(constants.TARGET_ROWS[count]), count)
    grid.draw(pen, [constants.TARGET_ROWS[count] for count in counts])
    _numbered_step(pen, 0, grid.sums_y - SMALL.leading / 2, 2, _("Sums"))
    with pen.at(SIDE_LEFT, 0):
        _markers(pen, GRID_TOP)
        _tally(pen, GRID_TOP + 25, height)


def _target_tag(pen: Pen, y: float, count: int) -> None:
    tip = GRID_LEFT - 0.2
    outline = (0, y - 3.4), (tip - 2, y - 3.4), (tip, y), (tip - 2, y + 3.4), (0, y + 3.4)
    pen.line(*outline, style=Style(fill=PALE_GOLD, weight=0.2), closed=True)
    pen.text(1.1, y - 1.45, _("Target"), Font(7, bold=True))
    pen.text(1.1, y + 1.3, _("{count} players", count=count), Font(7))


def _markers(pen: Pen, top: float) -> None:
    pen.text(0, top + 1.6, _("Extra markers"), Font(9, bold=True))
    for index, which in enumerate(SYMBOLS):
        _marker(pen, which, 4.4 + index * 10.6, top + 9.6)
    pen.text(0, top + 17, _("Used one? Cross it off."), HINT)


def _marker(pen: Pen, which: Symbol, x: float, y: float, *, used: bool = False) -> None:
    pen.circle(x, y, 4.3)
    symbol(pen, which, x, y, 2.7)
    for side in (-4, 4) if used else ():
        pen.line((x - 4, y - side), (x + 4, y + side), style=THICK)


def _tally(pen: Pen, top: float, bottom: float) -> None:
    """Four steps, whose boxes stand in one column to be added up."""
    pen.text(0, top, _("At the end"), Font(9, bold=True))
    first = _numbered_step(pen, 0, top + 3, 1, _("Strike every row that has a gap.")) + 2.2
    box_left, total_top = SIDE_WIDTH - BOX_WIDTH, bottom - SUM_HEIGHT - 2
    steps = (
        _("Add up each column, then all three."),
        _("Each unused marker scores {points} points.", points=constants.MARKER_POINTS),
        _("Target row reached? Add {bonus}.", bonus=constants.TARGET_BONUS),
    )
    spacing = (total_top - 2 - first) / len(steps)
    for index, text in enumerate(steps):
        y = _numbered_step(pen, 0, first + index * spacing, index + 2, text) + 1
        pen.box(box_left, y, BOX_WIDTH, BOX_HEIGHT)
        middle = y + BOX_HEIGHT / 2
        if index == 0:
            for column, which in enumerate(SYMBOLS):
                symbol(pen, which, 2 + column * 4, middle, 1.7)
        elif index == 1:
            pen.line((0.5, middle + 2.6), (6.5, middle + 2.6))
            pen.text(7.2, middle, f"× {constants.MARKER_POINTS}", Font(9))
        else:
            pen.text(11.7, middle, _("{bonus} or 0", bonus=constants.TARGET_BONUS), Font(8), RIGHT)
        pen.text(box_left - 1, middle, "=", Font(9), RIGHT)
    pen.line((0, total_top - 2), (SIDE_WIDTH, total_top - 2), style=THICK)
    pen.box(box_left - 2, total_top, BOX_WIDTH + 2, bottom - total_top, THICK, 1.6)
    pen.text(0, (total_top + bottom) / 2, _("Total"), Font(10, bold=True))


def _numbered_step(pen: Pen, x: float, y: float, number: int, text: str) -> float:
    pen.circle(x + 1.8, y + SMALL.leading / 2, 1.8, Style(None, INK))
    pen.text(x + 1.8, y + SMALL.leading / 2, str(number), Font(7, True, WHITE), CENTRE)
    return pen.paragraph(x + 4.8, y, text.split("*"), SMALL, SIDE_WIDTH - 4.8)
