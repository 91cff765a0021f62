"""Saving a game that is typed in afterwards. Its form's field `id` says which game it is."""

from datetime import UTC, datetime, time, timedelta

from companion.engine.game import Game
from companion.exchange.records import content
from companion.exchange.versions import put_in_place
from companion.i18n import _
from companion.web.context import now, store, visitor
from companion.web.forms import Fields, Malformed
from companion.web.history.dates import IN_THE_FUTURE, phone_zone, read_day
from companion.web.start.game_ids import id_for_tally


def saved_as(form_id: str | None) -> Game | None:
    """What this form was saved as, which only the household may know."""
    saved = store().games.load(id_for_tally(form_id)) if visitor().household else None
    return saved.game if saved and not saved.deleted else None


def read_played_at(fields: Fields) -> datetime:
    """If the day is left as it was, now or the time it was saved with. Raises `Malformed`.

    Any other day gets noon, or the minute after that day's last game if that is later.
    """
    typed, zone, earlier = fields.get("played", ""), phone_zone(), saved_as(fields.get("id"))
    default = earlier.started_at if earlier else now()
    default_day = default.astimezone(zone).date()
    day = default_day if typed in ("", str(default_day)) else read_day(typed)
    if day == default_day:
        return default
    if day > now().astimezone(zone).date():
        raise Malformed(_(IN_THE_FUTURE))
    noon, day_end = (datetime.combine(day, clock, zone) for clock in (time(12), time.max))
    last = store().history.last_start_between(noon, day_end)
    return min(last + timedelta(minutes=1) if last else noon, day_end, now()).astimezone(UTC)


def add_or_replace(game: Game) -> None:
    """A version that is replaced can be had back on the backup page."""
    with store().archive.importing() as stored:
        earlier = stored.find(game.id)
        if earlier and earlier.started_at == game.started_at and content(earlier) == content(game):
            stored.bring_back(game.id)
        else:
            put_in_place(stored, game, now())
