"""A game's append-only log, and which of its lines stand."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

LINE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}\Z")


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Something that happened at the table."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Link(Struct, frozen=True):
    """Which entries belong together. Only the game's own `link` and `arrange` decide this."""

    group: str | None = None
    """The id of the group that the line's entry joins. Without one, it begins its own."""
    moves: tuple[str, ...] = ()
    """Other entries that the line takes into that group."""


class Logged(Struct, frozen=True, kw_only=True):
    """What every kind of line has."""

    id: str
    at: datetime
    """When it was tapped, which can be long before it arrived."""
    sender: str | None = None
    goes_before: str | None = None
    """It arrived late, and was played before that line."""
    part_of: str | None = None
    """It was made in one step with that line, and is undone with it."""
    dropped: bool = False
    """It never took effect. It is kept so that a late copy is still known as a repeat."""
    reopened: bool = False
    """The game was finished before this line, and not after it."""


class Entered(Logged, frozen=True, kw_only=True):
    event: Event
    link: Link = Link()
    duplicate_of: str | None = None
    """An entry from another phone that may be the same move."""

    @property
    def entry_id(self) -> str:
        return self.id


class Corrected(Logged, frozen=True, kw_only=True):
    """The entry keeps its id and its place, and gets this event."""

    entry_id: str
    event: Event
    link: Link = Link()


class Undone(Logged, frozen=True, kw_only=True):
    """Takes back a line of any kind. Taking back an undo is Redo."""

    target: str
    removal: bool = False
    """It was made with Remove. So Ann removes entry 3, then taps Undo: entry 3 is back."""


class Confirmed(Logged, frozen=True, kw_only=True):
    """The app has asked about an entry, and the table wants it as it is."""

    entry_id: str


Version = Entered | Corrected
Line = Entered | Corrected | Undone | Confirmed
Kind = TypeVar("Kind", bound=Line)
Kind_co = TypeVar("Kind_co", bound=Line, covariant=True)


class Step(Struct, Generic[Kind_co], frozen=True):
    """What a person does with one tap. It is stored whole or not at all."""

    line: Kind_co
    first: tuple[Event, ...] = ()
    """Events that go just before the line's own, as when all the trays are counted."""
    also: tuple[str, ...] = ()
    """Further entries that a confirmation confirms, or that an undo or a correction removes."""
    seen: int | None = None
    """How many lines of the log its phone had seen, if the phone says so."""

    @property
    def events(self) -> list[Event]:
        return [*self.first, self.line.event] if isinstance(self.line, Version) else []

    def with_line(self, **changes: object) -> Self:
        return replace(self, line=replace(self.line, **changes))


class Entry(Struct, frozen=True):
    """An event as it counts, with the line that entered it and the corrections that stand."""

    id: str
    event: Event
    first: Entered
    corrections: tuple[Corrected, ...] = ()
    group: str | None = None

    @property
    def at(self) -> datetime:
        return self.first.at

    @property
    def latest(self) -> Version:
        return self.corrections[-1] if self.corrections else self.first


def void_ids(lines: Sequence[Line]) -> set[str]:
    """The lines without effect. Only a later line can void one, so one pass backwards decides."""
    void = set()
    for line in reversed(lines):
        if line.dropped or line.part_of in void:
            void.add(line.id)
        elif isinstance(line, Undone) and line.id not in void:
            void.add(line.target)
    return void


def in_order_of_play(lines: Sequence[Line]) -> list[Line]:
    """The log is in the order of arrival."""
    if not any(line.goes_before for line in lines):
        return list(lines)
    ordered: list[Line] = []
    ids: list[str] = []
    for line in lines:
        index = ids.index(line.goes_before) if line.goes_before else len(ids)
        ordered.insert(index, line)
        ids.insert(index, line.id)
    return ordered


def standing_entries(lines: Sequence[Line], void: set[str]) -> list[Entry]:
    """The entries that count, in the order of play."""
    entries: dict[str, Entry] = {}
    for line in in_order_of_play(lines):
        if line.id in void:
            continue
        if isinstance(line, Entered):
            entries[line.id] = Entry(line.id, line.event, line)
        elif isinstance(line, Corrected) and (old := entries.get(line.entry_id)):
            entries[old.id] = Entry(old.id, line.event, old.first, (*old.corrections, line))
    return list(entries.values())
