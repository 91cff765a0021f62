"""The rule texts, read from `<language>/<game>.toml`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

from companion.games import GAMES
from companion.rulebook.numbers import numbers


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of the lookup, in one language."""

    id: str
    game: str
    title: str
    answer: str
    words: str
    """Never shown: the words by which players know this topic."""
    asked: str
    """Never shown: ways to ask for it, one a line."""
    details: tuple[str, ...] = ()
    example: str = ""
    drawing: str = ""
    """What `templates/rules/drawings/<id>.html` shows, for those who cannot see it."""
    pages: tuple[int, ...] = ()
    """Those of the publisher's rulebook."""
    reviews: str = ""
    """What only published reviews say."""
    reading: str = ""
    """How we settle what the sources leave open."""
    yours: str = ""
    """The rule for this many players; empty if their number is not known."""
    variants: dict[str, str] = {}
    """What a table should know that plays this variant."""
    at_a_glance: bool = False
    """Whether what it says about a table also heads the page."""

    def for_table(self, variant: str | None) -> str:
        return self.yours or self.variants.get(variant or "", "")


def read(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / lang / f"{name}.toml").read_text("utf-8"))


def topics(lang: str, game: str | None = None, players: int | None = None) -> list[Topic]:
    """The topics of one game or of all, in the order of play.

    `players` is ignored for a game that cannot be played by so many.
    """
    return [
        topic
        for name, rules in GAMES.items()
        if game in (None, name)
        for topic in _load(lang, name, players if players in rules.seats else None)
    ]


@cache
def _load(lang: str, game: str, players: int | None) -> list[Topic]:
    values = numbers(game, players or GAMES[game].seats[0])
    unknown = {} if players else {"yours": ""}
    return [
        convert({**_fill(texts, values), "id": topic, "game": game, **unknown}, Topic)
        for topic, texts in read(lang, game).items()
    ]


def _fill(texts: Any, values: dict[str, object]) -> Any:
    match texts:
        case str():
            return texts.format_map(values)
        case list():
            return [_fill(text, values) for text in texts]
        case dict():
            return {key: _fill(text, values) for key, text in texts.items()}
    return texts
