"""A game's append-only log, and which of its lines stand."""

import re
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

LINE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}\Z")


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Something that happened at the table."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Line(Struct, frozen=True):
    """An entry (`event`), a correction (`event` and `replaces`) or an undo (`voids`)."""

    id: str
    at: datetime
    event: Event | None = None
    dropped: bool = False
    """Never took effect. It is kept so that a late copy is still known as a repeat."""
    replaces: str | None = None
    voids: str | None = None
    follows: str | None = None
    """The entry that this one belongs with; see `Rules.anchor`."""
    sender: str | None = None
    twin: str | None = None
    """An entry that says the same, made on another phone at about the same time."""


class Entry(Struct, frozen=True):
    """An event in its place, with the lines that wrote and then corrected it."""

    id: str
    event: Event
    versions: tuple[Line, ...]

    @property
    def at(self) -> datetime:
        return self.versions[0].at


def void_ids(lines: Sequence[Line]) -> set[str]:
    """The lines without effect. An undo names an earlier line, so one pass backwards decides."""
    void = set()
    for line in reversed(lines):
        if line.dropped:
            void.add(line.id)
        elif line.voids and line.id not in void:
            void.add(line.voids)
    return void


def written_entries(lines: Sequence[Line], void: set[str]) -> dict[str, Entry]:
    """Every entry ever made, void or not, in its place and as last corrected."""
    entries: dict[str, Entry] = {}
    for line in lines:
        if line.event is None or line.dropped:
            continue
        if line.replaces is None:
            entries[line.id] = Entry(line.id, line.event, (line,))
        elif line.id not in void:
            versions = (*entries[line.replaces].versions, line)
            entries[line.replaces] = Entry(line.replaces, line.event, versions)
    return entries
