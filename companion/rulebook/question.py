"""Reading a question as it was typed: any language, with typos, perhaps not yet finished."""

from collections.abc import Iterator, Sequence

from companion.games import GAMES
from companion.rulebook.words import COMPOUNDING, NO_TERMS, Terms, Vocabulary

LONGEST_WORD = 32
LARGE_NUMBER: Terms = frozenset({"#large_number"})
"""Any number that the rules do not name is most likely somebody's total."""


def likeliest_first(
    words: list[str], vocabularies: list[Vocabulary], lang: str
) -> list[Vocabulary]:
    """By how many of the words each language knows. This is what tells "die" from "die"."""
    return sorted(
        vocabularies, key=lambda known: (-sum(word in known for word in words), known.lang != lang)
    )


def without_titles(words: list[str]) -> list[str]:
    """The word "Runes" is a title at the start and after "in"; elsewhere it may mean runes."""
    pairs = zip(["in", *words], words, strict=False)
    return [word for before, word in pairs if not (before == "in" and word in GAMES)]


def meanings(words: list[str], vocabularies: Sequence[Vocabulary]) -> Iterator[Terms]:
    """The terms of each word or two-word phrase that has any, in order."""
    place = 0
    while place < len(words):
        word, *rest = words[place : place + 2]
        phrase = vocabularies[0].phrase(word, rest[0]) if rest else NO_TERMS
        if terms := phrase or _meaning(word, vocabularies, last=not rest):
            yield terms
        place += 2 if phrase else 1


def _meaning(word: str, vocabularies: Sequence[Vocabulary], last: bool) -> Terms:
    for vocabulary in vocabularies:
        if word in vocabulary:
            return vocabulary.terms(word)
    if word.isdigit():
        return LARGE_NUMBER if len(word) <= 3 else NO_TERMS
    if len(word) > LONGEST_WORD:
        return NO_TERMS
    return next(filter(None, _guesses(word, vocabularies, last)), NO_TERMS)


def _guesses(word: str, vocabularies: Sequence[Vocabulary], last: bool) -> Iterator[Terms]:
    """What an unknown word may be, the safest guess first."""
    yield vocabularies[0].terms(word)
    if last:
        yield vocabularies[0].completion(word)
    near = [(found, known) for known in vocabularies if (found := known.nearest(word))]
    yield from (known.terms(meant) for (slips, meant), known in near if slips == 1)
    yield from (vocabulary.terms(word) for vocabulary in vocabularies[1:])
    yield from (known.parts(word) for known in vocabularies)
    yield from (known.terms(meant) for (_, meant), known in near)
    yield from (known.fragment(word) for known in vocabularies if known.lang in COMPOUNDING)
    if last:
        yield from (vocabulary.completion(word) for vocabulary in vocabularies[1:])
