"""Entries, corrections and undos, as a form sends them."""

from datetime import timedelta
from urllib.parse import parse_qsl

from flask import Blueprint, request, session
from flask.typing import ResponseReturnValue
from msgspec import convert
from wtforms import Form

from companion.games import entering
from companion.games.game import Game
from companion.games.log import Line
from companion.games.refusal import Refusal
from companion.i18n import N_
from companion.i18n.sentences import explain_in_game
from companion.web.access import may_change, phone_tag
from companion.web.context import from_script, now, saved_game, store
from companion.web.errors import ReadOnly
from companion.web.forms import Fields, Malformed, line_id, read
from companion.web.play import accept, refuse
from companion.web.screen import PAGES, Reason, Screen

blueprint = Blueprint("entries", __name__, url_prefix="/games/<game_id>")
LONGEST_WAIT = 3600


class EntryForm(Form):
    id = line_id(N_("The entry's id (8 to 64 letters, digits, - or _)"))
    replaces = line_id(N_("The entry to correct"), required=False)


class UndoForm(Form):
    id = EntryForm.id
    target = line_id(N_("The entry to undo"))


@blueprint.post("/events")
def enter(game_id: str) -> ResponseReturnValue:
    saved, fields = saved_game(), _fields()
    waited = timedelta(seconds=min(max(fields.get("waited", 0, int), 0), LONGEST_WAIT))
    try:
        line = _read_line(saved.game, fields)
        # Even a closed game confirms a repeat, or a phone would call a saved entry refused.
        if not may_change(saved) and not entering.identify(saved.game, line)[1]:
            raise ReadOnly
        saved, receipt = store().games.change(
            game_id, lambda game: entering.enter(game, line, waited)
        )
    except (Malformed, Refusal) as problem:
        return _refuse(fields, problem)
    if receipt.repeat and not from_script():
        session["repeat"] = receipt.id
    return accept(Screen(saved))


@blueprint.post("/withdraw")
def withdraw(game_id: str) -> ResponseReturnValue:
    """Takes the fields of an entry that was sent without an answer, and sees that it is void."""
    saved = saved_game()
    try:
        line = _read_line(saved.game, _fields())
        if may_change(saved):
            saved, _receipt = store().games.change(
                game_id, lambda game: entering.withdraw(game, line)
            )
        elif entering.identify(saved.game, line)[1]:
            raise ReadOnly
    except Malformed:
        pass  # then it was never stored
    except Refusal as refusal:
        return _refuse(Fields(), refusal)
    return accept(Screen(saved))


def _fields() -> Fields:
    """A button has one value; one that stands for several fields has them as a query in `with`."""
    fields = Fields(request.form)
    for name, value in parse_qsl(fields.get("with", "")):
        fields[name] = value
    return fields


def _read_line(game: Game, fields: Fields) -> Line:
    sender = phone_tag()
    if fields.get("type") == "undo":
        undo = read(UndoForm(fields))
        return Line(undo["id"], now(), voids=undo["target"], sender=sender)
    kind = game.rules.event_type(fields.get("type", ""))
    entry = read(EntryForm(fields))
    event = convert(read(PAGES[game.rules.name].forms[fields["type"]](fields)), kind)
    return Line(entry["id"], now(), event, replaces=entry.get("replaces"), sender=sender)


def _refuse(fields: Fields, problem: Malformed | Refusal) -> ResponseReturnValue:
    screen = Screen(saved_game())
    if not screen.writable:
        raise ReadOnly
    if isinstance(problem, Malformed):
        return refuse(screen, fields, Reason(str(problem)))
    message, topic = explain_in_game(problem, screen.game)
    return refuse(screen, fields, Reason(message, topic and screen.rules_url(topic)))
