"""A game: its set-up, its log, and the states that replaying the log gives."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.log import (
    Confirmed,
    Corrected,
    Entered,
    Entry,
    Event,
    Kind,
    Line,
    Step,
    Undone,
    standing_entries,
    void_ids,
)
from companion.engine.names import check_name
from companion.engine.refusal import Refusal
from companion.engine.rules import Finish, Move, Options, Result, Rules

ENTRY_LIMIT = 2000


class Obstacle(Refusal):
    """The refusal of one `entry`, met while replaying a game."""

    def __init__(self, cause: Refusal, entry: Entry, index: int) -> None:
        super().__init__(cause.code, **cause.values)
        self.cause = cause
        self.entry = entry
        self.index: int = index


class Game(Struct, frozen=True):
    id: str
    started_at: datetime
    rules: Rules[Any]
    players: tuple[str, ...]
    options: Options
    states: tuple[Any, ...]
    """The state before each entry, and then the present one."""
    lines: tuple[Line, ...] = ()
    """In the order of arrival."""
    entries: tuple[Entry, ...] = ()
    """The game as it stands, in the order of play, with undos and corrections applied."""
    void: frozenset[str] = frozenset()
    held: tuple[Step[Entered], ...] = ()
    """Entries in doubt: refused, and kept in case one that is still on its way makes them fit."""

    @classmethod
    def set_up(
        cls,
        game_id: str,
        started_at: datetime,
        rules: Rules[Any],
        players: Sequence[str],
        options: Options,
    ) -> Self:
        rules.check_seats(len(players))
        for name in players:
            check_name(name)
        start = rules.start(len(players), options)
        return cls(game_id, started_at, rules, tuple(players), options, (start,))

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def finished(self) -> bool:
        return bool(self.state.status == "finished")

    @property
    def result(self) -> Result:
        return self.rules.result(self.state)

    def line(self, line_id: str | None) -> Line | None:
        return next((line for line in reversed(self.lines) if line.id == line_id), None)

    def index_of(self, entry_id: str | None) -> int | None:
        """The index of a standing entry."""
        backwards = range(len(self.entries) - 1, -1, -1)
        return next((index for index in backwards if self.entries[index].id == entry_id), None)

    def is_void(self, line: Line) -> bool:
        """A correction goes with its entry."""
        return line.id in self.void or (isinstance(line, Corrected) and line.entry_id in self.void)

    def confirmations(self, entry: Entry) -> list[Confirmed]:
        found = (line for line in self.lines if isinstance(line, Confirmed))
        return [line for line in found if line.entry_id == entry.id and line.id not in self.void]

    def group_size(self, entry: Entry) -> int:
        """How many standing entries are in its group; 0 if it is in none."""
        return sum(other.group == entry.group for other in self.entries) if entry.group else 0

    def parts_of(self, line: Line) -> list[Line]:
        return [part for part in self.lines if part.part_of == line.id]

    def undone_with(self, line: Line) -> list[Line]:
        """What the line's step has taken back, beside what the line itself names."""
        targets = (part.target for part in self.parts_of(line) if isinstance(part, Undone))
        return [found for found in map(self.line, targets) if found]

    def together_with(self, entry: Entry) -> list[Entry]:
        """The entry and the others of its step, in order: see `Rules.entered_together`."""
        step = self.line(entry.first.part_of) if entry.first.part_of else None
        index = self.index_of(step.entry_id) if isinstance(step, Entered | Corrected) else None
        last = entry if index is None else self.entries[index]
        if not isinstance(last.event, self.rules.entered_together):
            return [entry]
        ids = {last.id, *(correction.id for correction in last.corrections)}
        return [*(other for other in self.entries if other.first.part_of in ids), last]

    def step_of(self, line: Kind) -> Step[Kind]:
        first = (part.event for part in self.parts_of(line) if isinstance(part, Entered))
        return Step(line, tuple(first))

    def with_lines(self, *added: Line) -> Self:
        """The game with a longer log. Raises `Obstacle` unless all of it still replays."""
        return self.draft(*added).replayed(self)

    def draft(self, *added: Line) -> Self:
        """With a longer log and its entries, but with the old states until it is `replayed`."""
        lines = (*self.lines, *added)
        void = void_ids(lines)
        entries = self.rules.arrange(standing_entries(lines, void), lines, void)
        return replace(self, lines=lines, entries=tuple(entries), void=frozenset(void))

    def replayed(self, before: "Game") -> Self:
        """Replays from the first entry that differs from those of the game `before`."""
        same = 0
        for old, new in zip(before.entries, self.entries, strict=False):
            if old.event != new.event:
                break
            same += 1
        states = list(before.states[: same + 1])
        for index, entry in enumerate(self.entries[same:], start=same):
            try:
                states.append(self._apply(states[-1], entry.event, index))
            except Refusal as cause:
                raise Obstacle(cause, entry, index) from None
        return replace(self, states=tuple(states))

    def with_history(self, events: Iterable[tuple[str, datetime, Event]]) -> Self:
        """A fresh game, played through these (id, time, event), as a record lists them."""
        earlier: list[Entry] = []
        for line_id, at, event in events:
            line = Entered(id=line_id, at=at, event=event)
            line = replace(line, link=self.rules.link(line, earlier, (), ()))
            earlier.append(Entry(line_id, event, line, group=line.link.group))
        return self.with_lines(*(entry.first for entry in earlier))

    def _apply(self, state: Any, event: Event, index: int) -> Any:
        if state.status == "finished":
            raise Refusal("game_over")
        if index >= ENTRY_LIMIT and not isinstance(event, Finish):
            raise Refusal("too_many_entries", most=ENTRY_LIMIT)
        if isinstance(event, Move) and not 0 <= event.player < len(self.players):
            raise Refusal("no_such_seat", seats=len(self.players))
        return self.rules.apply(state, event)
