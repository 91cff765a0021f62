"""Tallying Luminos sheets that were filled in on paper.

The form is sent with GET, so that a reload, Back or a change of language keeps what was typed.
"""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import convert

from companion.games import GAMES
from companion.games.game import Game
from companion.games.log import Event, Line
from companion.games.luminos.events import PaperSheet
from companion.games.refusal import Refusal
from companion.games.rules import Finish, Options
from companion.i18n.sentences import explain, names_of
from companion.store.rows import Saved
from companion.web.access import public
from companion.web.context import now, store
from companion.web.forms import Fields, Malformed, read, read_names
from companion.web.game_ids import form_game_id
from companion.web.luminos import BadBox, ColumnsForm
from companion.web.screen import PAGES, Screen

blueprint = Blueprint("tally", __name__, url_prefix="/tally")
RULES = GAMES["luminos"]


class BadSheet(Exception):
    def __init__(self, message: str, seat: int, box: tuple[str, int] | None = None) -> None:
        super().__init__(message)
        self.seat = seat
        self.box = box


@blueprint.get("")
@public
def index() -> ResponseReturnValue:
    fields = request.args
    if _seats(fields) is None or "tally" not in fields:
        return _form(fields)
    try:
        screen = Screen(Saved(_read_game(fields), number=0))
    except BadSheet as problem:
        return _form(fields, problem), 422
    typed = [
        (name, value)
        for name, value in fields.items(multi=True)
        if name not in ("tally", "lang", "id")
    ]
    return screen.render("tally/result.html", typed=typed)


@blueprint.post("")
def save() -> ResponseReturnValue:
    if _seats(request.form) is None:
        return _form(request.form), 422
    try:
        game = _read_game(request.form)
    except BadSheet as problem:
        return _form(request.form, problem), 422
    store().games.start(game)
    return redirect(url_for("play.show", game_id=game.id), 303)


def _seats(fields: Fields) -> int | None:
    count = fields.get("count", type=int)
    return count if count in RULES.seats else None


def _form(values: Fields, problem: BadSheet | None = None) -> str:
    terms = PAGES[RULES.name].terms
    return render_template(
        "tally/form.html", seats=_seats(values), values=values, problem=problem, **terms
    )


def _read_game(fields: Fields) -> Game:
    seats, moment = range(_seats(fields) or 0), now()
    players = [_read_name(fields, seat) for seat in seats]
    game = Game.set_up(form_game_id(fields, len(seats) + 1), moment, RULES, players, Options())
    for seat, name in enumerate(names_of(players)):
        try:
            sheet = read(ColumnsForm(fields, prefix=f"p{seat}"))
            game = _with(game, convert({"player": seat, **sheet}, PaperSheet))
        except Malformed as problem:
            box = problem.box if isinstance(problem, BadBox) else None
            raise BadSheet(f"{name}, {problem}", seat, box) from None
        except Refusal as refusal:
            raise BadSheet(f"{name}: {explain(refusal)}", seat) from None
    return _with(game, Finish(early=game.state.status != "last_round"))


def _read_name(fields: Fields, seat: int) -> str:
    try:
        return read_names(fields, seat + 1).get(seat, "")
    except Refusal as refusal:
        raise BadSheet(explain(refusal), seat) from None


def _with(game: Game, event: Event) -> Game:
    return game.with_lines(Line(f"paper-{len(game.lines):04}", game.started_at, event))
