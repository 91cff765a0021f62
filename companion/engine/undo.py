"""What the Undo and Redo buttons act on: the last thing done, as in any editor."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.entering import enter
from companion.engine.game import Game
from companion.engine.log import Line, Step, Undone, Version, in_order_of_play
from companion.engine.refusal import Refusal


def undoable(game: Game) -> Line | None:
    """The newest entry, correction or removal that stands."""
    newest_first = reversed(in_order_of_play(game.lines))
    return next(
        (line for line in newest_first if _is_action(line) and not game.is_void(line)), None
    )


def redoable(game: Game) -> tuple[Line, Line] | None:
    """The newest undo that no action has followed, and the action that it took back."""
    for line in reversed(in_order_of_play(game.lines)):
        if _is_action(line):
            break
        target = game.line(line.target) if isinstance(line, Undone) and not line.part_of else None
        if target and _is_action(target) and not game.is_void(line):
            return line, target
    return None


def _is_action(line: Line) -> bool:
    done = isinstance(line, Version) or (isinstance(line, Undone) and line.removal)
    return done and not (line.dropped or line.part_of)


def steps_back(game: Game) -> Iterator[tuple[Line, Game]]:
    """For each tap on Undo, as far as it goes: what it takes back, and the game after that."""
    while action := undoable(game):
        try:
            game = _undone(game, action)
        except Refusal:
            return
        yield action, game


def steps_forward(game: Game) -> Iterator[tuple[Line, Line, Game]]:
    """The same for Redo: the undo that it takes back, the action that returns, and the game."""
    while redo := redoable(game):
        try:
            game = _undone(game, redo[0])
        except Refusal:
            return
        yield *redo, game


def _undone(game: Game, target: Line) -> Game:
    undo = Undone(id=f"undo {target.id}", at=max(target.at, game.lines[-1].at), target=target.id)
    last = game.entries[-1] if game.entries else None
    alone = (
        last
        and last.first is last.latest
        and last.id == target.id
        and not (game.held or game.parts_of(target))
    )
    if not (last and alone) or game.rules.changes_earlier_entries(last.event):
        return enter(game, Step(undo)).game
    # The usual case needs no replay, since the state before the last entry is at hand.
    entries, states = game.entries[:-1], game.states[:-1]
    lines, void = (*game.lines, undo), game.void | {target.id}
    return replace(game, lines=lines, void=void, entries=entries, states=states)
