"""What one phone sees of a game: the board or result, the notices, and the last entry."""

from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple

from flask import current_app, request, url_for
from msgspec import to_builtins

from companion.games.entering import redoable, undoable
from companion.games.log import Entry, Event, Line
from companion.games.rules import Standing
from companion.i18n.seats import seat_names
from companion.i18n.sentences import WORDINGS, Said, describe
from companion.i18n.wording import winners
from companion.store.rows import Saved
from companion.web.access import may_change, phone_tag
from companion.web.context import now
from companion.web.forms import Fields
from companion.web.gamepages import Facts, GamePages
from companion.web.luminos import LuminosPages
from companion.web.runes import RunesPages

PAGES: dict[str, GamePages] = {"luminos": LuminosPages(), "runes": RunesPages()}
SEAT_COOKIE = "companion_seat"
TWIN_NOTICE_ENTRIES, TWIN_NOTICE_TIME = 4, timedelta(minutes=1)
"""A possible double is pointed out until both this many entries and this time have passed."""


class Reason(NamedTuple):
    """Why something was refused, and the link to its rule."""

    message: str
    rule: str | None = None


class Screen:
    def __init__(self, saved: Saved) -> None:
        self.saved = saved
        self.game = game = saved.game
        self.pages = PAGES[game.rules.name]
        self.wording = WORDINGS[game.rules.name]
        self.seats = seat_names(game.players)
        self.names = [str(seat) for seat in self.seats]
        self.result = game.result

    @cached_property
    def url(self) -> str:
        return url_for("play.show", game_id=self.game.id)

    @cached_property
    def writable(self) -> bool:
        return may_change(self.saved)

    @cached_property
    def me(self) -> int | None:
        """The seat that this phone has chosen as its own."""
        return self.seat(request.cookies.get(SEAT_COOKIE))

    @property
    def order(self) -> list[int]:
        """This phone's own seat, and then on round the table."""
        count = len(self.seats)
        return [((self.me or 0) + step) % count for step in range(count)]

    @property
    def ranking(self) -> list[tuple[int, Standing]]:
        return sorted(enumerate(self.result.players), key=lambda seat: seat[1].rank)

    @property
    def headline(self) -> str:
        return winners(self.result, self.names)

    @property
    def last(self) -> Line | None:
        return undoable(self.game)

    @property
    def redo(self) -> tuple[Line, Line] | None:
        return redoable(self.game)

    @property
    def twins(self) -> list[Entry]:
        """Recent entries that another phone made too, while both stand."""
        entries, since = self.game.entries, now() - TWIN_NOTICE_TIME
        return [
            entry
            for place, entry in enumerate(entries)
            if (twin := entry.versions[-1].twin) and twin not in self.game.void
            if entry.at > since or len(entries) - place <= TWIN_NOTICE_ENTRIES
        ]

    @property
    def rematch_url(self) -> str | None:
        if self.saved.rematch is None:
            return None
        return url_for("play.show", game_id=self.saved.rematch, me=self.me)

    def sent_here(self, entry: Entry) -> bool:
        return entry.versions[-1].sender == phone_tag()

    def seat(self, text: str | None) -> int | None:
        return next((seat for seat in range(len(self.seats)) if str(seat) == text), None)

    def said(self, line: Line) -> Said:
        """What counts is told with what came of it, and anything else as it was sent."""
        assert line.event is not None
        place = self.game.place(line.replaces or line.id)
        if place is None or self.game.entries[place].versions[-1] != line:
            return describe(self.game, line.event, self.names)
        return self.said_at(place)

    def said_at(self, place: int) -> Said:
        return describe(self.game, self.game.entries[place].event, self.names, place)

    @staticmethod
    def fields(event: Event | None, **more: str | None) -> Fields:
        """The form that would send this event, or an undo."""
        fields = Fields()
        for name, value in {**(to_builtins(event) if event else {"type": "undo"}), **more}.items():
            for item in value if isinstance(value, list | tuple) else [value]:
                if item is not None:
                    fields.add(name, "true" if item is True else str(item))
        return fields

    @cached_property
    def facts(self) -> Facts:
        return self.facts_before(len(self.game.entries))

    def facts_before(self, place: int) -> Facts:
        """Of the state that the entry at `place` met."""
        facts = self.pages.facts(self.game, self.game.states[place])
        facts.flags += [f"{seat}:is-{seat}" for seat in range(len(self.seats))]
        facts.flags += [f"me-{self.me}"] if self.game.finished else ["playing", f"me-{self.me}"]
        facts.names = self.names
        return facts

    def rules_url(self, topic: str | None = None) -> str:
        return url_for("rules.index", _anchor=topic, **self.pages.rules_query(self.game))

    def render(self, template: str, **context: Any) -> str:
        """Straight through Jinja, since Flask's signals and context processors only add time."""
        shared = {"screen": self, "game": self.game, "saved": self.saved, "names": self.names}
        page = current_app.jinja_env.get_template(template)
        return page.render(**shared, **self.pages.terms, **context)

    def update(self) -> dict[str, object]:
        """What the page's script swaps in."""
        return {
            "version": self.saved.version,
            "board": self.render("play/board.html"),
            "dock": self.render("play/dock.html"),
            "facts": self.facts,
            "rematch": self.rematch_url,
        }
