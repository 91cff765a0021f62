"""A game's append-only log, and which of its lines stand."""

import re
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from msgspec import Struct

LINE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}\Z")


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Something that happened at the table."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Line(Struct, frozen=True):
    """An entry (`event`), a correction (`event` and `replaces`), an undo, or a confirmation."""

    id: str
    at: datetime
    """When it was tapped, which can be long before it arrived."""
    event: Event | None = None
    replaces: str | None = None
    voids: str | None = None
    confirms: str | None = None
    """An entry that the app asked about, and that the table wants as it is."""
    sender: str | None = None
    goes_before: str | None = None
    """It arrived late, and was played before that line."""
    part_of: str | None = None
    """It was made in one step with that line, which comes after it, and is undone with it."""
    duplicate_of: str | None = None
    """An entry that says the same, made on another phone at about the same time."""
    dropped: bool = False
    """Never took effect. It is kept so that a late copy is still known as a repeat."""
    removal: bool = False
    """An undo made with Remove: something done, which the Undo button can take back."""
    reopened: bool = False
    """The game was finished before this line, and not after it."""
    tile: str | None = None
    moves: tuple[str, ...] = ()
    """This and `tile` are explained in luminos/tiles.py."""

    @property
    def entry_id(self) -> str:
        return self.replaces or self.id


class Step(Struct, frozen=True):
    """What a person does with one tap. It is stored whole or not at all."""

    line: Line
    first: tuple[Event, ...] = ()
    """Events that go just before the line's own, as when all the trays are counted."""
    also: tuple[str, ...] = ()
    """Further entries that a confirmation confirms, or that an undo or a correction removes."""
    seen: int | None = None
    """How many lines of the log its phone had seen, if the phone says so."""

    @property
    def events(self) -> list[Event]:
        return [*self.first, *filter(None, [self.line.event])]


class Entry(Struct, frozen=True):
    """An event as last corrected, with the lines that wrote and then corrected it."""

    id: str
    event: Event
    versions: tuple[Line, ...]
    tile: str | None = None

    @property
    def at(self) -> datetime:
        return self.versions[0].at


def derived_id(line_id: str, purpose: object) -> str:
    return sha256(f"{line_id} {purpose}".encode()).hexdigest()[:24]


def void_ids(lines: Sequence[Line]) -> set[str]:
    """The lines without effect. Only a later line can void one, so one pass backwards decides."""
    void = set()
    for line in reversed(lines):
        if line.dropped or line.part_of in void:
            void.add(line.id)
        elif line.voids and line.id not in void:
            void.add(line.voids)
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
        if line.event is None or line.id in void:
            continue
        if line.replaces is None:
            entries[line.id] = Entry(line.id, line.event, (line,))
        elif old := entries.get(line.replaces):
            entries[old.id] = Entry(old.id, line.event, (*old.versions, line))
    return list(entries.values())
