"""A question's words, and their terms: what a question and a rule text can have in common."""

from itertools import pairwise
from typing import NamedTuple

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()
UNRELATED: Terms = frozenset({"#unrelated"})  # of a word that no rule is about, such as "price"


class Word(NamedTuple):
    text: str
    terms: Terms
    """Empty for filler such as "the", and for a word that is not understood."""
    understood: bool = True
    number: int | None = None


def without_filler(words: list[Word], ignored: set[str]) -> tuple[list[Word], list[Word], Terms]:
    """The words that matter; their numbers, but not "a", "no" or "4 <ignored>"; their terms."""
    meaningful = [
        word for word in words if word.terms or word.number is not None or not word.understood
    ]
    numbers = [
        word
        for word, following in pairwise([*meaningful, Word("", NO_TERMS)])
        if word.number is not None and (word.text.isdigit() or word.terms - {"#not"})
        if not following.terms & ignored
    ]
    return meaningful, numbers, NO_TERMS.union(*(word.terms for word in meaningful))
