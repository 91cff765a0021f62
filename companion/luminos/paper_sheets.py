"""From the fields of the paper tally to a finished game of Luminos."""

from datetime import datetime

from msgspec import convert

from companion.engine.game import Game
from companion.engine.log import Entered, Event
from companion.engine.names import isolated
from companion.engine.refusal import Refusal
from companion.engine.rules import Finish
from companion.i18n import labelled
from companion.i18n.sentences import explain, names_of
from companion.luminos.forms import BadBox, ColumnsForm
from companion.luminos.rules import Luminos
from companion.luminos.rules.events import LuminosOptions, PaperSheet
from companion.web.forms import Fields, Malformed, read, read_names

RULES = Luminos()


class BadSheet(Exception):
    def __init__(self, message: str, seat: int, box: tuple[str, int] | None = None) -> None:
        super().__init__(message)
        self.seat = seat
        self.box = box


def read_seats(fields: Fields) -> int | None:
    count = fields.get("count", type=int)
    return count if count in RULES.seats else None


def read_game(fields: Fields, game_id: str, played_at: datetime) -> Game:
    """Raises `BadSheet` for the first sheet that is at fault."""
    players = [_read_name(fields, seat) for seat in range(read_seats(fields) or 0)]
    game = Game.set_up(game_id, played_at, RULES, players, LuminosOptions())
    for seat, name in enumerate(map(isolated, names_of(players))):
        try:
            sheet = read(ColumnsForm(fields, prefix=f"p{seat}"))
            game = _with_event(game, convert({"player": seat, **sheet}, PaperSheet))
        except Malformed as problem:
            box = problem.box if isinstance(problem, BadBox) else None
            raise BadSheet(f"{name}, {problem}", seat, box) from None
        except Refusal as refusal:
            raise BadSheet(labelled(name, explain(refusal, RULES.name)), seat) from None
    return _with_event(game, Finish(early=game.state.status != "last_round"))


def _read_name(fields: Fields, seat: int) -> str:
    try:
        return read_names(fields, seat + 1).get(seat, "")
    except Refusal as refusal:
        raise BadSheet(explain(refusal), seat) from None


def _with_event(game: Game, event: Event) -> Game:
    return game.with_lines(
        Entered(id=f"paper-{len(game.lines):04}", at=game.started_at, event=event)
    )
