"""What is true of any game: its log, the order of play, undo and refusals. All of it is pure."""

from typing import Any

from companion.engine.rules import Rules

GAMES: dict[str, Rules[Any]] = {}
"""By name. `app.py` fills it."""
