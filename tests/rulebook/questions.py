"""Measures the search on the question sets: `python -m tests.rulebook.questions`."""

from pathlib import Path
from statistics import median
from timeit import repeat
from typing import NamedTuple

from companion import app  # noqa: F401 - it fills the list of games
from companion.rulebook import search


class Question(NamedTuple):
    lang: str
    right: list[str]
    text: str

    def found_within(self, places: int) -> bool:
        return not set(self.right).isdisjoint(search(self.text, self.lang).ids[:places])

    def answered(self) -> bool:
        return search(self.text, self.lang).sure

    def milliseconds(self) -> float:
        return 1000 * min(repeat(self.answered, number=1, repeat=3))


def questions(name: str) -> list[Question]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [Question(lang, right.split(), text) for lang, right, text in rows]


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.0%})"


def report(name: str, lang: str) -> None:
    """Only totals, so that the unseen questions stay unseen."""
    answerable = [q for q in questions(name) if q.lang == lang]
    unanswerable = [q for q in questions(f"{name}-unanswered") if q.lang == lang]
    times = [question.milliseconds() for question in answerable + unanswerable]
    print(name, lang)
    print("  admitted       ", share([not q.answered() for q in unanswerable]))
    print("  first          ", share([q.found_within(1) for q in answerable]))
    print("  and not doubted", share([q.found_within(1) and q.answered() for q in answerable]))
    print("  in first three ", share([q.found_within(3) for q in answerable]))
    print(f"  time            median {median(times):.1f} ms, longest {max(times):.1f} ms")


if __name__ == "__main__":
    for name in "tuning", "unseen":
        for lang in dict.fromkeys(question.lang for question in questions(f"{name}-unanswered")):
            report(name, lang)
