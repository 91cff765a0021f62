"""The days that the statistics are narrowed to: `?from=2025-03-01&to=2025-06-30`.

Each is a whole day on the phone's clock. filters.js adds `from_offset` and `to_offset`, which
differ if the clocks change in between.
"""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from flask import request

from companion.i18n import _
from companion.store.history.statistics import ALL_TIME, Period
from companion.store.tables.columns import sortable_time
from companion.web.forms import Malformed
from companion.web.history.dates import phone_zone, read_day

PARAMETERS = ("from", "to", "from_offset", "to_offset")
LAST_DAY = date(9000, 1, 1)
"""Far enough from the last date that Python knows."""
NEVER = Period(before="")
HALF_A_DAY = timedelta(hours=12)


class Season(NamedTuple):
    query: dict[str, str]
    """What links carry on."""
    period: Period = NEVER
    first_noon: datetime | None = None
    last_noon: datetime | None = None
    problem: str | None = None


def chosen_season() -> Season:
    query = {key: request.args[key] for key in PARAMETERS if request.args.get(key)}
    try:
        first, last = _noon("from"), _noon("to")
    except Malformed as problem:
        return Season(query, problem=str(problem))
    if first and last and first.date() > last.date():
        return Season(query, problem=_("The first day is after the last. Please change one."))
    period = Period(
        sortable_time(first - HALF_A_DAY) if first else ALL_TIME.since,
        sortable_time(last + HALF_A_DAY) if last else ALL_TIME.before,
    )
    return Season(query, period, first, last)


def _noon(key: str) -> datetime | None:
    if typed := request.args.get(key):
        day = min(read_day(typed), LAST_DAY)
        return datetime.combine(day, time(12), phone_zone(f"{key}_offset"))
    return None
