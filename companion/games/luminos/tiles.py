"""Keeping squares with their tile through undo, redo and correction.

`same_tile` means "as my previous square", and undo changes which one that is. So the log notes
the square that each one followed, and the flag is worked out again from those links.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.games.log import Entry, Event
from companion.games.luminos.events import Scoring


def _is_square_of(event: Event | None, player: int) -> bool:
    return isinstance(event, Scoring) and event.player == player


def _placing(event: Event) -> tuple[int, bool] | None:
    return (event.player, event.same_tile) if isinstance(event, Scoring) else None


def anchor(earlier: Sequence[Entry], event: Event, replaced: Entry | None) -> str | None:
    if not isinstance(event, Scoring):
        return None
    if replaced and _placing(replaced.event) == _placing(event):
        return replaced.versions[-1].follows
    if not event.same_tile:
        return None
    return next((e.id for e in reversed(earlier) if _is_square_of(e.event, event.player)), None)


def arrange(standing: list[Entry], written: Mapping[str, Entry]) -> list[Entry]:
    """Each tile's first standing square opens it, and the others follow it as `same_tile`."""
    arranged: list[Entry] = []
    newest: dict[tuple[int, str], Entry] = {}
    open_tile: dict[int, tuple[int, str]] = {}
    for entry in standing:
        event = entry.event
        if not isinstance(event, Scoring):
            arranged.append(entry)
            continue
        follows = entry.versions[-1].follows
        tile = event.player, _first_square(follows, event.player, written) if follows else entry.id
        previous = newest.get(tile)
        if follows and event.same_tile != (previous is not None):
            entry = replace(entry, event=replace(event, same_tile=previous is not None))
        if previous is None or open_tile[event.player] == tile:
            arranged.append(entry)
            open_tile[event.player] = tile
        else:  # a redo has put another tile in between
            arranged.insert(arranged.index(previous) + 1, entry)
        newest[tile] = entry
    return arranged


def _first_square(entry_id: str, player: int, written: Mapping[str, Entry]) -> str:
    """Follows the links back, through undone squares and those since given to another player."""
    while True:
        versions = [v for v in written[entry_id].versions if _is_square_of(v.event, player)]
        if not versions or versions[-1].follows is None:
            return entry_id
        entry_id = versions[-1].follows
