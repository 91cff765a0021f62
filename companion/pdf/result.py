"""A finished game on one page: who won and why, the sheets or trays, and the figures."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from babel.dates import format_date

from companion.engine.duplicates import in_doubt
from companion.engine.game import Game
from companion.i18n import N_, _, join_with_and, language
from companion.i18n.seats import SeatName
from companion.i18n.sentences import WORDINGS
from companion.i18n.wording import winners
from companion.pdf.furniture import NOTE, PAGE_MARGIN, page_foot, page_head, page_width
from companion.pdf.names import misprinted, printable_names, shortened, write_name
from companion.pdf.pen import CENTRE, THICK, THIN, Font, Pen, Style
from companion.pdf.symbols import PALE_GOLD, crown

FinalDrawing = Callable[[Pen, Any, Sequence[SeatName], float, float], None]
"""Takes the result, the names, and the width and height that are left."""
FINAL_DRAWINGS: dict[str, FinalDrawing | None] = {}
HEADLINE, BODY = Font(18, bold=True), Font(10.5)
ROW, LABEL_WIDTH, NAME_WIDTH = 7, 44, 48  # a row's height, and two widths


def draw(pen: Pen, game: Game, day: date) -> None:
    width, names = page_width(pen), printable_names(game.players)
    rows = WORDINGS[game.rules.name].table(game.result)
    with pen.page(), pen.at(PAGE_MARGIN, PAGE_MARGIN):
        page_head(pen, game.rules.full_title, format_date(day, "long", locale=language.get()))
        pen.line((0, 10), (width, 10), style=THICK)
        y = _winners_and_reasons(pen, game, names, width) + 5
        with pen.at(0, y):
            _table(pen, game, rows, names, width)
        y += (len(rows) + 2) * ROW + 8
        if changed := join_with_and([str(name) for _typed, name in misprinted(game.players)]):
            note = N_("Not printed in full, as the font lacks some characters: {names}")
            y = pen.paragraph(0, y - 6, [_(note, names=changed)], NOTE, width) + 5
        if draw_final := FINAL_DRAWINGS[game.rules.name]:
            with pen.at(0, y):
                draw_final(pen, game.result, names, width, pen.height - 2 * PAGE_MARGIN - y - 4)
        page_foot(pen)


def _winners_and_reasons(pen: Pen, game: Game, names: Sequence[SeatName], width: float) -> float:
    short = [shortened(pen, name, BODY, NAME_WIDTH) for name in names]
    crown(pen, 5, 20, 5)
    y = pen.paragraph(14, 14.5, [winners(game.result, short)], HEADLINE, width - 14)
    doubt = [_("An entry is in doubt, so this result may change.")] if in_doubt(game) else []
    reasons = " ".join([*WORDINGS[game.rules.name].reasons(game.result, short), *doubt])
    return pen.paragraph(14, y + 0.5, [reasons], BODY, width - 14)


def _table(
    pen: Pen,
    game: Game,
    rows: Sequence[tuple[str, Sequence[int | str]]],
    names: Sequence[SeatName],
    width: float,
) -> None:
    """The last of the `rows` is the score. The winners' columns stand out."""
    result, step = game.result, (width - LABEL_WIDTH) / len(names)
    rows = [*rows, (_("Place"), [player.rank for player in result.players])]
    for seat, name in enumerate(names):
        left = LABEL_WIDTH + seat * step
        if seat in result.winners:
            pen.box(left + 0.4, 0, step - 0.8, (len(rows) + 1) * ROW, Style(None, PALE_GOLD), 1.6)
        write_name(pen, left + step / 2, ROW / 2, name, 11, step - 3, CENTRE)
    for index, (label, figures) in enumerate(rows, 1):
        is_score, y = index == len(rows) - 1, index * ROW
        font = Font(12, bold=True) if is_score else BODY
        pen.line((0, y), (width, y), style=Style(weight=0.35) if is_score or index == 1 else THIN)
        pen.text(0, y + ROW / 2, label, font)
        for seat, figure in enumerate(figures):
            pen.text(LABEL_WIDTH + (seat + 0.5) * step, y + ROW / 2, str(figure), font, CENTRE)
