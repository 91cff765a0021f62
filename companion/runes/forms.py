"""A form for the set-up, and one for each kind of move."""

from wtforms import Form

from companion.i18n import N_
from companion.runes.rules import constants
from companion.web.forms import FinishForm, MoveForm, any_of, flag, number, one_of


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


BY_TYPE: dict[str, type[Form]] = {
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
