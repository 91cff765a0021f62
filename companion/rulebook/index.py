"""Ranking the topics for a question.

A topic scores twice, with its texts in all languages: for the question's terms that it has at all,
the rarer the more, and for how close its one nearest sentence comes to the whole question.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import pairwise

from companion.games import GAMES
from companion.i18n import LANGUAGES
from companion.rulebook.found import Found
from companion.rulebook.question import likeliest_first, meanings, without_titles
from companion.rulebook.topics import Topic, topics
from companion.rulebook.words import NO_TERMS, WORD, Terms, Vocabulary, fold, split

Vector = dict[str, float]

LIGHT = 0.5
"""The weight of a word such as "when", against one such as "coin"."""
PAIR = 0.35
"""The weight of two terms in a row."""
SATURATION = 3.0
"""The weight of mentions at which a term gives a topic half of what it can."""
NEAREST = 0.5
"""The weight of the nearest sentence, against that of the whole topic."""
NAMED_GAME = 5.0
"""The factor for the topics of a game that the question names."""
LEANING = 0.2
"""How strongly a term that belongs to one game counts against the topics of the other."""
CUTOFF = 0.4
"""The share of the best score below which a topic is left out."""
MOST_RESULTS = 8
MOST_WORDS = 50


def _sentences(topic: Topic) -> Iterator[tuple[str, float]]:
    """Each text of a topic, with the weight of a mention in it."""
    yield from ((topic.title, 3), (topic.words, 2), (topic.answer, 1.5), (topic.example, 0.3))
    yield from ((line, 1) for line in topic.asked.splitlines())
    for text in (*topic.details, topic.reviews, topic.reading):
        yield from ((sentence, 0.6) for sentence in text.split(". "))


class Index:
    """It does not change once built, so threads share it freely."""

    def __init__(self) -> None:
        texts = {
            lang: [(topic, *sentence) for topic in topics(lang) for sentence in _sentences(topic)]
            for lang in LANGUAGES
        }
        self._vocabularies = {
            lang: Vocabulary(lang, (text for _, text, _ in rows)) for lang, rows in texts.items()
        }
        self._light = NO_TERMS.union(*(known.light for known in self._vocabularies.values()))
        self._games = {topic.id: topic.game for rows in texts.values() for topic, _, _ in rows}
        sentences = [
            (topic.id, self._vector(meanings(split(text), [self._vocabularies[lang]])), weight)
            for lang, rows in texts.items()
            for topic, text, weight in rows
        ]
        self._mentions = _mentions(sentences)
        self._rarity = {term: self._rarity_of(found) for term, found in self._mentions.items()}
        self._owners = [topic for topic, _, _ in sentences]
        self._postings: dict[str, list[tuple[int, float]]] = {term: [] for term in self._mentions}
        for number, (_, vector, _) in enumerate(sentences):
            for term, weight in self._weighted(vector).items():
                self._postings[term].append((number, weight))

    def search(self, query: str, lang: str, game: str | None) -> Found:
        words = split(query)[:MOST_WORDS]
        vocabularies = likeliest_first(words, list(self._vocabularies.values()), lang)
        asked = list(meanings(without_titles(words), vocabularies))
        telling = NO_TERMS.union(*asked) - self._light
        wanted = [topic for topic, name in self._games.items() if game in (None, name)]
        if len(words) == 1 and words[0] in GAMES:
            ids = [topic for topic in wanted if self._games[topic] == words[0]]
        else:
            # "who" is a question just begun; "who invented pizza" is one that we cannot answer.
            begun = not telling and all(word in vocabularies[0] for word in words)
            needed = NO_TERMS.union(*asked) if begun else telling
            ids = self._best(wanted, asked, needed, self._leaning(words, telling))
        return Found(ids, partial(_mark, self._vocabularies[lang], telling))

    def _best(
        self, wanted: list[str], asked: list[Terms], needed: Terms, leaning: Vector
    ) -> list[str]:
        plain = self._scores(self._weighted(self._vector(asked)))
        scores = {
            topic: plain[topic] * leaning[self._games[topic]]
            for topic in wanted
            if any(topic in self._mentions.get(term, ()) for term in needed)
        }
        best = sorted(scores, key=lambda topic: -scores[topic])[:MOST_RESULTS]
        return [topic for topic in best if scores[topic] >= CUTOFF * scores[best[0]]]

    def _leaning(self, words: list[str], terms: Terms) -> Vector:
        """A factor for each game: it rises if the question names the game, or its pieces."""
        leaning = {name: NAMED_GAME if name in words else 1 for name in GAMES}
        for term in sorted(terms):
            mentions = dict.fromkeys(GAMES, SATURATION)
            for topic, weight in self._mentions.get(term, {}).items():
                mentions[self._games[topic]] += weight
            for name in GAMES:
                leaning[name] *= (mentions[name] / max(mentions.values())) ** LEANING
        return leaning

    def _scores(self, question: Vector) -> Vector:
        whole: Vector = defaultdict(float)
        closeness: dict[int, float] = defaultdict(float)
        for term, weight in question.items():
            for topic, mentions in self._mentions[term].items():
                whole[topic] += weight**2 * mentions / (mentions + SATURATION)
            for sentence, share in self._postings[term]:
                closeness[sentence] += weight * share
        nearest: Vector = defaultdict(float)
        for sentence, close in closeness.items():
            topic = self._owners[sentence]
            nearest[topic] = max(nearest[topic], close)
        return {topic: whole[topic] + NEAREST * nearest[topic] for topic in whole}

    def _vector(self, words: Iterable[Terms]) -> Vector:
        """A word with several terms spreads its weight over them."""
        words = list(words)
        vector = {
            term: (LIGHT if term in self._light else 1) / math.sqrt(len(terms))
            for terms in words
            for term in sorted(terms)
        }
        for first, second in pairwise(words):
            share = PAIR / math.sqrt(len(first) * len(second))
            vector |= {f"{one} {other}": share for one in sorted(first) for other in sorted(second)}
        return vector

    def _weighted(self, vector: Vector) -> Vector:
        """Weighted by rarity, without the terms that no topic has, and of length one."""
        rarity = self._rarity
        weighted = {term: share * rarity[term] for term, share in vector.items() if term in rarity}
        length = math.hypot(*weighted.values())
        return {term: weight / length for term, weight in weighted.items()}

    def _rarity_of(self, mentions: Vector) -> float:
        """Highest for a term whose mentions are nearly all in one topic."""
        total = sum(mentions.values())
        spread = -sum(share / total * math.log(share / total) for share in mentions.values())
        return 0.5 + math.log(len(self._games)) - spread


def _mentions(sentences: list[tuple[str, Vector, float]]) -> dict[str, Vector]:
    """For each term, how much each topic makes of it."""
    mentions: dict[str, Vector] = {}
    for topic, vector, weight in sentences:
        for term in vector:
            found = mentions.setdefault(term, {})
            found[topic] = found.get(topic, 0) + weight
    return mentions


def _mark(vocabulary: Vocabulary, asked: Terms, text: str) -> Iterator[tuple[str, bool]]:
    plain = ""
    for piece, word in _pieces(text):
        if asked.isdisjoint(vocabulary.known.get(word, ())):
            plain += piece
        else:
            yield from ((plain, False), (piece, True))
            plain = ""
    yield plain, False


@cache
def _pieces(text: str) -> list[tuple[str, str]]:
    """Each piece of a rule text, as written and folded."""
    return [(piece, fold(piece)) for piece in WORD.split(text)]


@cache
def index() -> Index:
    return Index()
