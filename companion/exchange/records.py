"""A game as a record and as a result, and a record as a game."""

import hmac
import re
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from companion.engine import GAMES
from companion.engine.game import ENTRY_LIMIT, Game
from companion.engine.log import LINE_ID, Event
from companion.engine.refusal import Refusal
from companion.engine.rules import Rules
from companion.exchange.fields import encodable, malformed, moment, quoted, required, shaped

FORMAT = 1
GAME_ID = re.compile(r"[A-Za-z0-9_-]{16,64}")
FINGERPRINT_LENGTH, SIGNATURE_LENGTH = 16, 32
SAME_TIME = timedelta(seconds=1)
"""Programs that rewrite a time often drop or round its fraction."""

History = list[tuple[str, datetime, Event]]


def to_record(game: Game) -> dict[str, Any]:
    """The game as it stands, with undos and corrections applied."""
    return {
        "format": FORMAT,
        "id": game.id,
        "game": game.rules.name,
        "started_at": _iso_time(game.started_at),
        "players": list(game.players),
        "options": to_builtins(game.options),
        "events": [
            {**to_builtins(entry.event), "id": entry.id, "at": _iso_time(entry.at)}
            for entry in game.entries
        ],
    }


def to_result(game: Game) -> dict[str, Any]:
    rules, result = game.rules, game.result
    return {
        "game": rules.name,
        "status": result.status,
        "winners": result.winners,
        **{key: getattr(result, key) for key in rules.published_overall},
        "players": [
            {
                "name": name,
                **{key: getattr(standing, source) for key, source in rules.published.items()},
                "rank": standing.rank,
            }
            for name, standing in zip(game.players, result.players, strict=True)
        ],
    }


def from_record(data: object, secret: str = "", now: datetime | None = None) -> Game:
    """Replays a decoded record, or raises a `Refusal` whose `index` is the first one at fault.

    A record without a usable id gets one derived from itself and the `secret`. One without any
    time is dated `now`.
    """
    if not isinstance(data, dict) or not ("game" in data and {"format", "events"} & data.keys()):
        raise Refusal("not_a_record")
    check_format(data)
    game = _set_up(data, now or datetime.now(UTC))
    history, fault = _history(data, game)
    game = game.with_history(history)  # an illegal event may come before the malformed one
    if fault:
        raise fault
    return game if GAME_ID.fullmatch(game.id) else _with_derived_id(game, data, secret)


def check_format(data: dict[str, Any]) -> None:
    number = required(data, "format", int)
    if number > FORMAT:
        raise Refusal("newer_format", format=quoted(number))
    if number < 1:
        raise malformed("format", number)


def players_of(data: object) -> list[str]:
    """The record's names, or none if they are malformed.

    Absurd lengths are cut to save time, but not below the limits, so they are still refused.
    """
    players = data.get("players") if isinstance(data, dict) else None
    if isinstance(players, list) and all(isinstance(name, str) for name in players):
        return [encodable(name[:1000]) for name in players[:100]]
    return []


def agrees(data: dict[str, Any], read: Game, stored: Game) -> bool:
    """Whether the game `read` from `data` is the `stored` one. Times count where it has them."""
    if content(read) != content(stored):
        return False
    times = [stored.started_at, *(entry.at for entry in stored.entries)]
    pairs = zip(_stated_times(data), times, strict=True)
    return all(stated is None or abs(stated - time) < SAME_TIME for stated, time in pairs)


def _iso_time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _set_up(data: dict[str, Any], now: datetime) -> Game:
    rules = GAMES.get(data["game"]) if isinstance(data["game"], str) else None
    if rules is None:
        raise Refusal("unknown_game", game=quoted(data["game"]).strip('"'))
    players = players_of(data)
    if required(data, "players", list) and not players:
        raise malformed("players", data["players"])
    options = {} if data.get("options") is None else required(data, "options", dict)
    started_at = moment(data, "started_at") or _first_time(required(data, "events", list)) or now
    game_id = data["id"] if isinstance(data.get("id"), str) else ""
    return Game.set_up(game_id, started_at, rules, players, shaped(options, rules.options))


def _first_time(events: list[Any]) -> datetime | None:
    dated = (event for event in events if isinstance(event, dict) and event.get("at"))
    try:
        return moment(next(dated, {}), "at")
    except Refusal:
        return None  # `_history` refuses this time later, and can say which event has it


def _history(data: dict[str, Any], game: Game) -> tuple[History, Refusal | None]:
    """The events up to the first malformed one, and the refusal of that."""
    history: History = []
    taken: set[str] = set()
    at = game.started_at
    # A longer game is refused within its first events, so the rest need not be read.
    for index, fields in enumerate(required(data, "events", list)[: ENTRY_LIMIT + 2]):
        try:
            event = _event(fields, game.rules)
            at = moment(fields, "at") or at
        except Refusal as fault:
            fault.index = index
            return history, fault
        history.append((_event_id(fields.get("id"), index, taken), at, event))
    return history, None


def _event(fields: object, rules: Rules[Any]) -> Event:
    if not isinstance(fields, dict):
        raise Refusal("not_an_entry", value=quoted(fields))
    tag = required(fields, "type", str)
    try:
        kind = rules.event_type(tag)
    except Refusal as unknown:
        unknown.values["type"] = quoted(tag).strip('"')
        raise
    return shaped(fields, kind)


def _event_id(given: object, index: int, taken: set[str]) -> str:
    usable = isinstance(given, str) and given not in taken and LINE_ID.fullmatch(given)
    event_id = str(given) if usable else f"entry-{index:04}"
    while event_id in taken:
        index += ENTRY_LIMIT
        event_id = f"entry-{index:04}"
    taken.add(event_id)
    return event_id


def content(game: Game) -> tuple[object, ...]:
    return game.rules.name, game.players, game.options, [entry.event for entry in game.entries]


def _stated_times(data: dict[str, Any]) -> list[datetime | None]:
    return [moment(data, "started_at"), *(moment(event, "at") for event in data["events"])]


def _with_derived_id(game: Game, data: dict[str, Any], secret: str) -> Game:
    """Derived from what the record says, so that how the file spells it makes no difference.

    The fingerprint is the same in every data folder, so that an import can recognise the game.
    The signature needs the secret, so that nobody can work out the game's link.
    """
    given = data.get("id")
    label = ascii(given) if isinstance(given, str | int | float) and given != "" else None
    meaning = json.encode([label, content(game), _stated_times(data)])
    fingerprint = sha256(meaning).hexdigest()[:FINGERPRINT_LENGTH]
    signature = hmac.new(secret.encode(), meaning, "sha256").hexdigest()[:SIGNATURE_LENGTH]
    return replace(game, id=fingerprint + signature)
