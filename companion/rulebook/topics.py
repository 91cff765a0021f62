"""The rule texts, read from `<language>/<game>.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

from companion.engine import GAMES
from companion.rulebook.numbers import numbers


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of the lookup, in one language."""

    id: str
    game: str
    title: str
    answer: str
    words: str  # never shown: the words by which players know this topic
    asked: str  # never shown: ways to ask for it, one a line
    details: tuple[str, ...] = ()
    example: str = ""
    drawing: str = ""  # the text alternative of templates/rules/drawings/<id>.html
    pages: tuple[int, ...] = ()  # in the publisher's rulebook
    reviews: str = ""  # what only published reviews say
    reading: str = ""  # how we settle what the sources leave open
    # Notes for one table: by its number of players, by its variant, and by whether it may
    # overbuild other players' stones ("true" or "false").
    yours: str = ""
    variants: dict[str, str] = {}
    overbuild: dict[str, str] = {}
    at_a_glance: bool = False  # whether these notes are repeated at the top of the page

    def for_table(self, variant: str | None, overbuild: str | None) -> str:
        notes = self.yours, self.variants.get(variant or ""), self.overbuild.get(overbuild or "")
        return " ".join(filter(None, notes))


def read(lang: str, name: str, placeholders: dict[str, object] | None = None) -> dict[str, Any]:
    text = (Path(__file__).parents[1] / name / "texts" / f"{lang}.toml").read_text("utf-8")
    return tomllib.loads(text.format_map(placeholders) if placeholders else text)


def topics(lang: str, game: str | None = None, players: int | None = None) -> list[Topic]:
    """Of one game or of all, in the order of play. An impossible number of players is ignored."""
    return [
        topic
        for name, rules in GAMES.items()
        if game in (None, name)
        for topic in _load(lang, name, players if players in rules.seats else None)
    ]


@cache
def _load(lang: str, game: str, players: int | None) -> list[Topic]:
    tables = read(lang, game, numbers(game, players or GAMES[game].seats[0]))
    fields = {"game": game} if players else {"game": game, "yours": ""}
    return [convert({**texts, **fields, "id": topic}, Topic) for topic, texts in tables.items()]
