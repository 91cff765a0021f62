"""Runes: The Game, by Clemens von Bank (CBGame, 2025)."""

from collections.abc import Mapping
from typing import ClassVar

from companion.games.rules import Rules
from companion.games.runes import facts, play, table
from companion.games.runes.events import RunesOptions


class Runes(Rules[table.Table]):
    name = "runes"
    title = "Runes"
    full_title = "Runes: The Game"
    seats = facts.SEATS
    events = tuple(play.RULES)
    highest_wins = False
    options = RunesOptions
    published: ClassVar[Mapping[str, str]] = {
        "tray": "score",
        "formations": "formations",
        "rituals": "rituals",
    }
    published_overall = ("next_starters",)

    start = staticmethod(play.start)
    apply = staticmethod(play.apply)
    result = staticmethod(table.outcome)
