"""Ranking the topics for a question.

A topic's score has two parts, each over its texts in all languages: how much it mentions the
question's terms, the rarer the better, and how near its closest sentence is to the whole question.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.engine import GAMES
from companion.i18n import LANGUAGES
from companion.rulebook.doubt import Signs
from companion.rulebook.question import read_question, read_words
from companion.rulebook.terms import NO_TERMS, UNRELATED, Terms, Word
from companion.rulebook.topics import RULE_TEXTS, Topic, WorkedOut, topics
from companion.rulebook.words import WORD, Vocabulary

Weights = dict[str, float]

LIGHT_WORD_WEIGHT = 0.6  # a word such as "when", against one such as "coin"
WORD_PAIR_WEIGHT = 0.45
SENTENCE_WEIGHT = 0.5  # the closest sentence, against the mentions in the whole topic
HALF_SCORE_MENTIONS = 1.5 * len(LANGUAGES)  # so many give a topic half of what a term can give
NAMED_GAME_FACTOR = 5.0
OTHER_GAME_PENALTY = 0.2  # how much "tile" counts against Runes, and "coin" against Luminos
LEAST_SHARE_OF_BEST = 0.4
SENTENCE_EVIDENCE = 4.0  # what a sentence adds that is just like the question
UNMENTIONED_RARITY = 2.5  # of a term that no topic has
SHORTEST_QUESTION = 3  # fewer words, such as "grey stone", name a subject and are no near miss
MOST_RESULTS = 8


class Found(NamedTuple):
    ids: list[str]  # of the topics, best first
    sure: bool  # whether the first one matches well enough to be given as the answer
    worked_out: list[WorkedOut]  # the moves in the question; the one topic is their rule
    mark: Callable[[str], Iterator[tuple[str, bool]]]
    """Cuts a rule text into pieces, and says of each whether it is a word that was asked for."""


class Index:
    """It does not change once built, so threads share it freely."""

    def __init__(self) -> None:
        self._games = {topic.id: topic.game for topic in topics("en")}
        self._vocabularies: dict[str, Vocabulary] = {}
        self._light = NO_TERMS
        self._not_ranked = UNRELATED.union({"#or"}, *(t.not_ranked for t in RULE_TEXTS.values()))
        self._mentions: dict[str, Weights] = {}  # by term, then by topic
        sentences, near_misses = [], []
        for lang in LANGUAGES:
            texts = [(topic.id, *sentence) for topic in topics(lang) for sentence in _texts(topic)]
            unanswered = [line for topic in topics(lang) for line in topic.unanswered.splitlines()]
            known = Vocabulary(lang, [*(text for _, text, _ in texts), *unanswered])
            self._vocabularies[lang] = known
            self._light |= known.light
            near_misses += [self._weights(read_words(line, [known])) for line in unanswered]
            for topic, text, weight in texts:
                terms = self._weights(read_words(text, [known]))
                sentences.append((topic, terms))
                for term in terms:
                    self._mentions.setdefault(term, defaultdict(float))[topic] += weight
        self._rarity = {term: self._rarity_of(found) for term, found in self._mentions.items()}
        self._near_misses = [self._direction(terms) for terms in near_misses]
        self._sentences = defaultdict(list)  # by term: its weight in each sentence that has it
        for number, (topic, terms) in enumerate(sentences):
            for term, weight in _unit_length(self._by_rarity(terms)).items():
                self._sentences[term].append(((topic, number), weight))

    def search(self, query: str, lang: str, game: str | None, options: Mapping[str, str]) -> Found:
        words, named_games = read_question(query, lang, self._vocabularies.values())
        terms = NO_TERMS.union(*(word.terms for word in words))
        understood = all(word.understood for word in words)
        wanted = [topic for topic, name in self._games.items() if game in (None, name)]
        mark = partial(_mark, self._vocabularies[lang], terms - self._light - UNRELATED)
        for name, texts in RULE_TEXTS.items():
            if game in (None, name) and (worked_out := texts.work_out(words, options)):
                return Found([worked_out[0].topic], True, worked_out, mark)
        if understood and not terms:  # a game's title alone finds all its topics
            ids = [topic for topic in wanted if self._games[topic] in named_games]
            return Found(ids, bool(ids), [], mark)
        # Light words alone match only if all is understood: "who" does, "who ate pizza" does not.
        key_terms = terms - self._light or (terms if understood else NO_TERMS)
        matching = {topic for term in key_terms for topic in self._mentions.get(term, ())}
        scores, evidence = self._scores(self._by_rarity(self._weights(words)))
        factors = self._game_factors(named_games, key_terms)
        ranks = {t: scores[t] * factors[self._games[t]] for t in wanted if t in matching}
        least = LEAST_SHARE_OF_BEST * max(ranks.values(), default=0)
        ids = sorted((t for t in ranks if ranks[t] >= least), key=lambda topic: -ranks[topic])
        sure = bool(ids) and self._signs(words, ids[0], scores[ids[0]], evidence[ids[0]]).sure
        return Found(ids[:MOST_RESULTS], sure, [], mark)

    def _signs(self, words: list[Word], topic: str, score: float, evidence: float) -> Signs:
        mentions = [
            max(self._mentions.get(term, {}).get(topic, 0) for term in terms)
            for word in words
            if (terms := word.terms - self._not_ranked) - self._light
        ]
        asked = self._direction(self._weights(words)) if len(words) >= SHORTEST_QUESTION else {}
        unknown = sum(not word.understood and not word.terms for word in words)
        return Signs(
            score,
            evidence,
            left_out=max((1 - _saturated(count) for count in mentions), default=0),
            near_miss=max((_nearness(asked, line) for line in self._near_misses), default=0),
            unknown=unknown / (unknown + max(len(mentions), 1)),
            unrelated=any(word.terms >= UNRELATED for word in words),
        )

    def _scores(self, question: Weights) -> tuple[Weights, Weights]:
        """Each topic's score, and its evidence, which also grows with each further match."""
        evidence: Weights = defaultdict(float)
        nearness: dict[tuple[str, int], float] = defaultdict(float)
        for term, weight in _unit_length(question).items():
            for topic, mentions in self._mentions[term].items():
                evidence[topic] += question[term] * _saturated(mentions)
            for sentence, weight_there in self._sentences[term]:
                nearness[sentence] += weight * weight_there
        scores = {topic: found / sum(question.values()) for topic, found in evidence.items()}
        nearest_last = sorted(nearness.items(), key=lambda item: item[1])
        for topic, closest in {topic: near for (topic, _number), near in nearest_last}.items():
            scores[topic] += SENTENCE_WEIGHT * closest**2
            evidence[topic] += SENTENCE_EVIDENCE * closest
        return scores, evidence

    def _game_factors(self, named_games: set[str], terms: Terms) -> Weights:
        """A game's factor rises if the question names it, or its pieces."""
        factors = {name: NAMED_GAME_FACTOR if name in named_games else 1 for name in GAMES}
        for term in sorted(terms):
            mentions = dict.fromkeys(GAMES, HALF_SCORE_MENTIONS)
            for topic, weight in self._mentions.get(term, {}).items():
                mentions[self._games[topic]] += weight
            for name in GAMES:
                factors[name] *= (mentions[name] / max(mentions.values())) ** OTHER_GAME_PENALTY
        return factors

    def _weights(self, words: Iterable[Word]) -> Weights:
        """Each term, and each pair of neighbours. A word spreads its weight over its terms."""
        meanings = [terms for word in words if (terms := sorted(word.terms - self._not_ranked))]
        weights = {
            term: (LIGHT_WORD_WEIGHT if term in self._light else 1) / math.sqrt(len(terms))
            for terms in meanings
            for term in terms
        }
        for first, second in pairwise(meanings):
            share = WORD_PAIR_WEIGHT / math.sqrt(len(first) * len(second))
            weights |= {f"{one} {other}": share for one in first for other in second}
        return weights

    def _by_rarity(self, terms: Weights) -> Weights:
        return {t: weight * self._rarity[t] for t, weight in terms.items() if t in self._rarity}

    def _direction(self, terms: Weights) -> Weights:
        """For comparing two questions, in which a term that no topic has counts too."""
        rarity = self._rarity.get
        return _unit_length({t: w * rarity(t, UNMENTIONED_RARITY) for t, w in terms.items()})

    def _rarity_of(self, mentions: Weights) -> float:
        """Highest for a term whose mentions are nearly all in one topic."""
        total = sum(mentions.values())
        entropy = -sum(share / total * math.log(share / total) for share in mentions.values())
        return 0.5 + math.log(len(self._games)) - entropy


def _saturated(mentions: float) -> float:
    """From 0 to 1: each further mention adds less."""
    return mentions / (mentions + HALF_SCORE_MENTIONS)


def _nearness(one: Weights, other: Weights) -> float:
    return sum(weight * other[term] for term, weight in one.items() if term in other)


def _unit_length(weights: Weights) -> Weights:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _texts(topic: Topic) -> Iterator[tuple[str, float]]:
    """Each sentence of a topic, with the weight of a mention in it."""
    yield from ((topic.title, 3), (topic.words, 2), (topic.answer, 1.5), (topic.example, 0.3))
    yield from ((line, 1) for line in topic.asked.splitlines())
    for text in (*topic.details, topic.reviews, topic.reading):
        yield from ((sentence, 0.6) for sentence in text.split(". "))


def _mark(vocabulary: Vocabulary, asked: Terms, text: str) -> Iterator[tuple[str, bool]]:
    def is_asked(piece: str) -> bool:
        return not asked.isdisjoint(vocabulary.terms.get(_fold_rule_word(vocabulary, piece), ()))

    return (("".join(pieces), hit) for hit, pieces in groupby(WORD.split(text), is_asked))


_fold_rule_word = cache(Vocabulary.fold)
index = cache(Index)
