"""The geometry of two charts: how a game went, and a player's latest scores."""

from typing import NamedTuple

from companion.engine.game import Game
from companion.engine.rules import Move

WIDTH, HEIGHT = 320, 150
LEFT, RIGHT, TOP, BOTTOM = 30, 312, 8, 130
MOST_STEPS = 40
"""A longer game is sampled, since each step costs a tally and a row of text."""
MOST_GRID_LINES = 5
GRID_SPACINGS = (5, 10, 20, 50, 100, 200)
TALLEST_BAR, WIDEST_BAR_STEP = 64, 48


class Chart(NamedTuple):
    course: dict[int, list[int]]
    """Each seat's score, after so many entries."""
    levels: range
    """The scores that have a grid line."""

    @property
    def box(self) -> str:
        return f"0 0 {WIDTH} {HEIGHT}"

    @property
    def entries(self) -> int:
        return max(self.course)

    def x(self, entry: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * entry / self.entries)

    def y(self, score: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * score / self.levels[-1])

    def points(self, seat: int) -> str:
        return " ".join(f"{self.x(at)},{self.y(row[seat])}" for at, row in self.course.items())


class Bar(NamedTuple):
    score: int
    won: bool
    middle: int
    height: int


def bars_of(scores: list[tuple[int, bool]]) -> list[Bar]:
    """Each score comes with whether it won. A score of 0 still gets a stub."""
    highest = max(1, *(score for score, _won in scores))
    step = min(WIDEST_BAR_STEP, WIDTH / len(scores))
    first = (WIDTH - step * (len(scores) - 1)) / 2
    return [
        Bar(score, won, round(first + step * n), max(3, round(TALLEST_BAR * score / highest)))
        for n, (score, won) in enumerate(scores)
    ]


def chart_of(game: Game) -> Chart | None:
    """None if no seat has more than one entry, as with typed-in sheets, or one has only a score."""
    movers = [entry.event.player for entry in game.entries if isinstance(entry.event, Move)]
    if len(movers) == len(set(movers)) or any(each.unknown for each in game.result.players):
        return None
    steps = min(len(movers), MOST_STEPS)
    course = {
        entry: [player.score for player in game.rules.result(game.states[entry]).players]
        for entry in (len(movers) * step // steps for step in range(steps + 1))
    }
    highest = max(map(max, course.values()))
    spacing = next(size for size in GRID_SPACINGS if highest <= size * MOST_GRID_LINES)
    return Chart(course, range(0, highest + spacing, spacing))
