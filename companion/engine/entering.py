"""Adding to a game what a phone sends: exactly once, however often it arrives."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.engine import holding
from companion.engine.game import Game, Obstacle
from companion.engine.log import Event, Line, Step, derived_id
from companion.engine.order import made_later, parts, with_step
from companion.engine.refusal import Premature, Refusal
from companion.engine.rules import Finish


class Receipt(Struct, frozen=True):
    game: Game
    id: str
    """The id that the line is stored under."""
    repeat: bool = False


class InTheWay(Refusal):
    """A late entry, an undo or a correction would make another entry illegal."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__("in_the_way")
        self.obstacle = obstacle


def enter(game: Game, step: Step, now: datetime | None = None) -> Receipt:
    """Adds a step, unless it is a repeat, and then any held entries that fit since.

    A step that is dated before `now` goes where it was played.
    """
    step, known = identify(game, step)
    line, now = step.line, now or step.line.at
    if known:
        return Receipt(game, line.id, repeat=True)
    game = holding.without_copies(holding.without(game, line.id), now)
    step = replace(step, also=tuple(each for each in step.also if game.index_of(each) is not None))
    if line.event:
        changed = _checked(game, with_step(game, step, now))
    elif line.voids:
        later = made_later(game, line.at, now)
        placed = replace(line, goes_before=later[-1] if later else None)
        changed = _undo(game, replace(step, line=placed))
    else:
        changed = game.with_lines(*parts(step), line)
    if _may_make_room(changed):
        changed = holding.retry(changed, now)
    return Receipt(holding.without_copies(changed, now), line.id)


def _may_make_room(game: Game) -> bool:
    """Whether the newest line may let a held entry in. One that was played last of all cannot."""
    line = game.lines[-1]
    changes_the_past = line.voids or line.replaces or line.goes_before
    return bool(changes_the_past) or any(line.at <= step.line.at for step in game.held)


def identify(game: Game, step: Step) -> tuple[Step, bool]:
    """The step under the id that it is stored with, and whether it is there already.

    A used id with other content (Back, then another button) makes a new step, under an id
    derived from both, so that this one too can be repeated safely.
    """
    while stored := game.line(step.line.id):
        if _content(game.step_of(stored)) == _content(step):
            return step, True
        step = replace(step, line=replace(step.line, id=derived_id(stored.id, _content(step))))
    return step, False


def _content(step: Step) -> str:
    """Stored ids are derived from this text, so its form must not change."""
    line = step.line
    more = [*map(_fields, step.first), *filter(None, [line.confirms])]
    return repr((_fields(line.event), line.replaces, line.voids, *more))


def _fields(event: Event | None) -> list[tuple[str, object]]:
    fields = {} if event is None else {"type": event.type, **asdict(event)}
    for name, value in fields.items():
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            fields[name] = sorted(value)  # the order of ticked boxes means nothing
    return sorted(fields.items())


def _undo(game: Game, step: Step) -> Game:
    line, target = step.line, game.line(step.line.voids)
    if target is None:
        game = holding.dismiss(game, line.voids)
    if target is None or game.is_void(target):
        return game.with_lines(replace(line, dropped=True))
    first = parts(step)
    while True:
        try:
            return _checked(game, game.draft(*first, line))
        except Refusal as refusal:
            if (finish := _finish_voided_by(game, target)) and _voiding(finish, line) not in first:
                # Undoing a change that reopened the game finishes it again. Here play has gone
                # on since, so the finish stays away.
                first.append(_voiding(finish, line))
            elif isinstance(refusal, InTheWay) and (let_in := _let_in(game, refusal, target)):
                held_id = derived_id(line.id, f"holds {let_in.line.id}")
                again = Line(held_id, let_in.line.at, let_in.line.event, sender=let_in.line.sender)
                game = holding.with_held(game, Step(again, let_in.first))
                # This is a step of its own, since after a Redo the held copy comes in instead.
                own_id = derived_id(held_id, "voids")
                first.append(Line(own_id, line.at, voids=let_in.line.id, part_of=own_id))
            else:
                raise


def _finish_voided_by(game: Game, change: Line) -> str | None:
    voided = (game.line(part.voids) for part in game.parts_of(change) if part.voids)
    return next((line.id for line in voided if line and isinstance(line.event, Finish)), None)


def _let_in(game: Game, refusal: InTheWay, change: Line) -> Step | None:
    """The step in the way, if it was played before the `change` but could only come in after it."""
    first = refusal.obstacle.entry.versions[0]
    line = game.line(first.part_of) or first
    came_after = line in game.lines[game.lines.index(change) + 1 :]
    return game.step_of(line) if came_after and line.at < change.at and not line.replaces else None


def _checked(game: Game, draft: Game) -> Game:
    """Replays a draft of the game that is one step longer."""
    *first, line = draft.lines[len(game.lines) :]
    try:
        changed = draft.replayed(game)
    except Obstacle as obstacle:
        entry = obstacle.entry.id
        stood = game.index_of(entry) is not None and entry != line.replaces
        if not (stood and isinstance(obstacle.cause, Premature)):
            own = entry in _subjects(game, line) or obstacle.entry.versions[0] in first
            raise obstacle.cause if own else InTheWay(obstacle) from None
        # If this change takes away the target row, void the finish too, so that the game reopens.
        changed = game.with_lines(_voiding(entry, line), *first, line)
    if game.finished and not changed.finished:
        return replace(changed, lines=(*changed.lines[:-1], replace(line, reopened=True)))
    return changed


def _voiding(finish: str, line: Line) -> Line:
    """Undoing a correction or removal brings the finish back. After a plain undo, finish anew."""
    part_of = line.id if line.replaces or line.removal else None
    return Line(derived_id(line.id, f"reopens {finish}"), line.at, voids=finish, part_of=part_of)


def _subjects(game: Game, line: Line) -> set[str]:
    """The entries that a line makes, changes, removes or restores."""
    while target := game.line(line.voids):
        line = target
    return {line.entry_id, *(line.moves if line.replaces else ())}
