"""When a part of a panel is offered. `holds` in static/js/play/conditions.js does the same.

Both are tested against the one table in tests/cases/conditions.json.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple


class Condition(NamedTuple):
    """Somebody has at least so many of something: Condition("formations", 2, "owner")."""

    what: str
    """A key of `GamePages.seat_data`, or "seat-N", of which seat N has one."""
    least: int = 1
    of: Literal["player", "rival", "owner"] | int = "player"
    """A rival is any other seat. The owner is the rival chosen in the panel, or any until then."""

    def holds(
        self, seats: Sequence[Mapping[str, int]], player: int | None, owner: int | None
    ) -> bool:
        def asked(seat: int) -> bool:
            if self.of in ("rival", "owner"):
                return seat != player and (self.of == "rival" or owner in (None, seat))
            return seat == (player if self.of == "player" else self.of)

        having = ({**has, f"seat-{n}": 1} for n, has in enumerate(seats) if asked(n))
        return any(has.get(self.what, 0) >= self.least for has in having)
