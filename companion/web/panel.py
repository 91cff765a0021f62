"""A panel over the play screen: which one, filled in how.

`static/js/panels.js` fills the panels that come with the page in the same way.
"""

from fnmatch import fnmatchcase
from typing import Any, Self
from urllib.parse import urlencode

from markupsafe import Markup

from companion.web.forms import Fields
from companion.web.invite import invitations
from companion.web.screen import Reason, Screen

READING_PANELS = ("menu", "log", "invite")
CARRIED = ("player", "symbols", "markers", "same_tile", "replaces")
"""The choices that come along from one panel to another."""


class Panel:
    def __init__(
        self, screen: Screen, name: str, values: Fields, reason: Reason | None = None
    ) -> None:
        self.screen = screen
        self.name = name
        self.values = values
        self.reason = reason
        self.player = screen.seat(values.get("player"))
        self.place = screen.game.place(values.get("replaces"))
        """Of the entry being corrected."""
        self.facts = screen.facts if self.place is None else screen.facts_before(self.place)

    @classmethod
    def asked_for(cls, screen: Screen, values: Fields, reason: Reason | None = None) -> Self | None:
        """The panel for a link or a refused form, if there is such a panel."""
        place = screen.game.place(values.get("replaces"))
        if place is not None and not {"panel", "type"} & values.keys():
            entry = screen.game.entries[place]
            values = screen.fields(entry.event, replaces=entry.id)
        name = screen.pages.panel_for(values.get("panel") or values.get("type", ""))
        panel = cls(screen, name, values, reason)
        return panel if panel._possible() else None

    def _possible(self) -> bool:
        if self.name in READING_PANELS or not self.screen.writable:
            return self.name in READING_PANELS
        if self.name == "names":
            return True
        if self.name not in self.screen.pages.forms:
            return False
        open_to_it = (
            self.correcting if self.values.get("replaces") else not self.screen.game.finished
        )
        return open_to_it and (self.name == "finish" or self.player is not None)

    @property
    def correcting(self) -> bool:
        return self.place is not None

    def render(self) -> str:
        folder = self.screen.game.rules.name if self.name in self.screen.pages.forms else "play"
        extra = {"invitations": invitations(self.screen.url)} if self.name == "invite" else {}
        return self.screen.render(f"{folder}/panels/{self.name}.html", panel=self, **extra)

    def has(self, name: str, value: object) -> bool:
        return str(value) in self.values.getlist(name)

    def number(self, name: str) -> int:
        return self.values.get(name, 0, int)

    def needs(self, terms: str) -> Markup:
        """Attributes for a fieldset that is there only while these flags hold ("!" for not).

        Without a script, a term about a field that is still to be chosen holds if it could.
        """
        filled = terms.replace("{player}", str(self.player)).replace("{owner}", "*")
        holds = all(map(self._holds, filled.split()))
        return Markup(' data-needs="{}"{}').format(terms, "" if holds else " hidden disabled")

    def _holds(self, term: str) -> bool:
        if term.startswith("!"):
            return term[1:] not in self.facts.flags
        return any(fnmatchcase(flag, term) for flag in self.facts.flags)

    def link(self, name: str, **more: Any) -> str:
        carried = [(key, value) for key in CARRIED for value in self.values.getlist(key)]
        return f"{self.screen.url}?{urlencode([('panel', name), *carried, *more.items()])}"
