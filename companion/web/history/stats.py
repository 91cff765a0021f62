"""Figures for each player and the household's records, of all time or of one year."""

from typing import Any

from babel.numbers import format_decimal, format_percent
from flask import Blueprint, render_template, request

from companion.engine import GAMES
from companion.i18n import language
from companion.store.history.statistics import ALL_TIME, Period, year_in
from companion.web.context import store
from companion.web.history.dates import phone_zone, utc_offset
from companion.web.history.games import page_number

blueprint = Blueprint("stats", __name__, url_prefix="/stats")

PAGE_SIZE = 30
YEARS = range(1899, 3001)


@blueprint.get("")
def index() -> str:
    statistics, page, period = store().statistics, page_number(), chosen_period()
    skip = (page - 1) * PAGE_SIZE
    figures = {kind: statistics.figures(kind, skip, PAGE_SIZE + 1, period) for kind in GAMES}
    return render_template(
        "history/stats.html",
        figures={kind: rows[:PAGE_SIZE] for kind, rows in figures.items() if rows},
        records={kind: statistics.record(kind, period) for kind in GAMES},
        page=page,
        more=any(len(rows) > PAGE_SIZE for rows in figures.values()),
        **year_choice(),
    )


def chosen_period() -> Period:
    year = _year()
    return year_in(phone_zone(), year) if year else ALL_TIME


def year_choice() -> dict[str, Any]:
    """For a template: the `years` to offer, and the `filters` that links carry on."""
    year, years = _year(), store().statistics.years()
    filters = {"year": year, "utc_offset": utc_offset()} if year else {}
    return {"years": sorted({*years, year} if year else years, reverse=True), "filters": filters}


@blueprint.app_template_filter()
def percent(share: float) -> str:
    return format_percent(share, locale=language.get())


@blueprint.app_template_filter()
def decimal(number: float) -> str:
    return format_decimal(number, "0.0", locale=language.get())


def _year() -> int | None:
    """Nonsense is all years."""
    year = request.args.get("year", 0, type=int)
    return year if year in YEARS else None
