"""The Runes tracker's forms, and what its panels need to know."""

from typing import Any, ClassVar

from msgspec import convert
from msgspec.structs import asdict
from wtforms import Form

from companion.engine.game import Game
from companion.engine.log import Entry, Event
from companion.engine.refusal import Refusal
from companion.i18n import N_, _
from companion.runes import trays
from companion.runes import wording as words
from companion.runes.rules import constants
from companion.runes.rules.events import RunesOptions, Stone, TrayShows
from companion.runes.rules.table import outcome
from companion.web.forms import (
    Fields,
    FinishForm,
    MoveForm,
    any_of,
    flag,
    number,
    one_of,
    read,
)
from companion.web.play.game_pages import GamePages, Past


class OptionsForm(Form):
    variant = one_of(N_("Variant"), constants.VARIANTS, required=False)
    overbuild_others = flag(N_("Allow overbuilding others"))
    coin_colours = any_of(N_("Coin colours"), constants.COIN_COLOURS)


class OpeningForm(MoveForm):
    colour = one_of(N_("The stone's colour"), constants.COLOURS)


class StoneForm(OpeningForm):
    matches = number(N_("Matches"))


class TakeoverForm(MoveForm):
    owner = number(N_("Whose stone"))
    coins = number(N_("Coins on it"))
    breaks = number(N_("Formations broken"), required=False)


class OverbuildForm(TakeoverForm, StoneForm):
    old_matches = number(N_("The old stone's matches"), required=False)
    ritual = flag(N_("Steal a rune stone"))


class FormationForm(MoveForm):
    shape = one_of(N_("Line or circle"), constants.SHAPES)


class ExtraCoinsForm(MoveForm):
    coins = number(N_("Coins on it"))
    roll = number(N_("The roll"))


class ReplaceCoinsForm(TakeoverForm):
    roll = number(N_("The roll"))


class TrayForm(MoveForm):
    coins = number(N_("Coins in the tray"))


class RunesPages(GamePages):
    forms: ClassVar = {
        "opening": OpeningForm,
        "stone": StoneForm,
        "overbuild": OverbuildForm,
        "formation": FormationForm,
        "break": MoveForm,
        "extra_coins": ExtraCoinsForm,
        "replace_coins": ReplaceCoinsForm,
        "ritual": MoveForm,
        "tray": TrayForm,
        "finish": FinishForm,
    }
    shared_panels: ClassVar = {"break": "formation", "tray": "trays", "trays": "trays"}
    styles: ClassVar = ["runes/trays", "runes/panels"]
    script = "runes/play.all"
    terms: ClassVar = {"constants": constants, "words": words}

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

    def rules_query(self, game: Game) -> dict[str, Any]:
        options = game.state.options
        table = {"variant": options.variant, "overbuild": str(options.overbuild_others).lower()}
        return super().rules_query(game) | table

    def starter(self, past: Past) -> int | None:
        """In a rematch, whoever had most coins left, unless the table has to choose."""
        seats = outcome(past.previous.state).next_starters if past.previous else []
        return seats[0] if len(seats) == 1 else None

    def seat_class(self, game: Game, seat: int) -> str:
        return f"coins-{game.state.options.coin_colour(seat)}"
