"""A finished game on one page: who won and why, the sheets or trays, and the figures."""

from collections.abc import Callable, Sequence
from typing import Any

from babel.dates import format_date

from companion.games.game import Game
from companion.i18n import _, language
from companion.i18n.seats import SeatName
from companion.i18n.sentences import WORDINGS
from companion.i18n.wording import winners
from companion.pdf import luminos_pad, runes_tracker
from companion.pdf.furniture import PAGE_MARGIN, page_foot, page_head, page_width
from companion.pdf.names import printable_names, shortened, write_name
from companion.pdf.pen import CENTRE, FINE, HEAVY, Pen, Style, Type
from companion.pdf.symbols import PALE_GOLD, crown

FINAL: dict[str, Callable[[Pen, Any, Sequence[SeatName], float, float], None]] = {
    "luminos": luminos_pad.draw_final,
    "runes": runes_tracker.draw_final,
}
HEADLINE, BODY = Type(18, bold=True), Type(10.5)
ROW, LABELS, NAME_IN_SENTENCE = 7, 44, 48


def title(game: Game) -> str:
    return _("{game} result", game=game.rules.title)


def draw(pen: Pen, game: Game) -> None:
    width, names = page_width(pen), printable_names(pen, game.players)
    day = format_date(game.started_at.astimezone(), "long", locale=language.get())
    rows = WORDINGS[game.rules.name].table(game.result)
    with pen.page(), pen.at(PAGE_MARGIN, PAGE_MARGIN):
        page_head(pen, game.rules.full_title, day)
        pen.line((0, 10), (width, 10), style=HEAVY)
        y = _verdict(pen, game, names, width) + 5
        with pen.at(0, y):
            _table(pen, game, rows, names, width)
        y += (len(rows) + 2) * ROW + 8
        with pen.at(0, y):
            height = pen.height - 2 * PAGE_MARGIN - y - 4
            FINAL[game.rules.name](pen, game.result, names, width, height)
        page_foot(pen)


def _verdict(pen: Pen, game: Game, names: Sequence[SeatName], width: float) -> float:
    short = [shortened(pen, name, BODY, NAME_IN_SENTENCE) for name in names]
    crown(pen, 5, 20, 5)
    y = pen.paragraph(14, 14.5, [winners(game.result, short)], HEADLINE, width - 14)
    reasons = " ".join(WORDINGS[game.rules.name].reasons(game.result, short))
    return pen.paragraph(14, y + 0.5, [reasons], BODY, width - 14)


def _table(
    pen: Pen, game: Game, rows: list[tuple[str, list[int]]], names: Sequence[SeatName], width: float
) -> None:
    """The last of the `rows` is the score. The winners' columns stand out."""
    result, step = game.result, (width - LABELS) / len(names)
    rows = [*rows, (_("Place"), [player.rank for player in result.players])]
    for seat, name in enumerate(names):
        left = LABELS + seat * step
        if seat in result.winners:
            pen.box(left + 0.4, 0, step - 0.8, (len(rows) + 1) * ROW, Style(None, PALE_GOLD), 1.6)
        write_name(pen, left + step / 2, ROW / 2, name, 11, step - 3, CENTRE)
    for place, (label, figures) in enumerate(rows, 1):
        is_score, y = place == len(rows) - 1, place * ROW
        face = Type(12, bold=True) if is_score else BODY
        pen.line((0, y), (width, y), style=Style(weight=0.35) if is_score or place == 1 else FINE)
        pen.text(0, y + ROW / 2, label, face)
        for seat, figure in enumerate(figures):
            pen.text(LABELS + (seat + 0.5) * step, y + ROW / 2, str(figure), face, CENTRE)
