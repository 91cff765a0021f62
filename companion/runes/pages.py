"""What the shared pages ask of Runes."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import convert
from msgspec.structs import asdict

from companion.engine.game import Game
from companion.engine.log import Entry, Event
from companion.engine.refusal import Refusal
from companion.i18n import _
from companion.runes import trays
from companion.runes import wording as words
from companion.runes.forms import BY_TYPE, OptionsForm
from companion.runes.rules import constants
from companion.runes.rules.events import RunesOptions, Stone, TrayShows
from companion.runes.rules.table import outcome
from companion.store.saved import Ending
from companion.web.forms import (
    Fields,
    read,
)
from companion.web.play.game_pages import GamePages, Past


class RunesPages(GamePages):
    forms = BY_TYPE
    shared_panels: ClassVar = {"break": "formation", "tray": "trays", "trays": "trays"}
    styles: ClassVar = ["runes/trays", "runes/panels"]
    seat_fields = ("coin_colours",)
    drawing_styles: ClassVar = ["runes/drawings"]
    styles_everywhere: ClassVar = ["runes/mood"]
    script = "runes/play.all"
    terms: ClassVar = {"constants": constants, "words": words}
    ways_to_keep = ("moves", "result")

    def kinds(self, game: Game) -> dict[str, str]:
        allowed = game.state.options.allowed
        kinds = {"stone": _("Stone"), "overbuild": _("Overbuild"), "formation": _("Line or circle")}
        if allowed.rituals:
            kinds |= {"ritual": _("Ritual"), "extra_coins": _("Extra coins")}
        if allowed.strong_rituals:
            kinds["replace_coins"] = _("Replace coins")
        return kinds | {"opening": _("Opening stone")}

    def ready_panels(self, game: Game) -> list[str]:
        return [name for name in self.kinds(game) if name != "formation"] + ["trays"]

    def seat_data(self, game: Game, seat: int) -> dict[str, Any]:
        return asdict(game.state.trays[seat])

    def to_correct(self, game: Game, entry: Entry) -> Fields:
        if isinstance(entry.event, TrayShows):
            return trays.count_to_correct(game, entry)
        return super().to_correct(game, entry)

    trays_to_count = staticmethod(trays.trays_to_count)

    read_result = staticmethod(trays.read_result)

    def read_events(self, game: Game, fields: Fields) -> list[Event]:
        if fields.get("type") == "trays":
            return trays.read_count(game, fields)
        if "own" in fields:  # where one may only overbuild oneself, the panel asks for no owner
            fields["owner"] = fields.get("player", "")
        events = super().read_events(game, fields)
        if "missed" in fields and hasattr(move := events[0], "coins"):
            owner = getattr(move, "owner", int(fields["player"]))
            events.insert(0, Stone(owner, "grey", move.coins))
        return events

    def remedy(self, refusal: Refusal) -> tuple[str, dict[str, str]] | None:
        """A stone that the app has missed is entered first, as a grey one with as many coins."""
        if refusal.code != "coins_not_placed":
            return None
        return _("The stone is there: count it and carry on"), {"missed": "true"}

    def read_options(self, fields: Fields, seats: int) -> RunesOptions:
        """The set-up page has a colour for every seat there could be; the first ones count."""
        chosen = read(OptionsForm(fields))
        chosen["coin_colours"] = chosen.get("coin_colours", [])[:seats]
        return convert({name: v for name, v in chosen.items() if v != []}, RunesOptions)

    def table_options(self, query: Fields) -> dict[str, str]:
        """`overbuild` says whether other players' stones may be overbuilt."""
        options = {}
        for variant, allowed in constants.VARIANTS.items():
            if query.get("variant") == variant:
                options = {"variant": variant, "overbuild": str(allowed.overbuild_others).lower()}
        asked = query.get("overbuild") or query.get("overbuild_others")
        return options | {"overbuild": asked} if asked in ("true", "false") else options

    def lesson(self, query: Fields) -> dict[str, Any]:
        options = self.table_options(query)
        variant = options.get("variant", constants.DEFAULT_VARIANT)
        allowed = convert({"variant": variant}, RunesOptions).allowed
        others = options["overbuild"] == "true" if options else allowed.overbuild_others
        chosen = "true" if others and not allowed.overbuild_others else None
        set_up = {"variant": variant, "overbuild_others": chosen}
        return {"variant": variant, "allowed": allowed, "others": others, "set_up_options": set_up}

    def insight(self, endings: Sequence[Ending]) -> list[tuple[int, int]]:
        """Games and wins: first with a formation held at the end, and then without."""
        held = [ending for ending in endings if ending.figures["formations"]]
        others = [ending for ending in endings if not ending.figures["formations"]]
        return [
            (sum(each.games for each in group), sum(each.games for each in group if each.won))
            for group in (held, others)
        ]

    def starter(self, past: Past) -> int | None:
        """In a rematch, whoever had most coins left, unless the table has to choose."""
        seats = outcome(past.previous.state).next_starters if past.previous else []
        return seats[0] if len(seats) == 1 else None

    def seat_class(self, game: Game, seat: int) -> str:
        return f"coins-{game.state.options.coin_colour(seat)}"
