"""What to call each seat, so that no two can be confused."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.names import player_key, tidy_name
from companion.i18n import _

LEGIBLE_START = 4
"""So many characters of a name are still seen where it is cut short."""


class SeatName(NamedTuple):
    text: str
    number: int
    shared: bool
    """Another seat has the same name."""
    alike: bool
    """Another seat's name starts the same, so show the number wherever this one is cut short."""

    def __str__(self) -> str:
        return f"{self.text} ({self.number})" if self.shared else self.text


def seat_names(players: Sequence[str]) -> list[SeatName]:
    tidy = [tidy_name(name) for name in players]
    texts = [name or _("Player {number}", number=seat + 1) for seat, name in enumerate(tidy)]
    keys = [player_key(text) for text in texts]
    starts = [key[:LEGIBLE_START] for key in keys]
    numbered = [f"{key} ({seat + 1})" for seat, key in enumerate(keys) if keys.count(key) > 1]
    names = []
    for seat, text in enumerate(texts):
        shared = keys.count(keys[seat]) > 1 or keys[seat] in numbered
        cut_alike = len(tidy[seat]) > LEGIBLE_START + 2 and starts.count(starts[seat]) > 1
        names.append(SeatName(text, seat + 1, shared, shared or cut_alike))
    return names
