"""Entries, corrections and undos, as a form sends them."""

from math import isfinite
from typing import Any
from urllib.parse import parse_qsl

from flask import Blueprint, request, session
from flask.typing import ResponseReturnValue
from wtforms import Form

from companion.engine import entering, holding
from companion.engine.entering import Receipt
from companion.engine.game import Game
from companion.engine.log import Confirmed, Corrected, Entered, Kind, Line, Step, Undone, Version
from companion.engine.order import time_of_play
from companion.engine.refusal import Refusal
from companion.i18n import N_, _, shorten
from companion.i18n.sentences import explain, explain_in_game
from companion.store.saved import Saved
from companion.web.access import may_change
from companion.web.context import from_script, now, saved_game, store, visitor
from companion.web.errors import ReadOnly
from companion.web.forms import Fields, Malformed, fields_of_line, flag, line_id, read
from companion.web.play.game_pages import PAGES
from companion.web.play.screen import Reason
from companion.web.play.showing import accept, refuse, screen_of

blueprint = Blueprint("entries", __name__, url_prefix="/games/<game_id>")
ORDER_REFUSALS = {"game_over", "in_the_way"}
"""In any game; see `Rules.order_refusals`."""


class StepForm(Form):
    id = line_id(N_("The entry's id (8 to 64 letters, digits, - or _)"))


class EntryForm(StepForm):
    replaces = line_id(N_("The entry to correct"), required=False)


class TargetForm(StepForm):
    target = line_id(N_("The entry to undo"))
    removal = flag(N_("Remove"))


@blueprint.post("/events")
def enter(game_id: str) -> ResponseReturnValue:
    saved, fields, step = saved_game(), _fields(), None
    try:
        step = _read_step(saved.game, fields)
        # Even a closed game confirms a repeat, or a phone would call a saved entry refused.
        if not may_change(saved) and not entering.identify(saved.game, step)[1]:
            raise ReadOnly
        saved, receipt = store().games.change(game_id, lambda game: _enter(game, step, fields))
    except Malformed as problem:
        return _refuse(saved, fields, Reason(str(problem)))
    except Refusal as refusal:
        if step and isinstance(step.line, Entered):
            entry = Step(step.line, step.first, seen=step.seen)
            if _to_hold(saved.game, entry, fields, refusal):
                return _hold(saved, entry, fields, refusal)
        return _refuse(saved, fields, _reason(saved, step, refusal))
    if receipt.repeat and not from_script():
        session["repeat"] = receipt.id
    return accept(screen_of(saved))


def _fields() -> Fields:
    """A button has one value; one that stands for several fields has them as a query in `with`."""
    fields = Fields(request.form)
    for name, value in parse_qsl(fields.get("with", "")):
        fields[name] = value
    return fields


def _read_step(game: Game, fields: Fields) -> Step[Line]:
    """Dated at its arrival."""
    shared: dict[str, Any] = {"at": now(), "sender": visitor().sender}
    if fields.get("type") in ("undo", "confirm"):
        sent, also = read(TargetForm(fields)), tuple(dict.fromkeys(fields.getlist("also")))
        if fields["type"] == "undo":
            return Step(Undone(**shared, **sent), also=also)
        return Step(Confirmed(**shared, id=sent["id"], entry_id=sent["target"]), also=also)
    *first, event = PAGES[game.rules.name].read_events(game, fields)
    sent = read(EntryForm(fields))
    shared |= {"id": sent["id"], "event": event}
    if "replaces" not in sent:
        return Step(Entered(**shared), tuple(first), seen=fields.get("seen", type=int))
    also = _rest_of_step(game, sent["replaces"]) if "whole" in fields else ()
    return Step(Corrected(**shared, entry_id=sent["replaces"]), tuple(first), also)


def _rest_of_step(game: Game, entry_id: str | None) -> tuple[str, ...]:
    """Our own panels correct a step as a whole, such as two markers or a count of all trays."""
    index = game.index_of(entry_id)
    entries = [] if index is None else game.together_with(game.entries[index])
    return tuple(entry.id for entry in entries if entry.id != entry_id)


def _timed(game: Game, step: Step[Kind], fields: Fields) -> Step[Kind]:
    """Dated at its tap. Our own page also says when it sent the request, by the server's clock."""
    step, known = entering.identify(game, step)
    if known:
        return step
    arrived = step.line.at
    on_its_way = arrived.timestamp() - (_seconds(fields, "sent") or arrived.timestamp())
    waited = _seconds(fields, "waited") + max(0, on_its_way)
    at = time_of_play(game, arrived, waited, fields.getlist("after"))
    return step.with_line(at=at)


def _seconds(fields: Fields, name: str) -> float:
    seconds = fields.get(name, type=float) if fields.get(name) else 0
    if seconds is None or not isfinite(seconds):
        typed = shorten(fields[name])
        raise Malformed(_("{label}: “{typed}” is not possible here.", label=name, typed=typed))
    return seconds


def _to_hold(game: Game, step: Step[Entered], fields: Fields, refusal: Refusal) -> bool:
    """Our own page asks for it: `always` for an entry that had to wait, or else `if-early`."""
    early = refusal.code in ORDER_REFUSALS | game.rules.order_refusals
    asked = fields.get("hold") == "always" or (fields.get("hold") == "if-early" and early)
    seats = {getattr(step.line.event, name, 0) for name in ("player", "owner")}
    return asked and seats <= set(range(len(game.players)))  # or it could not be put in words


def _enter(game: Game, step: Step[Line], fields: Fields) -> Receipt:
    return entering.enter(game, _timed(game, step, fields), now())


def _hold(
    saved: Saved, step: Step[Entered], fields: Fields, refusal: Refusal
) -> ResponseReturnValue:
    def hold(game: Game) -> Receipt:
        timed = _timed(game, step, fields)
        held = game if game.line(timed.line.id) else holding.hold(game, timed, now())
        return Receipt(held, timed.line.id)

    try:
        saved, receipt = store().games.change(saved.game.id, hold)
    except Refusal as too_many:
        reason = _reason(saved, step, refusal)
        message = f"{reason.message} {explain(too_many)}"
        return _refuse(saved, fields, reason._replace(message=message, code=too_many.code))
    if saved.game.line(receipt.id):  # it is a copy, or fits together with other held entries
        return accept(screen_of(saved))
    return _refuse(saved, fields, _reason(saved, step, refusal))


def _reason(saved: Saved, step: Step[Line] | None, refusal: Refusal) -> Reason:
    screen = screen_of(saved)
    message, topic = explain_in_game(refusal, screen.game)
    reason = Reason(message, topic and screen.rules_url(topic), refusal.code)
    if step and isinstance(step.line, Version) and (remedy := screen.pages.remedy(refusal)):
        fields = fields_of_line(step.line)
        fields.update(remedy[1])
        return reason._replace(remedy=(remedy[0], fields))
    return reason


def _refuse(saved: Saved, fields: Fields, reason: Reason) -> ResponseReturnValue:
    if not may_change(saved):
        raise ReadOnly
    return refuse(screen_of(saved), fields, reason)
