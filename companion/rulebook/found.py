"""What a search gives."""

from collections.abc import Callable, Iterator
from typing import NamedTuple


class Found(NamedTuple):
    ids: list[str]
    """The topics, best first."""
    mark: Callable[[str], Iterator[tuple[str, bool]]]
    """Cuts a rule text into pieces, and says of each whether it is a word that was asked for."""
