"""Runes, as the app gets it."""

from companion.i18n import N_
from companion.pdf import Printable
from companion.pdf.options import OwnOption
from companion.runes.lookup import TEXTS
from companion.runes.pages import RunesPages
from companion.runes.printables import card, tracker
from companion.runes.rules import Runes
from companion.runes.rules.constants import VARIANTS
from companion.runes.wording import RunesWording, variant_name
from companion.title import Title

OWN_OPTIONS = {"variant": OwnOption(N_("Variant"), VARIANTS, variant_name)}
PRINTABLES = {
    "runes-tracker": Printable(
        Runes.name,
        N_("{game} coin tracker"),
        N_("A track for each player's coins, with formations and rituals."),
        tracker.draw,
        ("players",),
        OWN_OPTIONS,
    ),
    "runes-card": Printable(
        Runes.name,
        N_("{game} reference card"),
        N_("The rules of your variant, with an example. Cut it out and fold it."),
        card.draw,
        ("size",),
        OWN_OPTIONS,
    ),
}
RUNES = Title(Runes(), RunesWording(), RunesPages(), TEXTS, PRINTABLES, tracker.draw_final)
