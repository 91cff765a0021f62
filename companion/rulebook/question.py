"""Reading a question as it was typed: any language, with typos, perhaps not yet finished."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from companion.engine import GAMES
from companion.rulebook.terms import NO_TERMS, UNRELATED, Terms, Word
from companion.rulebook.words import Vocabulary

LONGEST_WORD, MOST_WORDS = 32, 50
LARGE_NUMBER: Terms = frozenset({"#large_number"})
"""Any number that the rules do not name is most likely somebody's total."""


def read_question(text: str, lang: str, known: Iterable[Vocabulary]) -> tuple[list[Word], set[str]]:
    """Its words, and apart from them the games that it names."""
    # The language that misses fewest of the words goes first: "die" is both English and German.
    known = sorted(
        known, key=lambda one: (sum(w not in one.terms for w in one.split(text)), one.lang != lang)
    )
    words = list(islice(read_words(text, known), MOST_WORDS))
    games = {name for name in GAMES for word in words if f"#{name}" in word.terms}
    titles = {f"#{name}" for name in games}  # a compound may hold more: "Runesaufbau"
    return [word._replace(terms=word.terms - titles) for word in words], games


def read_words(text: str, vocabularies: Sequence[Vocabulary]) -> Iterator[Word]:
    """A phrase such as "on top" counts as one word."""
    rest = vocabularies[0].split(text)
    while rest:
        word = rest.pop(0)
        if rest and (phrase := vocabularies[0].groups.get(f"{word} {rest[0]}")):
            yield Word(f"{word} {rest.pop(0)}", phrase)
            continue
        if (terms := vocabularies[0].terms.get(word)) is None:
            guesses = _guesses(word, vocabularies, unfinished=not rest)
            terms = next((guess for guess in guesses if guess is not None), None)
        number = int(word) if word.isdecimal() else vocabularies[0].numbers.get(word)
        yield Word(word, terms or NO_TERMS, terms is not None and not terms >= UNRELATED, number)


def _guesses(word: str, known: Sequence[Vocabulary], unfinished: bool) -> Iterator[Terms | None]:
    """What an unknown word may mean, the safest guess first. None is a guess that failed."""
    if word.isdigit() or len(word) > LONGEST_WORD:
        yield LARGE_NUMBER if len(word) <= 3 else None
        return
    main, *others = known
    foreign = [other.terms.get(other.fold(word)) for other in others]
    yield from foreign if len(word) > 4 else ()
    yield main.by_elision(word)
    yield main.by_sound(word) or None  # before short foreign words: "past" may be "passt"
    yield from foreign
    # A foreign word must be spelt right, or "commands" would pass for the French "comment".
    yield main.by_stem(word)
    yield main.by_start(word) if unfinished else None
    yield main.by_spelling(word, typos=1)
    yield from (main.by_sound(word), main.by_near_sound(word))  # this time, filler too
    yield main.by_parts(word)
    yield main.by_spelling(word, typos=2)
    yield main.by_one_part(word) if main.joins_words else None
