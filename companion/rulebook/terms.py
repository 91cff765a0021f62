"""A question's words, and their terms: what a question and a rule text can have in common."""

from typing import NamedTuple

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()
UNRELATED: Terms = frozenset({"#unrelated"})  # of a word that no rule is about, such as "price"


def groups(names: str) -> Terms:
    """The terms of these groups of `texts/<language>.toml`."""
    return frozenset(f"#{name}" for name in names.split())


ASKING = groups("what how many when with for on get make lay play go score number count only piece")
"""They can stand around any move: "how many do I get for …"."""


class Word(NamedTuple):
    text: str
    terms: Terms
    """Empty for filler such as "the", and for a word that is not understood."""
    understood: bool = True
    number: int | None = None


def without_filler(words: list[Word]) -> tuple[list[Word], list[Word], Terms]:
    """The words that matter; the numbers among them, but not "a" or "no"; their terms."""
    meaningful = [
        word for word in words if word.terms or word.number is not None or not word.understood
    ]
    numbers = [
        word
        for word in meaningful
        if word.number is not None and (word.text.isdigit() or word.terms - {"#not"})
    ]
    return meaningful, numbers, NO_TERMS.union(*(word.terms for word in meaningful))


def says_only(words: list[Word], move: Terms) -> bool:
    """Whether each word describes the move, or asks about it. Any other may change the answer."""
    return all(word.understood and word.terms <= move | ASKING for word in words)
