"""Whether the best topic answers a question, or merely comes closest."""

import math
from typing import NamedTuple

LEAST_CONFIDENCE = 8.3
"""Raise it, and more unanswerable questions are admitted, but more right topics are doubted."""
SAME_QUESTION = 0.9
"""So near to a near miss, a question is that near miss, however well a topic matches."""


class Signs(NamedTuple):
    """What speaks for the best topic, and what against it."""

    score: float
    """The share of the question that it matches."""
    evidence: float
    """How much it matches in all. One common word is a full share, but little evidence."""
    left_out: float
    """From 0 to 1: how little it says about the key word that it says least about."""
    near_miss: float
    """From 0 to 1: how near the question is to one that we know no rule to answer."""
    unknown: float
    """The share of the key words that are not understood. One may be the question's very point."""
    unrelated: bool
    """Whether there is a word such as "price"."""

    @property
    def confidence(self) -> float:
        """The weights are those of a logistic regression on the tuning questions, rounded."""
        in_favour = 3.4 * self.score + 5.2 * math.log(self.evidence)
        against = 1.1 * self.left_out + 7 * self.near_miss + 7.8 * self.unknown + 7 * self.unrelated
        return in_favour - against

    @property
    def sure(self) -> bool:
        return self.confidence >= LEAST_CONFIDENCE and self.near_miss < SAME_QUESTION
