"""Keeping squares with their tile through undo, redo and correction.

`same_tile` means "as my previous square", and undo changes which one that is. So the log notes
the square that each one followed, and the flag is worked out again from those links.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from companion.games.log import Entry, Event, Line
from companion.games.luminos.events import Scoring


def anchor(earlier: Sequence[Entry], event: Event, replaced: Entry | None) -> str | None:
    if not isinstance(event, Scoring):
        return None
    if replaced and _placing(replaced.event) == _placing(event):
        return replaced.versions[-1].follows
    if not event.same_tile:
        return None
    return next((e.id for e in reversed(earlier) if _is_square_of(e.event, event.player)), None)


def arrange(
    standing: list[Entry], written: Mapping[str, Entry], lines: Sequence[Line]
) -> list[Entry]:
    """Each tile's first standing square opens it, and the others follow it as `same_tile`."""
    links = _Links(written, lines)
    arranged: list[Entry] = []
    newest: dict[tuple[int, str], Entry] = {}
    open_tile: dict[int, tuple[int, str]] = {}
    for entry in standing:
        event = entry.event
        if not isinstance(event, Scoring):
            arranged.append(entry)
            continue
        linked = entry.versions[-1].follows
        tile = event.player, links.first_square(entry, event.player) if linked else entry.id
        previous = newest.get(tile)
        if linked and event.same_tile != (previous is not None):
            entry = replace(entry, event=replace(event, same_tile=previous is not None))
        if previous is None or open_tile[event.player] == tile:
            arranged.append(entry)
            open_tile[event.player] = tile
        else:  # a redo has put another tile in between
            arranged.insert(arranged.index(previous) + 1, entry)
        newest[tile] = entry
    return arranged


class _Links:
    def __init__(self, written: Mapping[str, Entry], lines: Sequence[Line]) -> None:
        self._written = written
        self._lines = lines

    @cached_property
    def _position(self) -> dict[str, int]:
        return {line.id: position for position, line in enumerate(self._lines)}

    @cached_property
    def _corrected(self) -> list[Entry]:
        return [entry for entry in self._written.values() if len(entry.versions) > 1]

    def first_square(self, entry: Entry, player: int) -> str:
        """Follows the links back, through undone squares and those given to another player."""
        while previous := self._previous(entry, player):
            entry = previous
        return entry.id

    def _previous(self, entry: Entry, player: int) -> Entry | None:
        """The square that `entry` followed, unless a correction has since put one in between."""
        versions = _versions_of(entry, player)
        follows = versions[-1].follows if versions else None
        if follows is None:
            return None
        linked = next(version.id for version in versions if version.follows == follows)
        for other in reversed(self._corrected):
            at = self._position
            between = at[follows] < at[other.id] < at[entry.id] and _is_square_of(
                other.event, player
            )
            if between and at[_versions_of(other, player)[0].id] > at[linked]:
                return other
        return self._written[follows]


def _versions_of(entry: Entry, player: int) -> list[Line]:
    return [version for version in entry.versions if _is_square_of(version.event, player)]


def _is_square_of(event: Event | None, player: int) -> bool:
    return isinstance(event, Scoring) and event.player == player


def _placing(event: Event) -> tuple[int, bool] | None:
    return (event.player, event.same_tile) if isinstance(event, Scoring) else None
