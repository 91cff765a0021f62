"""What each event does to the trays."""

from collections.abc import Callable
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from companion.engine.log import Event
from companion.engine.refusal import Refusal, require_between
from companion.engine.rules import Finish
from companion.runes.rules import constants, events
from companion.runes.rules.table import Table, Tray


def start(seats: int, options: events.RunesOptions) -> Table:
    colours = options.coin_colours
    if colours is not UNSET and not len(colours) == len(set(colours)) == seats:
        raise Refusal("coin_colours")
    return Table(options, (Tray(constants.STARTING_COINS[seats]),) * seats)


def apply(table: Table, event: Event) -> Table:
    only_counted = table.only_counted and isinstance(event, events.TrayShows | Finish)
    return replace(RULES[type(event)](table, event), opened=True, only_counted=only_counted)


def _opening(table: Table, event: events.Opening) -> Table:
    """The first stone counts as one match."""
    if table.opened:
        raise Refusal("opening_not_first")
    return _stone(table, events.Stone(event.player, event.colour, 1))


def _stone(table: Table, event: events.Stone | events.Overbuild) -> Table:
    """A coin per match, two on gold; a black stone draws a ritual."""
    require_between(event.matches, 1, constants.SIDES, "matches_range")
    table = table.place_coins(event.player, constants.coins_for(event.colour, event.matches))
    return table.draw_ritual(event.player) if event.colour == "black" else table


def _overbuild(table: Table, event: events.Overbuild) -> Table:
    """The old stone's coins go back; then the new one is laid as usual."""
    if event.ritual:
        table = table.play_ritual(event.player, strong=True)
    if event.owner != event.player and not table.options.overbuild_others:
        raise Refusal("no_overbuilding_others")
    if event.owner == event.player and event.breaks:
        raise Refusal("own_stone_breaks_nothing")
    if event.old_matches is not None:
        require_between(event.old_matches, 0, constants.SIDES, "matches_range")
        if event.ritual and event.matches < event.old_matches:
            raise Refusal("steal_needs_equal", old=event.old_matches)
        if not event.ritual and event.matches <= event.old_matches:
            raise Refusal("overbuild_needs_more", old=event.old_matches)
    table.require_stone(event.owner, event.coins)
    return _stone(table.take_back(event.owner, event.coins, event.breaks), event)


def _formation(table: Table, event: events.Formation) -> Table:
    table = table.with_tray(event.player, formations=table.trays[event.player].formations + 1)
    return table.place_coins(event.player, constants.FORMATION_COINS)


def _break(table: Table, event: events.Break) -> Table:
    return table.take_back(event.player, coins=0, breaks=1)


def _extra_coins(table: Table, event: events.ExtraCoins) -> Table:
    """The roll goes on one's own stone, as far as it has room."""
    table = table.play_ritual(event.player)
    require_between(event.roll, 1, constants.DIE, "roll_range")
    table.require_stone(event.player, event.coins)
    return table.place_coins(event.player, min(event.roll, constants.COINS_PER_STONE - event.coins))


def _replace_coins(table: Table, event: events.ReplaceCoins) -> Table:
    """Another's stone with no more coins than the roll changes hands, coin for coin."""
    table = table.play_ritual(event.player, strong=True)
    require_between(event.roll, 1, constants.DIE, "roll_range")
    if event.owner == event.player:
        raise Refusal("replace_own_coins")
    table.require_stone(event.owner, event.coins)
    if event.coins > event.roll:
        raise Refusal("roll_too_low", roll=event.roll)
    return table.take_back(event.owner, event.coins, event.breaks).place_coins(
        event.player, event.coins
    )


def _ritual(table: Table, event: events.Ritual) -> Table:
    return table.play_ritual(event.player)


def _tray_shows(table: Table, event: events.TrayShows) -> Table:
    most, held = table.capacity(event.player), table.trays[event.player].formations
    if not 0 <= event.coins <= most:
        raise Refusal("tray_range", least=0, most=most, seat=event.player, held=held)
    return table.with_tray(event.player, coins=event.coins)


def _finish(table: Table, event: Finish) -> Table:
    if not event.early:
        raise Refusal("no_tray_empty")
    return replace(table, stopped=True)


RULES: dict[type[Event], Callable[[Table, Any], Table]] = {
    events.Opening: _opening,
    events.Stone: _stone,
    events.Overbuild: _overbuild,
    events.Formation: _formation,
    events.Break: _break,
    events.ExtraCoins: _extra_coins,
    events.ReplaceCoins: _replace_coins,
    events.Ritual: _ritual,
    events.TrayShows: _tray_shows,
    Finish: _finish,
}
