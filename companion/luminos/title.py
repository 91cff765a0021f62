"""Luminos, as the app gets it."""

from companion.i18n import N_
from companion.luminos import paper_tally, squares
from companion.luminos.lookup import TEXTS
from companion.luminos.pages import LuminosPages
from companion.luminos.printables import card, pad
from companion.luminos.rules import Luminos
from companion.luminos.wording import LuminosWording
from companion.pdf import Printable
from companion.title import Title

PRINTABLES = {
    "luminos-pad": Printable(
        Luminos.name,
        N_("{game} score pad"),
        N_("Score sheets with the target rows marked and the tally step by step."),
        pad.draw,
        ("size", "players"),
    ),
    "luminos-card": Printable(
        Luminos.name,
        N_("{game} reference card"),
        N_("From set-up to tally, with an example. Cut it out and fold it."),
        card.draw,
        ("size",),
    ),
}
LUMINOS = Title(
    Luminos(),
    LuminosWording(),
    LuminosPages(),
    TEXTS,
    PRINTABLES,
    pad.draw_final,
    (paper_tally.blueprint, squares.blueprint),
)
