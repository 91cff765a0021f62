"""Which squares belong to one tile. Nothing else decides this.

A record says `same_tile`, meaning "as my previous square", but undos and corrections change which
square that is. So when a line enters the log, `link` gives it the tile's id as its `group`, and
`arrange` works out every square's player and `same_tile` from those ids. A line can take other
squares to its player and tile too, by naming them in `moves`.

    line  says                          group moves   the squares are then
    a     Ute: star 1                   a             Ute 1
    b     Ute: star 5, same tile        a             Ute 1, Ute 5 same tile
    c     corrects a to Vic: star 1     a     b       Vic 1, Vic 5 same tile
    d     undoes a                                    Vic 5

A line without a `group` opens a tile, which has the id of its entry.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.log import Corrected, Entered, Entry, Event, Line, Link, Step, Version
from companion.luminos.rules.events import Scoring

Tile = tuple[int, str]
"""The player's seat, and the tile's id."""


def link(
    line: Version, earlier: Sequence[Entry], later: Sequence[Entry], held: Sequence[Step[Entered]]
) -> Link:
    """For a correction, `later` starts with its entry."""
    event = line.event
    if not isinstance(event, Scoring):
        return Link()
    previous = _previous_tile(
        line, event.player, earlier, held if isinstance(line, Entered) else ()
    )
    joined = previous if event.same_tile else None
    if isinstance(line, Entered):
        # A new tile that arrives late gets the "same tile" squares that were played after it.
        return Link(joined, () if joined else _on(later, event.player, previous))
    old, after = later[0], later[1:]
    if not isinstance(old.event, Scoring):
        return Link(joined if event.same_tile else line.id)
    moved = event.player != old.event.player
    if event.same_tile == old.event.same_tile:
        tile, along = old.group, [*earlier, *after] if moved else []
    elif event.same_tile:  # the whole tile joins the one before it
        tile, along = joined, [*after]
    else:  # it leaves its tile: alone for another player, or else with the squares after it
        tile, along = line.id, [] if moved else [*after]
    return Link(tile, _on(along, old.event.player, old.group))


def arrange(entries: list[Entry], lines: Sequence[Line], void: set[str]) -> list[Entry]:
    """Each tile's first standing square opens it, and the others follow it as `same_tile`."""
    tiles = _tiles(lines, void)
    arranged: list[Entry] = []
    newest: dict[Tile, Entry] = {}
    open_tile: dict[int, Tile] = {}
    for entry in entries:
        if not isinstance(entry.event, Scoring):
            arranged.append(entry)
            continue
        tile = player, tile_id = tiles[entry.id]
        previous = newest.get(tile)
        # One that found no tile to join still says "same tile", so that the rules refuse it.
        stray = entry.event.same_tile and entry.latest.link.group is None
        event, same_tile = entry.event, previous is not None or stray
        if (event.player, event.same_tile) != (player, same_tile):
            event = replace(event, player=player, same_tile=same_tile)
        newest[tile] = square = Entry(entry.id, event, entry.first, entry.corrections, tile_id)
        if previous is None or open_tile[player] == tile:
            arranged.append(square)
            open_tile[player] = tile
        else:  # another tile has come in between, so this square moves up to its own
            arranged.insert(arranged.index(previous) + 1, square)
    return arranged


def _tiles(lines: Sequence[Line], void: set[str]) -> dict[str, Tile]:
    """By entry. An undone correction has no say; an undone entry does, as it may be redone."""
    tiles: dict[str, Tile] = {}
    for line in lines:
        if not isinstance(line, Version) or (isinstance(line, Corrected) and line.id in void):
            continue
        if isinstance(line.event, Scoring):
            for entry_id in (line.entry_id, *line.link.moves):
                tiles[entry_id] = line.event.player, line.link.group or line.entry_id
    return tiles


def _previous_tile(
    line: Line, player: int, earlier: Sequence[Entry], held: Sequence[Step[Entered]]
) -> str | None:
    """A refused square that is held counts too, or the next would join the tile before it."""
    square = next((entry for entry in reversed(earlier) if _is_square(entry.event, player)), None)
    for refused in reversed([step.line for step in held]):
        between = refused.at < line.at and (square is None or square.at < refused.at)
        event = refused.event
        if (
            between
            and isinstance(event, Scoring)
            and event.player == player
            and not event.same_tile
        ):
            return refused.id
    return (square.group or square.id) if square else None


def _on(entries: Sequence[Entry], player: int, tile: str | None) -> tuple[str, ...]:
    return tuple(e.id for e in entries if e.group == tile and _is_square(e.event, player))


def _is_square(event: Event, player: int) -> bool:
    return isinstance(event, Scoring) and event.player == player
