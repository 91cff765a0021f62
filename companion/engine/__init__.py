"""The rules of the games, as pure functions over frozen values."""

from typing import Any

from companion.engine.rules import Rules
from companion.luminos.rules import Luminos
from companion.runes.rules import Runes

GAMES: dict[str, Rules[Any]] = {rules.name: rules for rules in (Luminos(), Runes())}
