"""Sending events as a phone does, for the tests of late and doubled entries."""

from companion.runes.rules import events as runes
from companion.web.play.screen import Screen

DOUBT = 'class="doubt"'


def fields_of(event):
    return Screen.fields(event).to_dict(flat=False)


def send(phone, game, event, **more):
    return phone.enter(game, **fields_of(event), **more)


def trays(store, game):
    return [tray.coins for tray in store.games.load(game.split("/")[-1]).game.state.trays]


def counted(*coins):
    return {f"p{seat}-tray": number for seat, number in enumerate(coins)}


def grey(player, matches):
    return runes.Stone(player, "grey", matches)


OVERBUILD = runes.Overbuild(1, "grey", 5, owner=0, coins=4)
