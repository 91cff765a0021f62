"""What a finished game's page says below the result."""

from typing import NamedTuple

from companion.exchange.bgstats import bgstats_link
from companion.i18n.sentences import names_of
from companion.store.history.statistics import BeatenRecord
from companion.store.saved import Saved
from companion.web.context import store
from companion.web.result.chart import Chart, chart_of
from companion.web.result.evening import saved_twice, standings
from companion.web.start.table import is_just_a_result


class Afterword(NamedTuple):
    standings: str
    record: BeatenRecord | None
    chart: Chart | None
    bgstats_link: str
    saved_twice: bool


def afterword_of(saved: Saved) -> Afterword:
    game = saved.game
    link = bgstats_link(game, names_of(game.players))
    chart = None if is_just_a_result(game) else chart_of(game)
    record = store().statistics.beaten_by(saved)
    return Afterword(standings(saved), record, chart, link, saved_twice(game))
