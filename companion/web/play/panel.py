"""A panel over the play screen: which one, filled in how.

`static/js/play/panels.js` fills in the panels that come with the page.
"""

from typing import Any, Self
from urllib.parse import urlencode

from markupsafe import Markup

from companion.engine.log import Entry
from companion.web.forms import Fields
from companion.web.play.conditions import Condition
from companion.web.play.screen import Reason, Screen

READING_PANELS = ("menu", "log", "invite", "manage")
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
        self.index = screen.game.index_of(values.get("replaces"))
        """Of the entry being corrected."""
        self.correcting = self.index is not None
        self.player = screen.seat(values.get("player", "0" if self.correcting else None))

    @classmethod
    def asked_for(cls, screen: Screen, values: Fields, reason: Reason | None = None) -> Self | None:
        """The panel for a link or a refused form, if there is such a panel."""
        index = screen.game.index_of(values.get("replaces"))
        if index is not None and not {"panel", "type"} & values.keys():
            entry = screen.game.together_with(screen.game.entries[index])[-1]
            values = screen.pages.to_correct(screen.game, entry)
            values["replaces"] = entry.id
        name = values.get("panel") or values.get("type", "")
        panel = cls(screen, screen.pages.shared_panels.get(name, name), values, reason)
        return panel if panel._possible() else None

    @property
    def _enters(self) -> bool:
        pages = self.screen.pages
        return self.name in pages.forms or self.name in pages.shared_panels

    def _possible(self) -> bool:
        if self.name in READING_PANELS or not self.screen.writable:
            return self.name in READING_PANELS
        if not self._enters:
            return self.name == "names" or (self.name == "reopen" and self.screen.asks_before_undo)
        in_time = self.correcting if self.values.get("replaces") else not self.screen.game.finished
        return in_time and (self.player is not None or not self.has_player)

    @property
    def has_player(self) -> bool:
        return hasattr(self.screen.pages.forms.get(self.name), "player")

    @property
    def entries(self) -> list[Entry]:
        """Those being corrected: one, or all of a step that is one thing to the players."""
        game = self.screen.game
        return [] if self.index is None else game.together_with(game.entries[self.index])

    def chosen(self, *names: str) -> str:
        """These fields as they are, for the `with` of a button that presses no other key."""
        return urlencode([(name, self.values[name]) for name in names if name in self.values])

    @property
    def template(self) -> str:
        return f"{self.screen.game.rules.name if self._enters else 'play'}/panels/{self.name}.html"

    def has(self, name: str, value: object) -> bool:
        return str(value) in self.values.getlist(name)

    def number(self, name: str) -> int:
        return self.values.get(name, 0, int)

    def needs(self, *terms: Any) -> Markup:
        """Attributes for a fieldset that is offered only while this `Condition` holds.

        A correction or a refused form offers everything, so that nothing chosen drops out unseen.
        """
        if self.correcting or self.reason:
            return Markup()
        condition, owner = Condition(*terms), self.screen.seat(self.values.get("owner"))
        holds = condition.holds(self.screen.panel_data.table.seats, self.player, owner)
        return Markup(' data-needs="{} {} {}"{}').format(*condition, "" if holds else " disabled")

    def link(self, name: str, **more: Any) -> str:
        carried = [(key, value) for key in CARRIED for value in self.values.getlist(key)]
        return f"{self.screen.url}?{urlencode([('panel', name), *carried, *more.items()])}"
