"""Entries and refusals of any game, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.changing import InTheWay
from companion.engine.game import Game
from companion.engine.log import Event
from companion.engine.names import isolated
from companion.engine.refusal import Refusal
from companion.engine.rules import Move
from companion.i18n import N_, _, labelled
from companion.i18n.seats import seat_names
from companion.i18n.wording import Wording

WORDINGS: dict[str, Wording] = {}
"""By the game's name. `app.py` fills it."""

SHARED_REFUSALS = {
    "game_over": N_("The game is over. Undo its last entry to reopen it."),
    "player_count": N_("{game} is for {least} to {most} players."),
    "name_too_long": N_("A name can have {most} characters at most."),
    "no_such_seat": N_("There is no such player. This game has {seats}."),
    "no_such_entry": N_("That entry is not in the game, or not any more."),
    "too_many_entries": N_("A game can have {most} entries at most."),
    "too_many_held": N_(
        "{most} entries are in doubt already, which is the limit. Please change or dismiss some."
    ),
    "unknown_type": N_("{game} has no entry of the type “{type}”."),
    "unknown_game": N_("“{game}” is not a game that this app knows."),
    "missing_field": N_("The field “{field}” is missing."),
    "malformed_field": N_("The field “{field}” cannot be {value}."),
    "malformed_time": N_("The field “{field}” needs a time like 2025-12-24T18:30Z, not {value}."),
    "not_an_entry": N_("An entry needs a type and its fields; it cannot be {value}."),
    "not_text": N_("The file is not UTF-8 or UTF-16 text."),
    "empty_file": N_("The file is empty."),
    "cut_off": N_("The file ends too soon; it has been cut off."),
    "not_json": N_("The file is not valid JSON, at line {line}, column {column}."),
    "too_deep": N_("The file nests its brackets too deeply."),
    "not_a_record": N_("This is not a game record or a backup of Score Companion."),
    "is_a_backup": N_("This is a backup, not a single game. Import it instead."),
    "newer_format": N_("This is format {format}. It needs a newer version of Score Companion."),
    "file_too_large": N_("A file can have {most} MB at most."),
    "unreadable_file": N_("The file cannot be read: {reason}."),
}


class Description(NamedTuple):
    seat: int | None
    what: str

    def sentence(self, names: Sequence[str]) -> str:
        return self.what if self.seat is None else labelled(names[self.seat], self.what)


def names_of(players: Sequence[str]) -> list[str]:
    return [str(name) for name in seat_names(players)]


def describe(
    game: Game, event: Event, names: Sequence[str], index: int | None = None
) -> Description:
    """With the `index` of a standing entry, this also says what came of it."""
    wording = WORDINGS[game.rules.name]
    parts = [wording.event(event, names)]
    if index is not None:
        parts.append(wording.effect(event, game.states[index], game.states[index + 1], names))
    what = ", ".join(filter(None, parts))
    return Description(event.player if isinstance(event, Move) else None, _capital(what))


def describe_step(game: Game, events: Sequence[Event], names: Sequence[str]) -> Description:
    """Events that were entered with one tap. Mostly the last one says it all."""
    what = WORDINGS[game.rules.name].step(events)
    if not what:
        return describe(game, events[-1], names)
    seats = {getattr(event, "player", None) for event in events}
    return Description(seats.pop() if len(seats) == 1 else None, _capital(what))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def explain(
    refusal: Refusal, kind: str | None = None, players: Sequence[str] = (), *, advise: bool = True
) -> str:
    """In the words of that `kind` of game; without one, it must be a shared refusal."""
    values, wording = dict(refusal.values), WORDINGS.get(kind or "")
    if wording is None or refusal.code not in wording.refusals:
        return _(SHARED_REFUSALS[refusal.code], **values)
    if isinstance(seat := values.get("seat"), int):
        values["name"] = isolated(names_of(players)[seat])
    text = _(wording.refusals[refusal.code][0], **wording.refusal_values(values))
    advice = wording.advice(refusal.code, values) if advise else ""
    return f"{text} {advice}" if advice else text


def explain_in_game(refusal: Refusal, game: Game) -> tuple[str, str | None]:
    """Why a game refused a line, and the id of the rule behind that, if it is a rule."""
    wording = WORDINGS[game.rules.name]
    cause = refusal.obstacle.cause if isinstance(refusal, InTheWay) else refusal
    rule = wording.refusals.get(cause.code)
    text = (
        _in_the_way(refusal, game)
        if isinstance(refusal, InTheWay)
        else explain(cause, game.rules.name, game.players)
    )
    return text, rule[1] if rule else wording.topics.get(cause.code)


def _in_the_way(refusal: InTheWay, game: Game) -> str:
    obstacle, names = refusal.obstacle, [isolated(name) for name in names_of(game.players)]
    if obstacle.code == "game_over":
        reason = _("The game would be over before it.")
    else:
        reason = explain(obstacle.cause, game.rules.name, game.players, advise=False)
    events = [entry.event for entry in game.together_with(obstacle.entry)]
    return _(
        "A later entry is in the way: “{entry}”. {reason} Correct or remove that entry first.",
        entry=describe_step(game, events, names).sentence(names),
        reason=reason,
    )
