"""The trays, and the few ways in which coins and ritual cards move."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.refusal import Refusal, require_between
from companion.engine.rules import Result, Standing, Status, ranks, with_item
from companion.runes.rules import constants
from companion.runes.rules.events import RunesOptions


class Tray(Struct, frozen=True):
    coins: int
    formations: int = 0
    rituals: int = 0


class Table(Struct, frozen=True):
    options: RunesOptions
    trays: tuple[Tray, ...]
    opened: bool = False
    stopped: bool = False
    only_counted: bool = True
    """No move has been entered, so the app cannot know about formations."""

    @property
    def status(self) -> Status:
        """The game ends the moment a tray is empty."""
        over = self.stopped or any(tray.coins == 0 for tray in self.trays)
        return "finished" if over else "playing"

    @property
    def starting_coins(self) -> int:
        return constants.STARTING_COINS[len(self.trays)]

    def capacity(self, seat: int) -> int:
        """The most that a tray can hold while its formations stand."""
        return self.starting_coins - constants.FORMATION_COINS * self.trays[seat].formations

    def on_stones(self, seat: int) -> int:
        return self.capacity(seat) - self.trays[seat].coins

    def with_tray(self, seat: int, **changes: int) -> Self:
        tray = replace(self.trays[seat], **changes)
        return replace(self, trays=with_item(self.trays, seat, tray))

    def place_coins(self, seat: int, coins: int) -> Self:
        """A move worth more coins than are left places what is left."""
        return self.with_tray(seat, coins=max(0, self.trays[seat].coins - coins))

    def take_back(self, seat: int, coins: int, breaks: int) -> Self:
        """Coins from a stone, and from each formation broken, return to their tray."""
        tray = self.trays[seat]
        if not 0 <= breaks <= tray.formations:
            raise Refusal("no_such_formation", seat=seat, held=tray.formations)
        refund = coins + constants.FORMATION_COINS * breaks
        return self.with_tray(seat, coins=tray.coins + refund, formations=tray.formations - breaks)

    def require_stone(self, seat: int, coins: int) -> None:
        """The seat must be able to own a stone that holds these coins."""
        if not 0 <= seat < len(self.trays):
            raise Refusal("no_such_seat", seats=len(self.trays))
        require_between(coins, 1, constants.COINS_PER_STONE, "coins_range")
        if coins > self.on_stones(seat):
            raise Refusal("coins_not_placed", seat=seat, placed=self.on_stones(seat))

    def draw_ritual(self, seat: int) -> Self:
        """The count stops at one too many, which the table is then told to play or discard."""
        if not self.options.allowed.rituals:
            return self
        held = min(self.trays[seat].rituals + 1, constants.RITUAL_LIMIT + 1)
        return self.with_tray(seat, rituals=held)

    def play_ritual(self, seat: int, *, strong: bool = False) -> Self:
        """Never refused for lack of a card: the table may not have entered its draw."""
        if not self.options.allowed.rituals:
            raise Refusal("no_rituals")
        if strong and not self.options.allowed.strong_rituals:
            raise Refusal("no_strong_rituals")
        return self.with_tray(seat, rituals=max(0, self.trays[seat].rituals - 1))


class TrayStanding(Standing, frozen=True, kw_only=True):
    """The score is the coins left."""

    formations: int
    rituals: int
    only_counted: bool

    def figures(self) -> dict[str, int]:
        return {} if self.only_counted else {"formations": self.formations}


class Outcome(Result, frozen=True):
    players: Sequence[TrayStanding]
    starting_coins: int
    stopped: bool
    """Play could not go on, so no tray is empty."""

    @property
    def next_starters(self) -> list[int]:
        """Whoever has most coins left starts the next game."""
        if self.status != "finished":
            return []
        most = max(player.score for player in self.players)
        return [seat for seat, player in enumerate(self.players) if player.score == most]


def outcome(table: Table) -> Outcome:
    """Fewest coins left ranks first."""
    places = ranks([-tray.coins for tray in table.trays])
    players = [
        TrayStanding(
            rank=rank,
            score=tray.coins,
            formations=tray.formations,
            rituals=tray.rituals,
            only_counted=table.only_counted,
        )
        for tray, rank in zip(table.trays, places, strict=True)
    ]
    return Outcome(table.status, players, table.starting_coins, table.stopped)
