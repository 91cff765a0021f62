"""One move entered on two phones. Both entries count until the table says which it wants."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec import to_builtins

from companion.engine.game import Game
from companion.engine.log import Entered, Entry, Event, Step, Undone, Version

SAME_MOMENT = timedelta(seconds=10)
HAD_TO_WAIT = timedelta(seconds=3)


def duplicate_of(game: Game, step: Step[Version], index: int, now: datetime) -> str | None:
    """The entry from another phone that a new step, which goes at `index`, may be a copy of."""
    line = step.line
    together = isinstance(line.event, game.rules.entered_together)
    events = step.events if together else [line.event]
    suspects = sorted(_suspects(game, step, index, now), key=lambda entry: abs(entry.at - line.at))
    for entry in suspects:
        first = entry.first
        elsewhere = first.sender not in (None, line.sender) and first.duplicate_of is None
        if elsewhere and _says(game, entry, events) and not _is_paired(game, entry, line.sender):
            return entry.id
    return None


def _suspects(game: Game, step: Step[Version], index: int, now: datetime) -> Iterator[Entry]:
    """The entries that the step's phone may not have shown when the step was tapped."""
    line = step.line
    player = getattr(line.event, "player", None)
    own = [n for n, e in enumerate(game.entries) if getattr(e.event, "player", None) == player]
    before, after = [n for n in own if n < index], [n for n in own if n >= index]
    # The player's next entry may be this move, entered by somebody who missed it on the board.
    numbers = after[:1] + [n for n in after if game.entries[n].first.part_of]
    if game.finished or (step.seen is None and now - line.at > HAD_TO_WAIT):
        numbers += before[-1:]
    unseen = set() if step.seen is None else {other.id for other in game.lines[step.seen :]}
    for number in own:
        entry = game.entries[number]
        if number in numbers or entry.id in unseen or abs(entry.at - line.at) <= SAME_MOMENT:
            yield entry


def _says(game: Game, entry: Entry, events: Sequence[Event]) -> bool:
    """Whether the entry's step says what these events say, as it counts or as it was entered."""
    key, whole = game.rules.duplicate_key, game.together_with(entry)
    keys = [key(event) for event in events]
    counted = [key(each.event) for each in whole]
    entered = [key(each.latest.event) for each in whole]
    return whole[-1] is entry and keys in (counted, entered)


def _is_paired(game: Game, entry: Entry, sender: str | None) -> bool:
    """That phone has a copy of it already. One that Undo has taken back does not count."""
    undos = (line for line in game.lines if isinstance(line, Undone))
    undone = {undo.target for undo in undos if not (undo.removal or undo.part_of)} & game.void
    entered = (line for line in game.lines if isinstance(line, Entered))
    copies = (line for line in entered if line.duplicate_of == entry.id)
    return any(line.sender == sender and line.id not in undone for line in copies)


def spare_copies(game: Game) -> list[list[Entry]]:
    """Of each pair that the table has not answered for, the entry that says less.

    Those of the same two phones are in one list, since one answer settles them all.
    """
    spare: dict[frozenset[str | None], list[Entry]] = {}
    taken = set()
    for entry in game.entries:
        original = entry.first.duplicate_of
        if original is None or (index := game.index_of(original)) is None:
            continue
        pair = entry, game.entries[index]
        events = [each.event for each in game.together_with(entry)]
        entered = [each.latest.event for each in pair]
        alike = _says(game, pair[1], events) or entered[0] == entered[1]
        copy = min(pair, key=lambda each: _worth(game, each))
        if alike and copy.id not in taken and not any(map(game.confirmations, pair)):
            taken.add(copy.id)
            phones = frozenset(each.first.sender for each in pair)
            spare.setdefault(phones, []).append(copy)
    return list(spare.values())


def in_doubt(game: Game) -> bool:
    """Whether the result may yet change: an entry is held, or may have been counted twice."""
    return bool(game.held or spare_copies(game))


def _worth(game: Game, entry: Entry) -> tuple[bool, int, int]:
    """More for an entry of its own, for one that others have joined, and for more fields."""
    return entry.first.part_of is None, game.group_size(entry), len(to_builtins(entry.event))
