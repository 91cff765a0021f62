"""Entries, corrections and undos, as a form sends them."""

from math import isfinite
from urllib.parse import parse_qsl

from flask import Blueprint, request, session
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import Form

from companion.engine import entering, holding
from companion.engine.entering import Receipt
from companion.engine.game import Game
from companion.engine.log import Line, Step
from companion.engine.order import time_of_play
from companion.engine.refusal import Refusal
from companion.i18n import N_, _, shorten
from companion.i18n.sentences import explain, explain_in_game
from companion.store.saved import Saved
from companion.web.access import may_change
from companion.web.context import from_script, now, saved_game, store, visitor
from companion.web.errors import ReadOnly
from companion.web.forms import Fields, Malformed, flag, line_id, read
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
        if step and _to_hold(saved.game, step, fields, refusal):
            return _hold(saved, step, fields, refusal)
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


def _read_step(game: Game, fields: Fields) -> Step:
    """Dated at its arrival."""
    line = Line("", now(), sender=visitor().sender)
    if fields.get("type") not in ("undo", "confirm"):
        *first, event = PAGES[game.rules.name].read_events(game, fields)
        line = replace(line, event=event, **read(EntryForm(fields)))
        also = _rest_of_step(game, line.replaces) if "whole" in fields else ()
        return Step(line, tuple(first), also, fields.get("seen", type=int))
    sent, also = read(TargetForm(fields)), tuple(dict.fromkeys(fields.getlist("also")))
    if fields["type"] == "confirm":
        return Step(replace(line, id=sent["id"], confirms=sent["target"]), also=also)
    removal = sent.get("removal", False)
    return Step(replace(line, id=sent["id"], voids=sent["target"], removal=removal), also=also)


def _rest_of_step(game: Game, entry_id: str | None) -> tuple[str, ...]:
    """Our own panels correct a step as a whole, such as two markers or a count of all trays."""
    index = game.index_of(entry_id)
    entries = [] if index is None else game.together_with(game.entries[index])
    return tuple(entry.id for entry in entries if entry.id != entry_id)


def _timed(game: Game, step: Step, fields: Fields) -> Step:
    """Dated at its tap. Our own page also says when it sent the request, by the server's clock."""
    step, known = entering.identify(game, step)
    if known:
        return step
    arrived = step.line.at
    on_its_way = arrived.timestamp() - (_seconds(fields, "sent") or arrived.timestamp())
    waited = _seconds(fields, "waited") + max(0, on_its_way)
    at = time_of_play(game, arrived, waited, fields.getlist("after"))
    return replace(step, line=replace(step.line, at=at))


def _seconds(fields: Fields, name: str) -> float:
    seconds = fields.get(name, type=float) if fields.get(name) else 0
    if seconds is None or not isfinite(seconds):
        typed = shorten(fields[name])
        raise Malformed(_("{label}: “{typed}” is not possible here.", label=name, typed=typed))
    return seconds


def _to_hold(game: Game, step: Step, fields: Fields, refusal: Refusal) -> bool:
    """Our own page asks for it: `always` for an entry that had to wait, or else `if-early`."""
    early = refusal.code in ORDER_REFUSALS | game.rules.order_refusals
    asked = fields.get("hold") == "always" or (fields.get("hold") == "if-early" and early)
    seats = {getattr(step.line.event, name, 0) for name in ("player", "owner")}
    can_be_shown = step.line.event is not None and seats <= set(range(len(game.players)))
    return asked and can_be_shown and step.line.replaces is None


def _enter(game: Game, step: Step, fields: Fields) -> Receipt:
    return entering.enter(game, _timed(game, step, fields), now())


def _hold(saved: Saved, step: Step, fields: Fields, refusal: Refusal) -> ResponseReturnValue:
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


def _reason(saved: Saved, step: Step | None, refusal: Refusal) -> Reason:
    screen = screen_of(saved)
    message, topic = explain_in_game(refusal, screen.game)
    reason = Reason(message, topic and screen.rules_url(topic), refusal.code)
    if step and step.line.event and (remedy := screen.pages.remedy(refusal)):
        fields = screen.fields(step.line.event, replaces=step.line.replaces, **remedy[1])
        return reason._replace(remedy=(remedy[0], fields))
    return reason


def _refuse(saved: Saved, fields: Fields, reason: Reason) -> ResponseReturnValue:
    if not may_change(saved):
        raise ReadOnly
    return refuse(screen_of(saved), fields, reason)
