"""What every game's rules provide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from companion.engine.log import Entered, Entry, Event, Line, Link, Step, Version
from companion.engine.refusal import Refusal

Status = Literal["playing", "last_round", "finished"]


class Move(Event, frozen=True):
    """An event of one seat, counted from 0."""

    player: int


class Finish(Event, frozen=True, tag="finish"):
    early: bool = False


class Options(Struct, frozen=True, omit_defaults=True):
    """A game's set-up, beyond its players."""


class Standing(Struct, frozen=True, kw_only=True):
    """One seat's part of a result. Each game adds the figures that explain its score."""

    rank: int
    score: int
    lost: int | None = 0
    """Points that were entered but do not count. None if that is not known."""

    @property
    def unknown(self) -> tuple[str, ...]:
        """The attributes that are only empty or 0 because nothing but the score was entered."""
        return ()

    def figures(self) -> dict[str, int]:
        """What the statistics keep beside the score, by its column in the table `seats`."""
        return {}


class Result(Struct, frozen=True):
    status: Status
    players: Sequence[Standing]

    @property
    def winners(self) -> list[int]:
        """The seats ranked first; none until the game is finished."""
        if self.status != "finished":
            return []
        return [seat for seat, standing in enumerate(self.players) if standing.rank == 1]


class HasStatus(Protocol):
    @property
    def status(self) -> Status: ...


State = TypeVar("State", bound=HasStatus)


class Rules(ABC, Generic[State]):
    name: ClassVar[str]
    title: ClassVar[str]
    full_title: ClassVar[str]
    seats: ClassVar[range]
    events: ClassVar[tuple[type[Event], ...]]
    log_only: ClassVar[tuple[type[Event], ...]] = ()
    """Those of the `events` that `arrange` turns into others, so that no record has them."""
    highest_wins: ClassVar[bool]
    bgg_id: ClassVar[int | None] = None
    options: ClassVar[type[Options]] = Options
    published: ClassVar[Mapping[str, str]]
    """The keys of a player's published result, and the `Standing` attribute behind each."""
    published_overall: ClassVar[tuple[str, ...]] = ()
    """Attributes of the `Result` that are published beside the winners."""
    order_refusals: ClassVar[frozenset[str]] = frozenset()
    """The codes of refusals that an earlier entry, still on another phone, could lift."""
    entered_together: ClassVar[tuple[type[Event], ...]] = ()
    """A step that ends in one of these is one thing to the players, as two markers are."""

    @abstractmethod
    def start(self, seats: int, options: Any) -> State: ...

    @abstractmethod
    def apply(self, state: State, event: Any, /) -> State:
        """The state after `event`, or a `Refusal`. The game is not over, and the seat exists."""

    @abstractmethod
    def result(self, state: State, /) -> Result: ...

    def starter(self, first: Event) -> int | None:
        """The seat that began the game, if its first event tells that for certain."""
        return None

    def duplicate_key(self, event: Event) -> object:
        """Equal for events that may be one move, entered on two phones."""
        return event

    def link(
        self,
        line: Version,
        earlier: Sequence[Entry],
        later: Sequence[Entry],
        held: Sequence[Step[Entered]],
    ) -> Link:
        """For a game whose entries form groups: where a new line belongs. `arrange` reads it."""
        return Link()

    def arrange(self, entries: list[Entry], lines: Sequence[Line], void: set[str]) -> list[Entry]:
        return entries

    def changes_earlier_entries(self, event: Event) -> bool:
        """Whether `arrange` may make something else of earlier entries because of this one."""
        return False

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise Refusal("player_count", game=self.title, least=self.seats[0], most=self.seats[-1])

    def event_type(self, tag: object) -> type[Event]:
        for kind in self.events:
            if kind.__struct_config__.tag == tag and kind not in self.log_only:
                return kind
        raise Refusal("unknown_type", type=tag, game=self.title)


def ranks(merits: Sequence[Any]) -> list[int]:
    """The rank of each merit, highest first, with ties as 1, 1, 3."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


Item = TypeVar("Item")


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
