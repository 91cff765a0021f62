"""A game, and what the store knows about it beyond its log."""

from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct

from companion.engine.game import Game


class Saved(Struct, frozen=True, dict=True):
    game: Game
    number: int
    version: int = 1
    ended_at: datetime | None = None
    rematch: str | None = None
    deleted: bool = False
    log_id: int = 0
    """It changes when the log is written anew, and not when it grows."""

    @cached_property
    def drawn(self) -> dict[object, Any]:
        """Where the pages keep what they have made of this version, for the table's next phone."""
        return {}


class Ending(NamedTuple):
    """So many of the player's games ended alike. Each game makes its own insight of these."""

    games: int
    won: bool
    figures: dict[str, Any]
    """As `Standing.figures` gave them; None where it gave none."""
