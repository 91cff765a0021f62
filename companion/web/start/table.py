"""Who plays what, with which options: from the set-up's fields to a game, and back."""

import secrets
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from flask import session, url_for
from msgspec import to_builtins
from wtforms import Form, RadioField
from wtforms.validators import InputRequired

from companion.engine import GAMES
from companion.engine.game import Game
from companion.engine.names import isolated
from companion.engine.refusal import Refusal
from companion.i18n import N_, _, join_with_and
from companion.i18n.sentences import explain
from companion.web.context import now
from companion.web.forms import Fields, Malformed, fields_of, number, one_of, read, read_names
from companion.web.play.game_pages import PAGES

RESULT_LINE = "just-the-result-"
"""How the ids of entries begin that were saved with "Just the result"."""
ONE_SITTING = timedelta(minutes=10)


class NewGameForm(Form):
    game = RadioField(N_("Game"), [InputRequired()], choices=lambda: list[Any](GAMES))
    count = number(N_("Number of players"))
    keep = one_of(N_("How much to keep"), ("moves", "result", "sheet"), required=False)


def read_set_up(fields: Fields, game_id: str, started_at: datetime) -> Game:
    """Raises `Malformed` or a `Refusal`."""
    chosen = read(NewGameForm(fields))
    rules, count = GAMES[chosen["game"]], chosen["count"]
    rules.check_seats(count)
    names = read_names(fields, rules.seats[-1])
    if extra := [isolated(name) for seat, name in names.items() if name and seat >= count]:
        raise Malformed(
            _(
                "With {count} players, there is no seat for {name}.",
                count=count,
                name=join_with_and(extra),
            )
        )
    options = PAGES[rules.name].read_options(fields, count)
    players = [names.get(seat, "") for seat in range(count)]
    return Game.set_up(game_id, started_at, rules, players, options)


def why_refused(problem: Malformed | Refusal, fields: Fields) -> str:
    return explain(problem, fields["game"]) if isinstance(problem, Refusal) else str(problem)


def table_fields(game: Game) -> list[tuple[str, str]]:
    """What `read_set_up` needs to set up the same table again."""
    names = {f"players-{seat}": name for seat, name in enumerate(game.players)}
    fields = fields_of(None, type=None, count=len(names), **names, **to_builtins(game.options))
    return [("game", game.rules.name), *fields.items(multi=True)]


def result_form_url(game: Game, *, filled_in: bool = False) -> str:
    """An empty form for the result of another game at this table, or this game's own."""
    if filled_in:
        own = {"id": game.id, **PAGES[game.rules.name].result_fields(game)}
    else:
        own = {"id": secrets.token_hex(8), "played": _day_just_typed(game)}
    return f"{url_for('just_the_result.form')}?{urlencode([*table_fields(game), *own.items()])}"


def _day_just_typed(game: Game) -> str:
    """Whoever types in a past evening's games, one after another, keeps its date."""
    game_id, day, saved_at = session.get("typed_in", (None, "", None))
    return str(day) if game_id == game.id and now() - saved_at < ONE_SITTING else ""


def is_just_a_result(game: Game) -> bool:
    return game.finished and game.lines[0].id.startswith(RESULT_LINE)
