"""The Runes tracker's forms, and what its panels need to know."""

from typing import Any, ClassVar

from msgspec import convert
from wtforms import Form

from companion.games.game import Game
from companion.games.runes import facts
from companion.games.runes.events import RunesOptions
from companion.games.runes.table import Table, outcome
from companion.i18n import N_
from companion.i18n import runes as words
from companion.web.context import store
from companion.web.forms import Fields, FinishForm, MoveForm, any_of, flag, number, one_of, read
from companion.web.gamepages import Facts, GamePages


class OptionsForm(Form):
    variant = one_of(N_("Variant"), facts.VARIANTS, required=False)
    overbuild_others = flag(N_("Allow overbuilding others"))
    coin_colours = any_of(N_("Coin colours"), facts.COIN_COLOURS)


class OpeningForm(MoveForm):
    colour = one_of(N_("The stone's colour"), facts.COLOURS)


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
    shape = one_of(N_("Line or circle"), facts.SHAPES)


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
    styles: ClassVar = ["runes", "runes-panels"]
    terms: ClassVar = {"facts": facts, "words": words}

    def facts(self, game: Game, state: Table) -> Facts:
        found = Facts([])
        for seat, tray in enumerate(state.trays):
            found.flags += [f"{seat}:formations-{n + 1}" for n in range(tray.formations)]
            found.numbers[f"{seat}:coins"] = tray.coins
        return found

    def ready_panels(self, game: Game) -> list[str]:
        allowed = game.state.options.allowed
        panels = ["opening", "stone", "overbuild", "formation", "tray"]
        panels += ["ritual", "extra_coins"] if allowed.rituals else []
        return panels + (["replace_coins"] if allowed.strong_rituals else [])

    def read_options(self, fields: Fields, seats: int) -> RunesOptions:
        """The set-up page has a colour for every seat there could be; the first ones count."""
        chosen = read(OptionsForm(fields))
        chosen["coin_colours"] = chosen.get("coin_colours", [])[:seats]
        return convert({name: v for name, v in chosen.items() if v != []}, RunesOptions)

    def rules_query(self, game: Game) -> dict[str, Any]:
        return {**super().rules_query(game), "variant": game.state.options.variant}

    def starter(self, game: Game) -> int | None:
        """In a rematch, whoever had most coins left, unless the table has to choose."""
        before = store().games.before(game.id)
        seats = outcome(before.game.state).next_starters if before else []
        return seats[0] if len(seats) == 1 else None

    def seat_class(self, game: Game, seat: int) -> str:
        return f"coins-{game.state.options.coin_colour(seat)}"

    def panel_for(self, event_type: str) -> str:
        return "formation" if event_type == "break" else event_type
