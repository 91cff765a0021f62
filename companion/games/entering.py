"""Adding to a game what a phone sends: exactly once, however often it arrives."""

from datetime import timedelta
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import asdict, replace

from companion.games.game import Game, Obstacle
from companion.games.log import Line
from companion.games.refusal import Premature, Refusal

TWIN_WINDOW = timedelta(seconds=10)


class Receipt(Struct, frozen=True):
    game: Game
    id: str
    """The id that the line is stored under."""
    repeat: bool = False


class InTheWay(Refusal):
    """An undo or correction would make another entry illegal."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__("in_the_way")
        self.obstacle = obstacle


def enter(game: Game, line: Line, waited: timedelta = timedelta()) -> Receipt:
    """Append a line, unless it is a repeat. It `waited` on its phone before it was sent."""
    line, known = identify(game, line)
    if known:
        return Receipt(game, line.id, repeat=True)
    if line.event is None:
        return Receipt(_undo(game, line), line.id)
    line = replace(line, follows=_anchor(game, line), twin=_twin(game, line, waited))
    return Receipt(_append(game, line, line.replaces or line.id), line.id)


def withdraw(game: Game, line: Line) -> Receipt:
    """Undo a line if it has arrived, and keep it out if it has not."""
    line, known = identify(game, line)
    if not known:
        return Receipt(game.with_lines(replace(line, dropped=True)), line.id)
    undo = Line(_derived(line.id, "withdrawn"), line.at, voids=line.id, sender=line.sender)
    return enter(game, undo)


def identify(game: Game, line: Line) -> tuple[Line, bool]:
    """The line under the id that it is stored with, and whether it is there already.

    A used id with other content (Back, then another button) makes a new line, under an id
    derived from both, so that this line too can be repeated safely.
    """
    while stored := game.line(line.id):
        if _content(stored) == _content(line):
            return line, True
        line = replace(line, id=_derived(line.id, _content(line)))
    return line, False


def _content(line: Line) -> str:
    fields = {} if line.event is None else {"type": line.event.type, **asdict(line.event)}
    for name, value in fields.items():
        if isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            fields[name] = sorted(value)  # the order of ticked boxes means nothing
    return repr((sorted(fields.items()), line.replaces, line.voids))


def _derived(line_id: str, content: str) -> str:
    return sha256(f"{line_id} {content}".encode()).hexdigest()[:24]


def _anchor(game: Game, line: Line) -> str | None:
    assert line.event is not None
    if line.replaces is None:
        return game.rules.anchor(game.entries, line.event, None)
    place = game.place(line.replaces)
    if place is None:
        raise Refusal("no_such_entry")
    # Only entries made before this one qualify, so anchors never run in a circle.
    made = {other.id: number for number, other in enumerate(game.lines)}
    earlier = [entry for entry in game.entries if made[entry.id] < made[line.replaces]]
    return game.rules.anchor(earlier, line.event, game.entries[place])


def _twin(game: Game, line: Line, waited: timedelta) -> str | None:
    assert line.event is not None
    if line.replaces:
        return None
    since, gist = line.at - waited - TWIN_WINDOW, game.rules.gist(line.event)
    for entry in reversed(game.entries):
        if entry.at < since:
            break
        sender = entry.versions[0].sender
        if sender and sender != line.sender and game.rules.gist(entry.event) == gist:
            return entry.id
    return None


def _undo(game: Game, line: Line) -> Game:
    target = game.line(line.voids)
    if target is None:
        raise Refusal("no_such_entry")
    if game.is_void(target):
        return game.with_lines(replace(line, dropped=True))
    while target is not None and target.voids:
        target = game.line(target.voids)
    assert target is not None
    return _append(game, line, target.replaces or target.id)


def _append(game: Game, line: Line, subject: str) -> Game:
    """Append a line that makes, changes, removes or restores the entry `subject`."""
    try:
        return game.with_lines(line)
    except Obstacle as obstacle:
        # A finish that stood lapses with its reason. One that is entered or redone needs a reason.
        stood = game.place(obstacle.entry.id) is not None and obstacle.entry.id != line.replaces
        if not (stood and isinstance(obstacle.cause, Premature)):
            raise obstacle.cause if obstacle.entry.id == subject else InTheWay(obstacle) from None
        reopen = Line(_derived(line.id, "reopened"), line.at, voids=obstacle.entry.id)
        return game.with_lines(reopen, line)


def undoable(game: Game) -> Line | None:
    """The newest entry or correction that stands."""
    return next((ln for ln in reversed(game.lines) if ln.event and not game.is_void(ln)), None)


def redoable(game: Game) -> tuple[Line, Line] | None:
    """The newest undo that no entry has followed, and the entry or correction that it voids."""
    for line in reversed(game.lines):
        if line.event and not line.dropped:
            break
        if line.voids and not game.is_void(line):
            target = game.line(line.voids)
            if target and target.event:
                return line, target
    return None
