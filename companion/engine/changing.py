"""What a late entry, a correction or an undo does to the entries after it.

Mostly it is refused if one of them would become illegal. There are two exceptions: a finish that
loses its reason is taken back, and an entry that the undone change had let in is held again.
"""

from msgspec.structs import replace

from companion.engine import holding
from companion.engine.game import Game, Obstacle
from companion.engine.ids import derived_id
from companion.engine.log import Corrected, Entered, Line, Step, Undone
from companion.engine.order import parts
from companion.engine.refusal import Premature, Refusal
from companion.engine.rules import Finish


class InTheWay(Refusal):
    """The step would make another entry illegal."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__("in_the_way")
        self.obstacle = obstacle


def checked(game: Game, draft: Game) -> Game:
    """Replays a draft of the game that is one step longer."""
    *first, line = draft.lines[len(game.lines) :]
    try:
        changed = draft.replayed(game)
    except Obstacle as obstacle:
        entry = obstacle.entry
        corrected = isinstance(line, Corrected) and line.entry_id == entry.id
        stood = game.index_of(entry.id) is not None and not corrected
        if not (stood and isinstance(obstacle.cause, Premature)):
            own = entry.id in _subjects(game, line) or entry.first in first
            raise obstacle.cause if own else InTheWay(obstacle) from None
        changed = game.with_lines(_reopening(entry.id, line), *first, line)
    if game.finished and not changed.finished:
        return replace(changed, lines=(*changed.lines[:-1], replace(line, reopened=True)))
    return changed


def undone(game: Game, step: Step[Undone]) -> Game:
    line, target = step.line, game.line(step.line.target)
    if target is None:
        game = holding.dismiss(game, line.target)
    if target is None or game.is_void(target):
        return game.with_lines(replace(line, dropped=True))
    first, finish = parts(step), _finish_taken_back_by(game, target)
    while True:
        try:
            return checked(game, game.draft(*first, line))
        except Refusal as refusal:
            if finish:
                # The undo would finish the game again, but play has gone on since.
                first.append(_reopening(finish, line))
                finish = None
            elif isinstance(refusal, InTheWay) and (let_in := _let_in(game, refusal, target)):
                game, taking_out = _held_again(game, let_in, line)
                first.append(taking_out)
            else:
                raise


def _reopening(finish: str, line: Line) -> Undone:
    """Undoing a correction or removal brings the finish back. After a plain undo, finish anew."""
    together = isinstance(line, Corrected) or (isinstance(line, Undone) and line.removal)
    own_id, part_of = derived_id(line.id, f"reopens {finish}"), line.id if together else None
    return Undone(id=own_id, at=line.at, target=finish, part_of=part_of)


def _finish_taken_back_by(game: Game, change: Line) -> str | None:
    for line in game.undone_with(change):
        if isinstance(line, Entered) and isinstance(line.event, Finish):
            return line.id
    return None


def _let_in(game: Game, refusal: InTheWay, change: Line) -> Step[Entered] | None:
    """The step in the way, if it was played before the `change` but could only come in after it."""
    first = refusal.obstacle.entry.first
    line = game.line(first.part_of) or first
    came_after = line in game.lines[game.lines.index(change) + 1 :]
    let_in = came_after and line.at < change.at
    return game.step_of(line) if let_in and isinstance(line, Entered) else None


def _held_again(game: Game, step: Step[Entered], undo: Undone) -> tuple[Game, Undone]:
    """The game with a held copy of the step, and the line that takes the step itself out."""
    old, held_id = step.line, derived_id(undo.id, f"holds {step.line.id}")
    copy = Entered(id=held_id, at=old.at, event=old.event, sender=old.sender)
    # As a part of nothing but itself, no Redo takes it back. The copy comes in instead.
    own_id = derived_id(held_id, "voids")
    taking_out = Undone(id=own_id, at=undo.at, target=old.id, part_of=own_id)
    return holding.with_held(game, Step(copy, step.first)), taking_out


def _subjects(game: Game, line: Line | None) -> set[str]:
    """The entries that a line makes, changes, removes or restores."""
    match line:
        case Entered():
            return {line.id}
        case Corrected():
            return {line.entry_id, *line.link.moves}
        case Undone():
            return _subjects(game, game.line(line.target))
    return set()
