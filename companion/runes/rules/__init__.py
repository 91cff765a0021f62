"""The rules of Runes, as pure functions over frozen values."""

from collections.abc import Mapping
from typing import ClassVar

from companion.engine.log import Event
from companion.engine.rules import Rules
from companion.runes.rules import constants, play, table
from companion.runes.rules.events import (
    Formation,
    Opening,
    Overbuild,
    ReplaceCoins,
    RunesOptions,
    Stone,
    TrayShows,
)


class Runes(Rules[table.Table]):
    name = "runes"
    title = "Runes"
    full_title = "Runes: The Game"
    seats = constants.SEATS
    events = tuple(play.RULES)
    highest_wins = False
    options = RunesOptions
    published: ClassVar[Mapping[str, str]] = {
        "tray": "score",
        "formations": "formations",
        "rituals": "rituals",
    }
    published_overall = ("next_starters",)
    order_refusals = frozenset({"coins_not_placed", "no_such_formation", "tray_range"})
    entered_together = (TrayShows,)

    start = staticmethod(play.start)
    apply = staticmethod(play.apply)
    result = staticmethod(table.outcome)

    def starter(self, first: Event) -> int | None:
        return first.player if isinstance(first, Opening) else None

    def duplicate_key(self, event: Event) -> object:
        """Without what one phone may have left out, or may have told another way."""
        match event:
            case Opening():
                return "stone", event.player, constants.coins_for(event.colour, 1)
            case Stone():
                return "stone", event.player, constants.coins_for(event.colour, event.matches)
            case Overbuild():
                return "overbuild", event.player, event.owner, event.colour, event.matches
            case ReplaceCoins():
                return "replace_coins", event.player, event.owner, event.coins
            case Formation():
                return "formation", event.player
        return event
