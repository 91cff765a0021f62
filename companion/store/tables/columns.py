"""How times, JSON and the ids of logs and erased games are written in a column."""

from datetime import UTC, datetime
from hashlib import sha256
from time import time_ns

from msgspec import json


def sortable_time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def as_json(value: object) -> str:
    return json.encode(value).decode()


def new_log_id(old: int = 0) -> int:
    """Taken from the clock, so that it is higher than any that a copy or a lost database had."""
    return max(old + 1, time_ns() // 1000)


def id_hash(game_id: str) -> str:
    return sha256(game_id.encode()).hexdigest()
