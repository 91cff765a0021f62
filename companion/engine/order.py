"""Putting a step where it was played, however late it arrives."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from companion.engine.duplicates import duplicate_of
from companion.engine.game import Game
from companion.engine.ids import derived_id
from companion.engine.log import (
    Confirmed,
    Corrected,
    Entered,
    Line,
    Step,
    Undone,
    Version,
    in_order_of_play,
)
from companion.engine.refusal import Refusal


def time_of_play(game: Game, arrived: datetime, waited: float, after: Collection[str]) -> datetime:
    """So many seconds before it arrived, but after the lines that its phone already knew."""
    known = [line.at for line in (*game.lines, *(s.line for s in game.held)) if line.id in after]
    earliest = max([game.started_at, *(at + timedelta(microseconds=1) for at in known)])
    longest = (arrived - earliest).total_seconds()
    return arrived - timedelta(seconds=max(0, min(waited, longest)))


def parts(step: Step[Line]) -> list[Line]:
    """The lines that are logged just before the step's own line."""
    line = step.line

    def part(purpose: object) -> dict[str, Any]:
        own_id = derived_id(line.id, purpose)
        return {"id": own_id, "at": line.at, "sender": line.sender, "part_of": line.id}

    if isinstance(line, Confirmed):
        return [Confirmed(**part(entry), entry_id=entry) for entry in step.also]
    return [
        *(Undone(**part(entry), target=entry) for entry in step.also),
        *(Entered(**part(number), event=event) for number, event in enumerate(step.first)),
    ]


def later_index(game: Game, later: Collection[str]) -> int:
    """That of the first entry among these lines."""
    return next((n for n, entry in enumerate(game.entries) if entry.id in later), len(game.entries))


def with_step(game: Game, step: Step[Version], now: datetime) -> Game:
    """A draft of the game with this entry or correction."""
    line, entries = step.line, game.entries
    goes_before: str | None
    match line:
        case Corrected():
            index, goes_before = game.index_of(line.entry_id), line.entry_id
            if index is None:
                raise Refusal("no_such_entry")
        case Entered():
            later = made_later(game, line.at, now)
            index, goes_before = later_index(game, later), later[-1] if later else None
            original = duplicate_of(game, step, index, now)
            line = replace(line, goes_before=goes_before, duplicate_of=original)
    line = replace(line, link=game.rules.link(line, entries[:index], entries[index:], game.held))
    return game.draft(*(replace(part, goes_before=goes_before) for part in parts(step)), line)


def made_later(game: Game, at: datetime, now: datetime) -> list[str]:
    """The ids of the lines made after `at`, the newest first.

    The search ends at an earlier entry, or at one dated in the future by a wrong clock. Other
    lines cannot end it, as they may stand where they arrived.
    """
    later = []
    for line in reversed(in_order_of_play(game.lines)):
        if at < line.at <= now:
            later.append(line.id)
        elif isinstance(line, Entered) and not (line.dropped or line.part_of):
            break
    return later
