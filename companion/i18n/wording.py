"""What every game's wording provides, and the sentences that the games share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from companion.engine.rules import Result
from companion.i18n import join_with_and, ngettext


class Wording(ABC):
    refusals: ClassVar[Mapping[str, tuple[str, str]]]
    """For each refusal's code, its text and the id of the rule that stands in the way."""
    topics: ClassVar[Mapping[str, str]] = {}
    """The rules behind the refusals that all games share."""

    @abstractmethod
    def event(self, event: Any, names: Sequence[str]) -> str:
        """What happened, without who did it."""

    def effect(self, event: Any, before: Any, after: Any, names: Sequence[str]) -> str:
        """What came of an event, where that is not plain from the event itself."""
        return ""

    def step(self, events: Sequence[Any]) -> str:
        """Several events that were entered with one tap. Empty if the last one says it all."""
        return ""

    def advice(self, code: str, values: Mapping[str, Any]) -> str:
        """What to do about a refusal, where its text does not make that plain."""
        return ""

    @abstractmethod
    def reasons(self, result: Any, names: Sequence[str]) -> list[str]:
        """The sentences that explain who won."""

    @abstractmethod
    def score(self, score: int) -> str:
        """A score with its unit."""

    @abstractmethod
    def table(self, result: Any) -> Sequence[tuple[str, Sequence[int | str]]]:
        """The result as labelled rows, with a figure for each seat. The last is the score."""

    def refusal_values(self, values: Mapping[str, Any]) -> Mapping[str, object]:
        """A refusal's values in words."""
        return values


def winners(result: Result, names: Sequence[str]) -> str:
    who = [names[seat] for seat in result.winners]
    return ngettext("{who} wins", "{who} share the win", len(who), who=join_with_and(who))
