"""Counting the trays of Runes: every tray, and the formations that turn out to be lost."""

from typing import NamedTuple

from wtforms import Form

from companion.engine.game import Game
from companion.engine.log import Entry, Event
from companion.engine.refusal import Refusal
from companion.engine.rules import Finish
from companion.i18n import N_, _
from companion.i18n.sentences import names_of
from companion.runes.rules.constants import FORMATION_COINS
from companion.runes.rules.events import Break, TrayShows
from companion.runes.rules.table import Tray
from companion.web.forms import Fields, Malformed, fields_of, number, read, read_score


class SeatForm(Form):
    tray = number(N_("Coins in the tray"))
    breaks = number(N_("Formations lost"), required=False)


class Counted(NamedTuple):
    seat: int
    coins: int
    breaks: int


def read_count(game: Game, fields: Fields) -> list[Event]:
    """The lost formations, and then each tray."""
    counts = [_read_seat(game, fields, seat) for seat in range(len(game.players))]
    breaks: list[Event] = [Break(count.seat) for count in counts for _lost in range(count.breaks)]
    trays = _trays([count.coins for count in counts])
    index = game.index_of(fields.get("replaces"))
    if index is None or isinstance(last := game.entries[index].event, TrayShows):
        return [*breaks, *trays]
    if game.states[index + 1].status != "finished":
        raise Refusal("no_such_entry")
    if isinstance(last, Finish):
        return [*breaks, *trays, last] if trays[-1].coins else [*breaks, *trays]
    return [*breaks, *_before_the_winning_move(game, index, trays), last]


def read_result(game: Game, fields: Fields) -> list[Event]:
    """Without an empty tray, play could not go on."""
    names, most = enumerate(names_of(game.players)), game.state.starting_coins
    trays = _trays([read_score(fields, f"p{seat}-score", name, most) for seat, name in names])
    return [*trays, Finish(early=True)] if trays[-1].coins else [*trays]


def _trays(coins: list[int]) -> list[TrayShows]:
    """An empty one is last, since it ends the game."""
    if coins.count(0) > 1:
        raise Malformed(_("Only one tray can be empty: the game ends with the first."))
    trays = [TrayShows(seat, left) for seat, left in enumerate(coins)]
    return sorted(trays, key=lambda tray: tray.coins == 0)


def _read_seat(game: Game, fields: Fields, seat: int) -> Counted:
    sent = read(SeatForm(fields, prefix=f"p{seat}"))
    breaks, most = sent.get("breaks", 0), game.state.starting_coins // FORMATION_COINS
    if not 0 <= breaks <= most:
        raise Refusal("no_such_formation", seat=seat, held=game.state.trays[seat].formations)
    return Counted(seat, sent["tray"], breaks)


def _before_the_winning_move(game: Game, index: int, trays: list[TrayShows]) -> list[TrayShows]:
    """Nothing may follow the end, so the count goes before that move, less what it gave back."""
    before, after = (game.states[number].trays for number in (index, index + 1))
    if any((tray.coins == 0) != (after[tray.player].coins == 0) for tray in trays):
        raise Malformed(_("An empty tray has ended the game. Undo that first, to play on."))
    gained = [new.coins - old.coins for old, new in zip(before, after, strict=True)]
    return [TrayShows(t.player, t.coins - gained[t.player]) for t in trays if t.coins]


def count_to_correct(game: Game, entry: Entry) -> Fields:
    """The trays have to be given anew, but the formations stay lost."""
    events = [each.event for each in game.together_with(entry)]
    lost = [event.player for event in events if isinstance(event, Break)]
    breaks = {f"p{seat}-breaks": lost.count(seat) for seat in range(len(game.players))}
    return fields_of(None, type="trays", **breaks)


def trays_to_count(game: Game, entries: list[Entry]) -> list[Tray]:
    """What a count starts from. If it corrects one, the formations that it lost are still there."""
    if not entries:
        return list(game.state.trays)
    first, last = (game.entries.index(entry) for entry in (entries[0], entries[-1]))
    after = game.states[last + 1].trays
    before = game.states[first].trays if isinstance(entries[-1].event, TrayShows) else after
    return [Tray(new.coins, old.formations) for old, new in zip(before, after, strict=True)]
