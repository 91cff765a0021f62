"""Unknown keys are ignored. One that looks like a misspelt field gets a warning."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from companion.engine.game import Game
from companion.i18n import _, shorten

RECORD_KEYS = ("format", "id", "game", "started_at", "players", "options", "events")
EVENT_KEYS = ("type", "id", "at")
SIMILARITY = 0.7
"""Enough to take `markers` for `markers_used`."""
KEYS_CHECKED = 50


def near_misses(data: dict[str, Any], game: Game) -> Iterator[tuple[int | None, str]]:
    """For the record that gave `game`: each warning, with the index of its event if it has one."""
    yield from _warnings(None, data, RECORD_KEYS)
    yield from _warnings(None, data.get("options") or {}, game.options.__struct_fields__)
    for index, (fields, entry) in enumerate(zip(data["events"], game.entries, strict=False)):
        yield from _warnings(index, fields, EVENT_KEYS + entry.event.__struct_fields__)


def _warnings(
    index: int | None, given: dict[str, Any], known: tuple[str, ...]
) -> Iterator[tuple[int | None, str]]:
    for key in [key for key in given if key not in known][:KEYS_CHECKED]:
        field = _closest(shorten(key).lower(), known)
        if field and given.get(field) is None:
            text = _("“{key}” was ignored. Did you mean “{field}”?", key=shorten(key), field=field)
            yield index, text


@lru_cache(256)
def _closest(key: str, known: tuple[str, ...]) -> str | None:
    return next(iter(get_close_matches(key, known, 1, SIMILARITY)), None)
