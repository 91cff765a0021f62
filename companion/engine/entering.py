"""Adding to a game what a phone sends: exactly once, however often it arrives."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import holding
from companion.engine.changing import checked, undone
from companion.engine.game import Game
from companion.engine.ids import content, derived_id
from companion.engine.log import Confirmed, Corrected, Entered, Kind, Line, Step, Undone
from companion.engine.order import made_later, parts, with_step


class Receipt(Struct, frozen=True):
    game: Game
    id: str
    """The id that the line is stored under."""
    repeat: bool = False


def enter(game: Game, step: Step[Line], now: datetime | None = None) -> Receipt:
    """Raises a `Refusal`. A step that is dated before `now` goes where it was played."""
    # Is it a repeat?
    step, known = identify(game, step)
    line, now = step.line, now or step.line.at
    if known:
        return Receipt(game, line.id, repeat=True)

    # It takes over from a held entry with its id, and can only act on entries that stand.
    game = holding.without_copies(holding.without(game, line.id), now)
    also = tuple(entry for entry in step.also if game.index_of(entry) is not None)

    # Where does it go, and does the game still replay?
    match line:
        case Entered() | Corrected():
            changed = checked(game, with_step(game, Step(line, step.first, also, step.seen), now))
        case Undone():
            later = made_later(game, line.at, now)
            placed = replace(line, goes_before=later[-1] if later else None)
            changed = undone(game, Step(placed, also=also))
        case Confirmed():
            changed = game.with_lines(*parts(Step(line, also=also)), line)

    # Does anything that was held fit now?
    if _may_make_room(changed):
        changed = holding.retry(changed, now)
    return Receipt(holding.without_copies(changed, now), line.id)


def identify(game: Game, step: Step[Kind]) -> tuple[Step[Kind], bool]:
    """The step under the id that it is stored with, and whether it is there already.

    A used id with other content (Back, then another button) makes a new step, under an id
    derived from both, so that this one too can be repeated safely.
    """
    while stored := game.line(step.line.id):
        if content(game.step_of(stored)) == content(step):
            return step, True
        step = step.with_line(id=derived_id(stored.id, content(step)))
    return step, False


def _may_make_room(game: Game) -> bool:
    """Whether the newest line may let a held entry in. An entry played last of all cannot."""
    line = game.lines[-1]
    changes_the_past = isinstance(line, Corrected | Undone) or line.goes_before is not None
    return changes_the_past or any(line.at <= step.line.at for step in game.held)
