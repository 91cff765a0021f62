"""A game: its set-up, its log, and the states that replaying the log gives."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from companion.games.log import Entry, Event, Line, void_ids, written_entries
from companion.games.names import check_name
from companion.games.refusal import Refusal
from companion.games.rules import Finish, Move, Options, Result, Rules

ENTRY_LIMIT = 2000


class Obstacle(Refusal):
    """The refusal of one `entry`, met while replaying a game."""

    def __init__(self, cause: Refusal, entry: Entry, index: int) -> None:
        super().__init__(cause.code, **cause.values)
        self.cause = cause
        self.entry = entry
        self.index = index


class Game(Struct, frozen=True):
    id: str
    started_at: datetime
    rules: Rules[Any]
    players: tuple[str, ...]
    options: Options
    states: tuple[Any, ...]
    """The state before each entry, and then the present one."""
    lines: tuple[Line, ...] = ()
    entries: tuple[Entry, ...] = ()
    """The game as it stands, with undos and corrections applied."""
    void: frozenset[str] = frozenset()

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

    def place(self, entry_id: str | None) -> int | None:
        """The index of a standing entry."""
        backwards = range(len(self.entries) - 1, -1, -1)
        return next((index for index in backwards if self.entries[index].id == entry_id), None)

    def is_void(self, line: Line) -> bool:
        """A correction goes with its entry."""
        return line.id in self.void or line.replaces in self.void

    def with_lines(self, *added: Line) -> Self:
        """The game with a longer log. Raises `Obstacle` unless all of it still replays."""
        lines = (*self.lines, *added)
        void = void_ids(lines)
        written = written_entries(lines, void)
        standing = [entry for entry in written.values() if entry.id not in void]
        entries = tuple(self.rules.arrange(standing, written, lines))
        states = self._replay(entries)
        return replace(self, lines=lines, entries=entries, states=states, void=frozenset(void))

    def with_history(self, events: Iterable[tuple[str, datetime, Event]]) -> Self:
        """A fresh game, played through these (id, time, event), as a record lists them."""
        earlier: list[Entry] = []
        for line_id, at, event in events:
            line = Line(line_id, at, event, follows=self.rules.anchor(earlier, event, None))
            earlier.append(Entry(line_id, event, (line,)))
        return self.with_lines(*(entry.versions[0] for entry in earlier))

    def _replay(self, entries: Sequence[Entry]) -> tuple[Any, ...]:
        """Replays from the first entry that differs from what has been replayed before."""
        same = 0
        for old, new in zip(self.entries, entries, strict=False):
            if old.event != new.event:
                break
            same += 1
        states = list(self.states[: same + 1])
        for index in range(same, len(entries)):
            try:
                states.append(self._step(states[-1], entries[index].event, index))
            except Refusal as cause:
                raise Obstacle(cause, entries[index], index) from None
        return tuple(states)

    def _step(self, state: Any, event: Event, index: int) -> Any:
        if state.status == "finished":
            raise Refusal("game_over")
        if index >= ENTRY_LIMIT and not isinstance(event, Finish):
            raise Refusal("too_many_entries", most=ENTRY_LIMIT)
        if isinstance(event, Move) and not 0 <= event.player < len(self.players):
            raise Refusal("no_such_seat", seats=len(self.players))
        return self.rules.apply(state, event)
