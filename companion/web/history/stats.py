"""A season as one ranked table, and how its figures are written."""

from decimal import ROUND_HALF_UP, localcontext

from babel.numbers import format_decimal, format_percent
from flask import Blueprint, render_template, request

from companion.engine import GAMES
from companion.i18n import language
from companion.store.history.statistics import SORTS, Period
from companion.web.context import store
from companion.web.history.games import page_number
from companion.web.history.season import chosen_season

blueprint = Blueprint("stats", __name__, url_prefix="/stats")

PAGE_SIZE = 40
"""So many rows fit on a sheet of paper."""


@blueprint.get("")
def index() -> str:
    statistics, page, season = store().statistics, page_number(), chosen_season()
    kind = _kind(season.period)
    sorts = [sort for sort in SORTS if kind or sort != "mean"]
    sort = request.args["sort"] if request.args.get("sort") in sorts else "wins"
    rows = statistics.figures(kind, (page - 1) * PAGE_SIZE, PAGE_SIZE + 1, season.period, sort=sort)
    return render_template(
        "history/stats.html",
        season=season,
        kind=kind,
        sorts=sorts,
        sort=sort,
        rows=rows[:PAGE_SIZE],
        ends=statistics.first_and_last(kind, season.period),
        record=kind and statistics.record(kind, season.period),
        page=page,
        more=len(rows) > PAGE_SIZE,
    )


def _kind(period: Period) -> str | None:
    """The game that was played last, until one is chosen. An empty choice is all games."""
    kind = request.args.get("game")
    if kind == "" or kind in GAMES:
        return kind or None
    ends = store().statistics.first_and_last(None, period)
    return ends[-1].kind if ends else None


@blueprint.app_template_filter()
def percent(share: float) -> str:
    with localcontext(rounding=ROUND_HALF_UP):
        return format_percent(share, locale=language.get())


@blueprint.app_template_filter()
def decimal(number: float) -> str:
    """6.25 is 6.3, also where adding floats has made it 6.2499999999."""
    with localcontext(rounding=ROUND_HALF_UP):
        return format_decimal(round(number, 9), "0.0", locale=language.get())
