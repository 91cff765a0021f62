"""The one object by which a game hands itself to the app."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from flask import Blueprint

from companion import pdf
from companion.engine import GAMES
from companion.engine.rules import Rules
from companion.i18n.sentences import WORDINGS
from companion.i18n.wording import Wording
from companion.pdf.result import FINAL_DRAWINGS, FinalDrawing
from companion.rulebook.topics import RULE_TEXTS, RuleTexts
from companion.web.play.game_pages import PAGES, GamePages


class Title(NamedTuple):
    rules: Rules[Any]
    wording: Wording
    pages: GamePages
    texts: RuleTexts
    printables: Mapping[str, pdf.Printable] = {}
    """By the name in their address."""
    draw_final: FinalDrawing | None = None
    """Draws the sheets or trays on a result's PDF."""
    blueprints: Sequence[Blueprint] = ()
    """Routes that only this game has."""

    def register(self) -> None:
        """Each shared package has a mapping for its own part, and so imports no game."""
        name = self.rules.name
        GAMES[name] = self.rules
        WORDINGS[name] = self.wording
        PAGES[name] = self.pages
        RULE_TEXTS[name] = self.texts
        FINAL_DRAWINGS[name] = self.draw_final
        pdf.PRINTABLES.update(self.printables)
