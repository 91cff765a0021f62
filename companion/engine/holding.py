"""Entries in doubt: refused where they were played, and kept with the game until they fit.

Ben overbuilds a stone that is still waiting on Anna's phone, and is refused. His entry is held,
every phone says so, and it goes in by itself when hers arrives. The server holds them, and not
only the phone, because entries from several phones may fit only together.
"""

from datetime import datetime, timedelta

from msgspec.structs import replace

from companion.engine.duplicates import duplicate_of
from companion.engine.game import Game, Obstacle
from companion.engine.log import Entered, Step
from companion.engine.order import later_index, made_later, parts, with_step
from companion.engine.refusal import Refusal
from companion.engine.rules import Finish

MOST_HELD = 20
"""Trying them again takes time that grows with the square of their number."""
SAME_TAP = timedelta(seconds=2)
"""A step that is sent again is timed anew, and the two times differ by the network's delay."""


def hold(game: Game, step: Step[Entered], now: datetime) -> Game:
    """The very same game if the step is held already. Raises a `Refusal` if too many are."""
    if copied := _without_copy(game, step, now):
        return copied
    for old in game.held:
        same = (old.line.id, old.events) == (step.line.id, step.events)
        if same and abs(old.line.at - step.line.at) < SAME_TAP:
            return game
    game = without(game, step.line.id)
    if len(game.held) >= MOST_HELD:
        raise Refusal("too_many_held", most=MOST_HELD)
    return retry(with_held(game, step), now)


def with_held(game: Game, step: Step[Entered]) -> Game:
    return replace(game, held=tuple(sorted([*game.held, step], key=lambda each: each.line.at)))


def without(game: Game, line_id: str) -> Game:
    return replace(game, held=tuple(step for step in game.held if step.line.id != line_id))


def without_copies(game: Game, now: datetime) -> Game:
    for step in game.held:
        game = _without_copy(game, step, now) or game
    return game


def _without_copy(game: Game, step: Step[Entered], now: datetime) -> Game | None:
    """A step that does not fit is no doubt if another phone has entered the same move.

    That move counts once already, as when two phones enter the winning move. The copy is dropped,
    so that it cannot come in when the other is undone. Gives None if the step is no such copy.
    """
    index = later_index(game, made_later(game, step.line.at, now))
    original = duplicate_of(game, step, index, now)
    if isinstance(step.line.event, Finish) and game.finished:
        # It is no copy if it brings anything else, such as another total.
        events = [entry.event for entry in game.entries]
        same = isinstance(events[-1], Finish) and all(event in events for event in step.first)
        original = game.entries[-1].id if same else None
    if original is None:
        return None
    return _dropped(game, step.with_line(duplicate_of=original))


def dismiss(game: Game, line_id: str | None) -> Game:
    step = next((step for step in game.held if step.line.id == line_id), None)
    if step is None:
        raise Refusal("no_such_entry")
    return _dropped(game, step)


def _dropped(game: Game, step: Step[Entered]) -> Game:
    """It is logged without effect, so that its phone cannot send it in again."""
    return without(game, step.line.id).with_lines(*parts(step), replace(step.line, dropped=True))


def retry(game: Game, now: datetime) -> Game:
    """Tries the held steps all together, and leaves out one after another until the rest fit."""
    steps = list(game.held)
    while steps:
        draft = game
        for step in steps:
            draft = with_step(without(draft, step.line.id), step, now)
        try:
            return draft.replayed(game)
        except Obstacle as obstacle:
            # The step at fault is the obstacle itself, or else the last one before it.
            replayed = [entry.first for entry in draft.entries[: obstacle.index + 1]]
            ids = {line.part_of or line.id for line in replayed}
            steps.remove(next((s for s in reversed(steps) if s.line.id in ids), steps[-1]))
    return game
