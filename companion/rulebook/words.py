"""From words to terms: the units that a question and a rule text can have in common.

A word's terms are the groups of `texts/<language>.toml` in which it stands, or else its stem. The
groups are shared between the languages, so "Beutel", "bag" and "sack" are all the term "#bag".
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

import snowballstemmer
from rapidfuzz.distance import OSA

from companion.i18n import LANGUAGES
from companion.rulebook.terms import NO_TERMS, UNRELATED, Terms
from companion.rulebook.topics import read

WORD_LISTS = {lang: read(Path(__file__).parent / "texts", lang) for lang in LANGUAGES}
STEMMERS: dict[str, str] = {lang: lists["stemmer"] for lang, lists in WORD_LISTS.items()}
WORD = re.compile(r"(2[x×]2|\d+(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:['’][^\W\d_]+)*)")
APOSTROPHE = re.compile(r"[’‘ʼ`´]")
MARK = re.compile(r"[\u0300-\u036f']")  # an accent that is set apart, or an apostrophe
ELIDING = tuple("aeiouyh")  # the letters before which a word can lose its vowel
SHORTEST_PART = 3
SHORTEST_WITH_TYPOS = {1: 3, 2: 8}


@lru_cache(maxsize=20_000)
def stem(word: str, lang: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(STEMMERS[lang]).stemWord(word))


class Vocabulary:
    """The known words of one language. Each `by_` method guesses an unknown one, or gives None."""

    def __init__(self, lang: str, texts: Iterable[str]) -> None:
        lists = WORD_LISTS[lang]
        self.lang = lang
        self.joins_words: bool = lists["compounds"]
        self._spellings = [(re.compile(typed), plain) for typed, plain in lists["spellings"]]
        self._elisions: list[str] = lists["elisions"].split()
        if self._elisions:
            self._spellings.append((re.compile(rf"\b(?:{'|'.join(self._elisions)})'"), ""))
        self.numbers = {
            word: n for n, same in enumerate(lists["numbers"]) for word in self.split(same)
        }
        self._sound_rules = [(re.compile(spelt), sound) for spelt, sound in lists["sounds"]]
        keys = f" {lists['keys']} "
        self._beside = {key: keys[at] + keys[at + 2] for at, key in enumerate(lists["keys"])}
        self._uses = Counter(self.split(" ".join([lists["light"], *texts])))
        self.groups: dict[str, Terms] = {}
        for name, words in lists["same"].items():
            for word in map(self.fold, words.split()):
                self.groups[word] = self.groups.get(word, NO_TERMS) | {f"#{name}"}
        self._group_stems = _keyed(self.groups, self._stem)
        words = {*self._uses, *self.groups, *self.numbers}
        self.terms = {word: self._define(word) for word in sorted(words) if " " not in word}
        self.terms |= {phrase.replace(" ", ""): terms for phrase, terms in self.groups.items()}
        self._stems = _keyed(self.terms, self._stem)
        self.terms |= dict.fromkeys(self.split(lists["filler"]), NO_TERMS)
        self._sounds = {self._sound(w): self.terms[w] for w in sorted(self.terms, key=self._odds)}
        self._sorted_words, self._sorted_sounds = sorted(self.terms), sorted(self._sounds)
        self.light = NO_TERMS.union(*(self.terms[word] for word in self.split(lists["light"])))
        # These come last, so that no misspelt word is taken for one of them.
        for word in map(self.fold, lists["unrelated"].split()):
            self.groups[word] = self.terms[word] = UNRELATED

    def fold(self, text: str) -> str:
        """In one spelling: in German, "Münze", "MUENZE" and "munze" come out the same."""
        typed = unicodedata.normalize("NFKC", APOSTROPHE.sub("'", text)).casefold()
        return _plain(_replaced(" ".join(typed.split()), self._spellings))

    def split(self, text: str) -> list[str]:
        return self.fold(text).split()

    def by_elision(self, word: str) -> Terms | None:
        """Typed without its apostrophe: "letoile"."""
        rests = (word.removeprefix(short) for short in self._elisions)
        known = (rest for rest in rests if rest.startswith(ELIDING) and rest in self.terms)
        return next((self.terms[rest] for rest in known), None)

    def by_stem(self, word: str) -> Terms | None:
        return self._stems.get(self._stem(word)) or self.terms.get(self._stem(word)) or None

    def by_sound(self, word: str) -> Terms | None:
        """As a child spells: "kwadrat", "sircle"."""
        return self._sounds.get(self._sound(word))

    def by_start(self, start: str) -> Terms | None:
        words = [w for w in self._sorted_words if w.startswith(start) and self.terms[w]]
        return self.terms[max(words, key=self._odds)] if words and len(start) > 1 else None

    def by_spelling(self, word: str, typos: int) -> Terms | None:
        """Of equally near words, it prefers letters swapped, then any slip, then a common word."""
        keys = ((at, key) for at, hit in enumerate(word) for key in self._beside.get(hit, ""))
        beside = self.terms.keys() & {word[:at] + key + word[at + 1 :] for at, key in keys}
        ranked = []
        for meant in (*beside, *_near(word, self._sorted_words, typos)):
            slip = meant in beside or len(meant) != len(word) or set(meant) <= set(word)
            # A short word with any other letter is more often another word: "size", "side".
            if (slip or len(word) > 4) and len(meant) > 2 and self.terms[meant] != UNRELATED:
                ranked.append((sorted(meant) == sorted(word), slip, self._odds(meant), meant))
        long_enough = len(word) >= SHORTEST_WITH_TYPOS[typos]
        return self.terms[max(ranked)[-1]] if ranked and long_enough else None

    def by_near_sound(self, word: str) -> Terms | None:
        """A long word that is spelt by its sound, and has a typo too."""
        near = _near(self._sound(word), self._sorted_sounds, typos=1) if len(word) > 6 else []
        return self._sounds[near[0]] if near else None

    def by_parts(self, word: str) -> Terms | None:
        """A compound of two words."""
        for cut in _cuts(word):
            first, second = self._part(word[:cut]), self._part(word[cut:])
            if first and second is not None:
                return first | second
        return None

    def by_one_part(self, word: str) -> Terms | None:
        """A compound whose start or end is known. The rest may have a typo, or be unknown."""
        for length in range(len(word) - SHORTEST_PART, SHORTEST_PART, -1):
            for part, rest in ((word[-length:], word[:-length]), (word[:length], word[length:])):
                if terms := self.terms.get(part):
                    other = self._part(rest) or self.by_parts(rest) or self.by_spelling(rest, 1)
                    return terms | (other or NO_TERMS)
        return None

    def _part(self, part: str) -> Terms | None:
        """A part of a compound may lose or gain an ending: "Münz-", "Zieh-", "Wertungs-"."""
        forms = (part, part + "e", part + "en", part.removesuffix("s"), part.removesuffix("n"))
        known = next(filter(None, map(self.terms.get, forms)), None)
        return known or self.by_stem(part) or (self.by_sound(part) if len(part) > 3 else None)

    def _odds(self, word: str) -> tuple[int, bool, int]:
        """Highest for a word that the texts use much, then for one in a group, or a short one."""
        return self._uses[word], word in self.groups, -len(word)

    def _stem(self, word: str) -> str:
        return stem(word, self.lang)

    def _sound(self, word: str) -> str:
        return _replaced(word, self._sound_rules)

    def _groups_of(self, word: str) -> Terms | None:
        return self.groups.get(word) or self._group_stems.get(self._stem(word))

    def _define(self, word: str) -> Terms:
        """Its groups, or those of both halves of a compound, or else its stem."""
        if terms := self._groups_of(word):
            return terms
        for cut in (c for c in _cuts(word) if self.joins_words and word[c:] in self._uses):
            if (first := self._groups_of(word[:cut])) and (second := self._groups_of(word[cut:])):
                return first | second
        return frozenset({self._stem(word)})


def _plain(text: str) -> str:
    """Its words, without accents and apostrophes."""
    return " ".join(WORD.findall(MARK.sub("", unicodedata.normalize("NFKD", text))))


def _replaced(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _near(word: str, known: list[str], typos: int) -> list[str]:
    """Of the sorted words, it tries those that start alike, or with two letters swapped."""
    starts = dict.fromkeys((word[:1], word[1::-1]))
    alike = (w for c in starts for w in known[bisect_left(known, c) : bisect_left(known, c + "~")])
    alike = (one for one in alike if abs(len(one) - len(word)) <= typos)
    return [one for one in alike if OSA.distance(word, one, score_cutoff=typos) <= typos]


def _keyed(words: dict[str, Terms], key: Callable[[str], str]) -> dict[str, Terms]:
    """The terms by each word's key. Where words share a key, the shortest word wins."""
    longest_first = sorted(words, key=len, reverse=True)
    return {key(word): words[word] for word in longest_first if " " not in word}


def _cuts(word: str) -> list[int]:
    """Where a compound might divide, from its middle outwards."""
    cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART)
    return sorted(cuts, key=lambda cut: abs(2 * cut - len(word)))
