"""A player's own page."""

from typing import NamedTuple

from flask import Blueprint, render_template, request

from companion.engine import GAMES
from companion.store.history.career import Career
from companion.store.history.games import GameSummary
from companion.store.history.statistics import Figures, Period
from companion.web.context import store
from companion.web.history import renaming
from companion.web.history.season import chosen_season
from companion.web.play.game_pages import PAGES
from companion.web.result.chart import Bar, bars_of

blueprint = Blueprint("players", __name__, url_prefix="/stats")
blueprint.register_blueprint(renaming.blueprint)

RIVALS, BEST_GAMES, CHARTED_GAMES = 12, 3, 12


class Section(NamedTuple):
    """What the page says about one kind of game."""

    kind: str
    figures: Figures
    bars: list[Bar]
    insight: object
    detailed: int
    """The games behind the insight: those of which more is known than the score."""
    best: list[GameSummary]


@blueprint.get("/player")
def show() -> str:
    key, name = renaming.asked_player()
    kind = request.args.get("game") if request.args.get("game") in GAMES else None
    season = chosen_season()
    period = season.period
    career = Career(store().database, key, period, kind)
    sections = (_section(key, period, each) for each in ([kind] if kind else GAMES))
    return render_template(
        "history/player.html",
        key=key,
        name=name,
        kind=kind,
        rivals=career.rivals(RIVALS),
        sections=[section for section in sections if section],
        news=renaming.news(key, name),
        season=season,
    )


def _section(key: str, period: Period, kind: str) -> Section | None:
    figures = store().statistics.figures(kind, 0, 1, period, key)
    if not figures:
        return None
    career = Career(store().database, key, period, kind)
    bars = bars_of(career.latest_scores(CHARTED_GAMES))
    endings = career.endings()
    insight, detailed = PAGES[kind].insight(endings), sum(ending.games for ending in endings)
    return Section(kind, figures[0], bars, insight, detailed, career.best_games(BEST_GAMES))
