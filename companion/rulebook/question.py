"""Reading a question as it was typed: any language, with typos, perhaps not yet finished."""

from collections.abc import Iterable, Iterator, Sequence

from companion.engine import GAMES
from companion.rulebook.terms import NO_TERMS, UNRELATED, Terms, Word
from companion.rulebook.words import Vocabulary, split

LONGEST_WORD, MOST_WORDS = 32, 50
LARGE_NUMBER: Terms = frozenset({"#large_number"})
"""Any number that the rules do not name is most likely somebody's total."""


def read_question(text: str, lang: str, known: Iterable[Vocabulary]) -> tuple[list[Word], set[str]]:
    """Its words, and apart from them the games that it names."""
    typed = split(text)[:MOST_WORDS]
    # The language that knows most of the words goes first: "die" is both English and German.
    known = sorted(known, key=lambda one: (-sum(w in one.terms for w in typed), one.lang != lang))
    words = list(read_words(typed, known))
    games = {name for name in GAMES for word in words if f"#{name}" in word.terms}
    titles = {f"#{name}" for name in games}  # a compound may hold more: "Runesaufbau"
    return [word._replace(terms=word.terms - titles) for word in words], games


def read_words(words: list[str], vocabularies: Sequence[Vocabulary]) -> Iterator[Word]:
    """A phrase such as "on top" counts as one word."""
    rest = list(words)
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
    yield from (language.terms.get(word) for language in known[1:] if len(word) > 4)
    yield known[0].by_sound(word) or None  # before short foreign words: "past" may be "passt"
    yield from (language.terms.get(word) for language in known[1:])
    yield known[0].by_stem(word)
    yield known[0].by_start(word) if unfinished else None
    yield from (language.by_spelling(word, typos=1) for language in known)
    yield from (language.by_stem(word) or language.by_sound(word) for language in known[1:])
    yield from (known[0].by_sound(word), known[0].by_near_sound(word))  # this time, filler too
    yield from (language.by_parts(word) for language in known)
    yield from (language.by_spelling(word, typos=2) for language in known)
    yield from (language.by_one_part(word) for language in known if language.lang == "de")
    yield from (language.by_start(word) for language in known[1:] if unfinished)
