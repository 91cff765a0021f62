"""Runes in words."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from companion.engine.log import Event
from companion.engine.rules import Move
from companion.i18n import N_, _, join_with_and, ngettext
from companion.i18n.wording import Wording
from companion.runes.rules import events
from companion.runes.rules.constants import CoinColour, Colour, Shape, Variant
from companion.runes.rules.table import Outcome, Table


def colour_name(colour: Colour) -> str:
    return {"grey": _("Grey"), "black": _("Black"), "gold": _("Gold")}[colour]


def shape_name(shape: Shape) -> str:
    return {"line": _("Line"), "circle": _("Circle")}[shape]


def variant_name(variant: Variant) -> str:
    return {
        "adventurer": _("Adventurer"),
        "explorer": _("Explorer"),
        "little_explorer": _("Little Explorer"),
    }[variant]


def coin_colour_name(colour: CoinColour) -> str:
    return {
        "blue": _("Blue"),
        "green": _("Green"),
        "red": _("Red"),
        "yellow": _("Yellow"),
        "purple": _("Purple"),
        "orange": _("Orange"),
        "white": _("White"),
        "black": _("Black"),
    }[colour]


def stone_name(colour: Colour, matches: int) -> str:
    return ngettext(
        "{colour}, {n} match", "{colour}, {n} matches", matches, colour=colour_name(colour)
    )


def holdings(formations: int, rituals: int) -> str:
    """What a player holds besides coins; empty if nothing."""
    parts = [ngettext("{n} formation", "{n} formations", formations)] if formations else []
    parts += [ngettext("{n} ritual", "{n} rituals", rituals)] if rituals else []
    return " · ".join(parts)


def _overbuild(event: events.Overbuild, names: Sequence[str]) -> str:
    stone, owner = stone_name(event.colour, event.matches), names[event.owner]
    if event.owner == event.player:
        return _("{stone}, on own stone", stone=stone)
    if event.ritual:
        return _("{stone}, stolen from {owner}", stone=stone, owner=owner)
    return _("{stone}, overbuilds {owner}", stone=stone, owner=owner)


class RunesWording(Wording):
    topics: ClassVar = {"game_over": "runes-end", "player_count": "runes-setup"}
    refusals: ClassVar = {
        "coin_colours": (N_("Every player needs a coin colour of their own."), "runes-setup"),
        "opening_not_first": (
            N_("The opening stone can only be the first entry of a game."),
            "runes-opening",
        ),
        "matches_range": (N_("A stone has from {least} to {most} matches."), "runes-placing"),
        "coins_range": (N_("A stone holds from {least} to {most} coins."), "runes-stones"),
        "roll_range": (N_("The die shows from {least} to {most}."), "runes-ritual-cards"),
        "overbuild_needs_more": (
            N_("The new stone needs more matches than the old one, which has {old}."),
            "runes-overbuild",
        ),
        "steal_needs_equal": (
            N_("Even to steal, the new stone needs as many matches as the old one: {old}."),
            "runes-ritual-cards",
        ),
        "no_overbuilding_others": (
            N_("In this game you may only overbuild your own stones."),
            "runes-variants",
        ),
        "own_stone_breaks_nothing": (
            N_("Overbuilding your own stone breaks no formation."),
            "runes-formations",
        ),
        "coins_not_placed": (
            N_("{name} does not have that many coins on stones, only {placed}."),
            "runes-overbuild",
        ),
        "no_such_formation": (
            N_("{name} cannot lose that many formations, holding {held}."),
            "runes-formations",
        ),
        "replace_own_coins": (
            N_("Replace coins works only on another player's stone."),
            "runes-ritual-cards",
        ),
        "roll_too_low": (
            N_("The stone may hold no more coins than the roll, which is {roll}."),
            "runes-ritual-cards",
        ),
        "no_rituals": (N_("Little Explorers play without rituals."), "runes-variants"),
        "no_strong_rituals": (N_("Explorers play without the strong rituals."), "runes-variants"),
        "tray_range": (N_("This tray can hold from {least} to {most} coins."), "runes-setup"),
        "no_tray_empty": (
            N_("No tray is empty yet, so the game can only be finished early."),
            "runes-end",
        ),
    }

    def event(self, event: Event, names: Sequence[str]) -> str:
        match event:
            case events.Opening():
                return _("{colour}, opening stone", colour=colour_name(event.colour))
            case events.Stone():
                return stone_name(event.colour, event.matches)
            case events.Overbuild():
                return _overbuild(event, names)
            case events.Formation():
                return shape_name(event.shape)
            case events.ExtraCoins():
                return _("Extra coins, rolled {roll}", roll=event.roll)
            case events.ReplaceCoins():
                return _("Replace coins, from {owner}", owner=names[event.owner])
            case events.TrayShows():
                return _("tray shows {coins}", coins=event.coins)
        plain = {"break": _("formation lost"), "ritual": _("ritual played or discarded")}
        return plain.get(event.type) or _("Play cannot go on")

    def effect(self, event: Event, before: Table, after: Table, names: Sequence[str]) -> str:
        """The coins that moved: "3 coins, Ben gets 2 back"."""
        if not isinstance(event, Move):
            return ""
        if isinstance(event, events.TrayShows):
            return _("was {coins}", coins=before.trays[event.player].coins)
        changes = []
        for seat, (old, new) in enumerate(zip(before.trays, after.trays, strict=True)):
            if new.coins != old.coins and seat != event.player:
                changes.append(_("{name} gets {n} back", name=names[seat], n=new.coins - old.coins))
        placed = before.trays[event.player].coins - after.trays[event.player].coins
        if placed > 0:
            changes.insert(0, ngettext("{n} coin", "{n} coins", placed))
        elif placed < 0:
            changes.insert(0, ngettext("{n} coin back", "{n} coins back", -placed))
        return ", ".join(changes)

    def step(self, entered: Sequence[Event]) -> str:
        counted = len(entered) > 1 and any(isinstance(each, events.TrayShows) for each in entered)
        return _("Trays counted") if counted else ""

    def advice(self, code: str, values: Mapping[str, Any]) -> str:
        if code == "tray_range" and values["held"]:
            return ngettext(
                "That is because {name} holds {n} formation. If it is lost, say so in the count.",
                "That is because {name} holds {n} formations. If one is lost, say so in the count.",
                values["held"],
                name=values["name"],
            )
        if code == "coins_not_placed":
            return _("If the table says otherwise, put it right with “Count the trays”.")
        if code == "no_such_formation":
            return _("If the table says otherwise, enter the formation or “Count the trays”.")
        return ""

    def reasons(self, result: Outcome, names: Sequence[str]) -> list[str]:
        starters = join_with_and([names[seat] for seat in result.next_starters])
        return [
            _("Play could not go on, so the fewest coins left win.")
            if result.stopped
            else _("The tray is empty: Master of the Runes!"),
            ngettext(
                "{who} has most coins left and starts the next game.",
                "{who} have most coins left. Choose which of them starts the next game.",
                len(result.next_starters),
                who=starters,
            ),
        ]

    def score(self, score: int) -> str:
        return ngettext("{n} coin left", "{n} coins left", score)

    def table(self, result: Outcome) -> list[tuple[str, list[int]]]:
        return [
            (_("Formations"), [player.formations for player in result.players]),
            (_("Rituals"), [player.rituals for player in result.players]),
            (_("Coins left"), [player.score for player in result.players]),
        ]
