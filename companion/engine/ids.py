"""Ids that are derived from other ids. They are stored, so their spelling here is a file format."""

from hashlib import sha256

from msgspec.structs import asdict

from companion.engine.log import Confirmed, Corrected, Entered, Event, Line, Step, Undone


def derived_id(line_id: str, purpose: object) -> str:
    return sha256(f"{line_id} {purpose}".encode()).hexdigest()[:24]


def content(step: Step[Line]) -> tuple[object, ...]:
    """Equal for a step and its repeat. A used id with other content is derived from this."""
    first = [_fields(event) for event in step.first]
    match step.line:
        case Entered(event=event):
            return _fields(event), None, None, *first
        case Corrected(event=event, entry_id=entry_id):
            return _fields(event), entry_id, None, *first
        case Undone(target=target):
            return [], None, target
        case Confirmed(entry_id=entry_id):
            return [], None, None, entry_id


def _fields(event: Event) -> list[tuple[str, object]]:
    fields = {"type": event.type, **asdict(event)}
    for name, value in fields.items():
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            fields[name] = sorted(value)  # the order of ticked boxes means nothing
    return sorted(fields.items())
