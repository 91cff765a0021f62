"""The rules of the games, as pure functions over frozen values."""

from typing import Any

from companion.games.luminos import Luminos
from companion.games.rules import Rules
from companion.games.runes import Runes

GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (Luminos(), Runes())}
