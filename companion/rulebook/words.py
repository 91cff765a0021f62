"""From words to terms: the units that a question and a rule text can have in common.

A word's terms are the groups of `<language>/words.toml` in which it stands, or else its stem. The
groups are shared between the languages, so "Beutel", "bag" and "sack" are all one term.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from companion.rulebook.topics import read

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()

WORD = re.compile(r"(2[x×]2|\d+(?:st|nd|rd|th)?|[^\W\d_]+(?:['’][^\W\d_]+)*)")
STEMMERS = {"en": "english", "de": "german"}
COMPOUNDING = {"de"}
SPELT_UMLAUT = re.compile(r"(?<=[ao])e|(?<=[^aeq]u)e|(?<=^u)e")
SHORTEST_PART = 3


def fold(text: str) -> str:
    """Without case, accents and apostrophes; "Münze", "MUENZE" and "munze" come out the same."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’´`")
    return " ".join(SPELT_UMLAUT.sub("", word) for word in WORD.findall(plain))


def split(text: str) -> list[str]:
    return fold(text).split()


@lru_cache(maxsize=20_000)
def stem(word: str, lang: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(STEMMERS[lang]).stemWord(word))


class Vocabulary:
    """The words of one language that the search knows. It does not change once built."""

    def __init__(self, lang: str, texts: Iterable[str]) -> None:
        lists = read(lang, "words")
        self.lang = lang
        self.filler = frozenset(split(lists["filler"]))
        self._groups = _groups(lists["same"])
        self._stems = _by_stem(self._groups, lang)
        words = {*split(" ".join([lists["light"], *texts])), *self._groups} - self.filler
        self.known = {word: self._define(word) for word in sorted(words) if " " not in word}
        self._inflected = _by_stem(self.known, lang)
        self._spellings = [*self.known, *sorted(self.filler)]
        self.light = NO_TERMS.union(*(self.terms(word) for word in split(lists["light"])))

    def __contains__(self, word: str) -> bool:
        return word in self.known or word in self.filler

    def phrase(self, first: str, second: str) -> Terms:
        """The terms of two words that belong together, as "on top" does."""
        return self._groups.get(f"{first} {second}", NO_TERMS)

    def terms(self, word: str) -> Terms:
        """The terms of a known word, in any inflection."""
        if word in self.filler:
            return NO_TERMS
        return self.known.get(word) or self._inflected.get(stem(word, self.lang), NO_TERMS)

    def parts(self, word: str) -> Terms:
        """The terms of a compound of known words."""
        for cut in _cuts(word):
            first, tail = self._head(word[:cut]), word[cut:]
            if first and tail in self.filler:
                return first
            if first and (second := self.terms(tail) or self.parts(tail)):
                return first | second
        return NO_TERMS

    def fragment(self, word: str) -> Terms:
        """The terms of the longest known word at either end of this one."""
        for length in range(len(word) - SHORTEST_PART, SHORTEST_PART, -1):
            if terms := self.known.get(word[-length:]) or self._head(word[:length]):
                return terms
        return NO_TERMS

    def completion(self, start: str) -> Terms:
        """The terms of the shortest word that begins like this."""
        words = [word for word in self.known if word.startswith(start)]
        return self.known[min(words, key=len)] if words and len(start) > 1 else NO_TERMS

    def nearest(self, typo: str) -> tuple[int, str] | None:
        """The known word that is fewest slips of a finger away, and how many those are."""
        slips = (len(typo) >= 4) + (len(typo) >= 8)
        near = process.extract(typo, self._spellings, scorer=OSA.distance, score_cutoff=slips)
        ranked = [
            (int(distance), word[0] != typo[0], sorted(word) != sorted(typo), -len(word), word)
            for word, distance, _ in near
            # A short word with one other letter is more often another word: "size", "side".
            if len(typo) > 4 or len(word) > 4 or set(word) <= set(typo)
        ]
        return (min(ranked)[0], min(ranked)[-1]) if ranked else None

    def _head(self, head: str) -> Terms:
        """A compound's first part may lose or gain an ending: "Münz-", "Zieh-", "Wertungs-"."""
        forms = (head, head + "e", head + "en", head.removesuffix("s"), head.removesuffix("n"))
        return next((self.known[form] for form in forms if form in self.known), NO_TERMS)

    def _grouped(self, word: str) -> Terms:
        return self._groups.get(word) or self._stems.get(stem(word, self.lang), NO_TERMS)

    def _define(self, word: str) -> Terms:
        if terms := self._grouped(word):
            return terms
        for cut in _cuts(word) if self.lang in COMPOUNDING else ():
            if (first := self._grouped(word[:cut])) and (second := self._grouped(word[cut:])):
                return first | second
        return frozenset({stem(word, self.lang)})


def _groups(same: dict[str, str]) -> dict[str, Terms]:
    groups: dict[str, Terms] = defaultdict(frozenset)
    for name, words in same.items():
        for word in words.split():
            groups[fold(word)] |= {f"#{name}"}
    return dict(groups)


def _by_stem(words: dict[str, Terms], lang: str) -> dict[str, Terms]:
    """Where several words have one stem, the shortest speaks for it."""
    longest_first = sorted(words, key=len, reverse=True)
    return {stem(word, lang): words[word] for word in longest_first if " " not in word}


def _cuts(word: str) -> list[int]:
    """Where a compound might divide, from its middle outwards."""
    cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART)
    return sorted(cuts, key=lambda cut: abs(2 * cut - len(word)))
