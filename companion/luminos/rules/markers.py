"""A marker counts in every square of its tile, whichever of them it was entered with."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.game import Game
from companion.engine.log import Corrected, Entered, Entry, Link, Step, Version
from companion.engine.order import with_step
from companion.luminos.rules.constants import SYMBOLS, Symbol
from companion.luminos.rules.events import Count, Scoring, Square


def with_markers_counted(entries: list[Entry]) -> list[Entry]:
    """Each `Count` becomes a `Square`. This is the one place where markers are added to counts."""
    marked = [entry for entry in entries if getattr(entry.event, "markers", ())]
    return [
        replace(entry, event=entry.event.with_markers(laid_on_tile(marked, entry)))
        if isinstance(entry.event, Count)
        else entry
        for entry in entries
    ]


def laid_on_tile(entries: Sequence[Entry], square: Entry) -> set[Symbol]:
    assert isinstance(square.event, Scoring)
    events = (entry.event for entry in entries if entry.group == square.group)
    player = square.event.player
    own = (event for event in events if isinstance(event, Scoring) and event.player == player)
    return {symbol for event in own for symbol in event.markers}


def as_counted(game: Game, square: Entry) -> Count:
    """What the tiles of a `Square` show."""
    event, laid = square.event, laid_on_tile(game.entries, square)
    assert isinstance(event, Square)
    sun, moon, star = (max(0, count - (symbol in laid)) for symbol, count in event.counts.items())
    return Count(event.player, sun, moon, star, event.markers, event.same_tile)


def laid_by_others(game: Game, entry: Entry, player: int, *, same_tile: bool) -> list[Symbol]:
    """The markers that other squares would add, if the entry were corrected into this square."""
    square = Count(player, 0, 0, 0, (), same_tile)
    trial = Corrected(id="a trial", at=entry.at, entry_id=entry.id, event=square)
    draft = with_step(game, Step(trial), entry.at)
    corrected = next(each for each in draft.entries if each.id == entry.id)
    return [symbol for symbol in SYMBOLS if symbol in laid_on_tile(draft.entries, corrected)]


def to_count_again(game: Game) -> Entry | None:
    """A square that the app cannot recount, although its tile's markers have changed since."""
    marked = {
        line.link.group or line.entry_id
        for line in game.lines
        if isinstance(line, Version) and isinstance(line.event, Scoring) and line.event.markers
    }
    for entry in reversed(game.entries if marked else ()):
        by_hand = not isinstance(entry.latest.event, Count)
        if entry.group in marked and by_hand and _markers_have_changed(game, entry):
            return entry
    return None


def _markers_have_changed(game: Game, square: Entry) -> bool:
    """Since the square was entered, last corrected, or confirmed."""
    checked = max(map(game.lines.index, [square.latest, *game.confirmations(square)]))
    since = game.lines[checked + 1 :]
    if all(isinstance(line, Entered) and line.link == Link() for line in since):  # only new tiles
        return False
    then = replace(game, lines=game.lines[: checked + 1]).draft().entries
    was = next((entry for entry in then if entry.id == square.id), square)
    return laid_on_tile(then, was) != laid_on_tile(game.entries, square)
