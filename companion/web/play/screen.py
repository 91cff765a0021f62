"""What one phone sees of a game: the board or result, the notices, and the last entry."""

from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlencode

from msgspec import Struct

from companion.engine.duplicates import in_doubt, spare_copies
from companion.engine.game import Game
from companion.engine.log import (
    Corrected,
    Entered,
    Entry,
    Line,
    Step,
    Undone,
    Version,
    in_order_of_play,
)
from companion.engine.names import isolated
from companion.engine.rules import Finish, Standing, Status
from companion.engine.undo import redoable, steps_back, steps_forward, undoable
from companion.i18n import _, ngettext
from companion.i18n.seats import seat_names
from companion.i18n.sentences import WORDINGS, Description, describe, describe_step
from companion.i18n.wording import winners
from companion.store.saved import Saved
from companion.web.forms import Fields, fields_of, fields_of_line
from companion.web.play.game_pages import PAGES, Past
from companion.web.visitor import Visitor

STEPS_BACK, STEPS_FORWARD = 5, 3
"""How far Undo and Redo reach into what is saved, while there is no connection.

Five is a round of the table. Each step is worked out and sent with every entry.
"""
ASK_BEFORE_UNDO = timedelta(hours=1)
"""Whoever opens a finished game so long afterwards has most likely come to look."""


class Reason(NamedTuple):
    """Why something was refused, and the link to its rule."""

    message: str
    rule: str | None = None
    code: str | None = None
    remedy: tuple[str, Fields] | None = None
    """A button's label, and the form that it sends instead."""


class Table(Struct):
    """The board at one moment, for the page's script to draw while entries wait."""

    status: Status
    begun: bool
    seats: list[dict[str, Any]]
    """See `GamePages.seat_data`."""


class Tap(Struct):
    """What a tap on Undo or Redo would do."""

    target: str
    action: str
    """The line that is taken back or returns."""
    says: str
    table: Table


class PanelData(Struct):
    """What the page's script needs to fill in panels, and to make entries, by itself."""

    names: list[str]
    table: Table
    boxes: dict[str, list[tuple[str, int]]]
    latest: str | None
    """The line played last. Whatever this phone enters now comes after it."""
    seen: int
    """The length of the log."""
    undo: list[Tap]
    redo: list[Tap]


class Screen:
    """It is made from values alone; `showing.screen_of` gathers them."""

    def __init__(
        self,
        saved: Saved,
        visitor: Visitor,
        root: str,
        past: Past,
        *,
        writable: bool,
        for_script: bool,
        now: datetime,
    ) -> None:
        self.saved = saved
        self.visitor = visitor
        self.root = root
        self.writable = writable
        self.for_script = for_script
        self.now = now
        self.past = past
        self.game = game = saved.game
        self.url = f"{root}/games/{game.id}"
        self.pages = PAGES[game.rules.name]
        self.wording = WORDINGS[game.rules.name]
        self.seats = seat_names(game.players)
        self.names = [isolated(str(seat)) for seat in self.seats]
        self.me = self.seat(str(visitor.seat))
        self.result = game.result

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

    @cached_property
    def last(self) -> Line | None:
        return undoable(self.game)

    @property
    def asks_before_undo(self) -> bool:
        last = self.last
        return self.game.finished and last is not None and self.now - last.at > ASK_BEFORE_UNDO

    @property
    def redo(self) -> tuple[Line, Line] | None:
        return redoable(self.game)

    @property
    def spare_copies(self) -> list[list[Entry]]:
        return spare_copies(self.game)

    @property
    def in_doubt(self) -> bool:
        return in_doubt(self.game)

    @property
    def rematch_url(self) -> str | None:
        """Once a link only reads, it leads no further."""
        if self.saved.rematch is None or not self.writable:
            return None
        seat = "" if self.me is None else f"?me={self.me}"
        return f"{self.root}/games/{self.saved.rematch}{seat}"

    def sent_here(self, entry: Entry) -> bool:
        return entry.latest.sender == self.visitor.sender

    def seat(self, text: str | None) -> int | None:
        return next((seat for seat in range(len(self.seats)) if str(seat) == text), None)

    def describe(self, line: Line) -> Description:
        """What counts is told with what came of it, and anything else as it was sent."""
        if not isinstance(line, Version):
            removal = isinstance(line, Undone) and line.removal and self._removed(line)
            return Description(None, removal or _("Undo"))
        events = self.game.step_of(line).events
        index = self.game.index_of(line.entry_id)
        stands = index is not None and self.game.entries[index].latest == line
        if index is not None and stands and not self.wording.step(events):
            return self.describe_entry(index)
        return describe_step(self.game, events, self.names)

    def _removed(self, removal: Undone) -> str:
        """It names the entry as last corrected. Doubles that went together are only counted."""
        game = self.game
        also = [line for line in game.undone_with(removal) if isinstance(line, Entered)]
        if count := sum(not (line.part_of or isinstance(line.event, Finish)) for line in also):
            return ngettext("Removed: {n} entry", "Removed: {n} entries", count + 1)
        last = game.line(removal.target)
        for line in game.lines:
            if isinstance(line, Corrected) and line.entry_id == removal.target:
                last = last if line.id in game.void else line
        assert last is not None
        return _("Removed: {entry}", entry=self.sentence(last))

    @staticmethod
    def is_correction(line: Line) -> bool:
        return isinstance(line, Corrected)

    def held_sentence(self, step: Step[Entered]) -> str:
        return describe_step(self.game, step.events, self.names).sentence(self.names)

    def describe_entry(self, index: int) -> Description:
        return describe(self.game, self.game.entries[index].event, self.names, index)

    def sentence(self, line: Line) -> str:
        return self.describe(line).sentence(self.names)

    fields = staticmethod(fields_of)
    fields_again = staticmethod(fields_of_line)

    @cached_property
    def panel_data(self) -> PanelData:
        game = self.game
        back = islice(steps_back(game), STEPS_BACK * self.writable)
        forward = islice(steps_forward(game), STEPS_FORWARD * self.writable)
        return PanelData(
            self.names,
            self._table(game),
            self.pages.boxes(game),
            latest=in_order_of_play(game.lines)[-1].id if game.lines else None,
            seen=len(game.lines),
            undo=[self._tap(action, action, after) for action, after in back],
            redo=[self._tap(*each) for each in forward],
        )

    def _tap(self, target: Line, action: Line, after: Game) -> Tap:
        return Tap(target.id, action.id, self.sentence(action), self._table(after))

    def _table(self, game: Game) -> Table:
        seats = [self.pages.seat_data(game, seat) for seat in range(len(self.seats))]
        return Table(game.state.status, bool(game.entries), seats)

    def rules_url(self, topic: str | None = None, page: str = "rules") -> str:
        query = urlencode(self.pages.rules_query(self.game))
        return f"{self.root}/{page}?{query}" + (f"#{topic}" if topic else "")
