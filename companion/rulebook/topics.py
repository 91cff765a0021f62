"""The rule texts, and what else a game gives the lookup."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, convert

from companion.engine import GAMES
from companion.engine.rules import Move
from companion.rulebook.terms import Word


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of the lookup, in one language."""

    id: str
    game: str
    title: str
    answer: str
    words: str  # never shown: the words by which players know this topic
    asked: str  # never shown: ways to ask for it, one a line
    unanswered: str = ""  # never shown: questions that sound like the rules, but that none answers
    details: tuple[str, ...] = ()
    example: str = ""
    drawing: str = ""  # the text alternative of templates/<game>/drawings/<id>.html
    pages: tuple[int, ...] = ()  # in the publisher's rulebook
    reviews: str = ""  # what only published reviews say
    reading: str = ""  # how we settle what the sources leave open
    yours: str = ""  # a note for a table whose number of players is known
    notes: dict[str, dict[str, str]] = {}  # further such notes, by an option and by its value
    at_a_glance: bool = False  # whether these notes are repeated at the top of the page

    def for_table(self, options: Mapping[str, str]) -> str:
        notes = (self.notes.get(option, {}).get(value) for option, value in options.items())
        return " ".join(filter(None, [self.yours, *notes]))


class WorkedOut(NamedTuple):
    """What the rules make of a move that a question describes."""

    topic: str
    event: Move
    move: str
    """As it was understood, so that a misreading shows."""
    answer: str
    scores: Sequence[tuple[str, int]] = ()
    """Icons to show, each with a number."""


class RuleTexts(NamedTuple):
    folder: Path
    """It has `<language>.toml`, with a table for each `Topic`. English stands in for the others."""
    numbers: Callable[[int], dict[str, object]] = lambda _players: {}
    """What fills the texts' `{placeholders}`, for so many players."""
    work_out: Callable[[list[Word], Mapping[str, str]], list[WorkedOut]] = lambda *_asked: []
    """From a question and the table's options. A wrong answer is worse than none."""
    not_ranked: frozenset[str] = frozenset()
    """Terms that say nothing about which topic is meant."""


RULE_TEXTS: dict[str, RuleTexts] = {}
"""By the game's name. `app.py` fills it."""


def read(folder: Path, lang: str, placeholders: dict[str, object] | None = None) -> dict[str, Any]:
    text = (folder / f"{lang}.toml").read_text("utf-8")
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
    texts, seats = RULE_TEXTS[game], GAMES[game].seats
    count = players or seats[0]
    numbers = {"players": count, "fewest_players": seats[0], "most_players": seats[-1]}
    lang = lang if (texts.folder / f"{lang}.toml").exists() else "en"
    tables = read(texts.folder, lang, {**texts.numbers(count), **numbers})
    fields = {"game": game} if players else {"game": game, "yours": ""}
    return [convert({**table, **fields, "id": topic}, Topic) for topic, table in tables.items()]
