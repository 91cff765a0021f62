"""Dates in the phone's time zone, and giving a game the day on which it was played."""

from datetime import UTC, date, datetime, time, timedelta, timezone

from babel.dates import format_date, format_time, get_datetime_format
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.i18n import N_, _, language
from companion.store.history.games import InTheFuture
from companion.web.access import household
from companion.web.context import now, saved_game, store
from companion.web.forms import Malformed

blueprint = Blueprint("dates", __name__)

FIRST_DAY = date(1900, 1, 2)
"""A record cannot hold a time before 1900, in any zone."""
MOST_OFFSET_MINUTES = 15 * 60
IN_THE_FUTURE = N_("A game cannot be played in the future. Please pick an earlier day.")


def when(moment: datetime, *, clock: bool = True) -> Markup:
    """In UTC, and saying so, until dates.js puts it into the phone's time zone."""
    moment, locale = moment.astimezone(UTC), language.get()
    text = format_date(moment, locale=locale)
    if clock:
        pattern = str(get_datetime_format(locale=locale)).replace("'", "")
        text = pattern.format(f"{format_time(moment, 'short', locale=locale)} UTC", text)
    tag = Markup('<time datetime="{}" data-show="{}">{}</time>')
    return tag.format(f"{moment:%Y-%m-%dT%H:%M:%SZ}", "clock" if clock else "day", text)


def phone_zone(parameter: str = "utc_offset") -> timezone:
    """From the minutes east of UTC that a script has sent. UTC without one, as in `when`."""
    minutes = request.values.get(parameter, 0, type=int)
    return timezone(timedelta(minutes=minutes if abs(minutes) <= MOST_OFFSET_MINUTES else 0))


def read_day(typed: str) -> date:
    """Raises `Malformed`."""
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise Malformed(_("Please enter a date, such as 2025-12-24.")) from None
    if day < FIRST_DAY:
        raise Malformed(_("That is too long ago. Please check the year."))
    return day


@blueprint.route("/games/<game_id>/date", methods=["GET", "POST"])
@household
def change(game_id: str) -> ResponseReturnValue:
    """The game keeps its time of day. The script sends that, with the new day's offset."""
    saved = saved_game()
    if saved.deleted:
        return redirect(url_for("history.index", deleted=game_id), 303)
    if request.method != "POST":
        return _form()
    try:
        day = read_day(request.form.get("day", ""))
    except Malformed as problem:
        return _form(str(problem)), 422
    old = saved.game.started_at.astimezone(phone_zone()).time()
    clock = request.form.get("time", old, time.fromisoformat).replace(microsecond=old.microsecond)
    try:
        store().history.move(game_id, datetime.combine(day, clock, phone_zone()), now())
    except InTheFuture:
        return _form(_(IN_THE_FUTURE)), 422
    return redirect(url_for("play.show", game_id=game_id, _anchor="played"), 303)


def _form(message: str | None = None) -> str:
    summary = store().history.game(saved_game().number)
    typed = request.form.get("day")
    return render_template("history/date.html", game=summary, typed=typed, message=message)
