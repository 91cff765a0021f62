"""Our own symbols. Each has a shape of its own and a dark outline, so none relies on colour."""

from collections.abc import Iterable
from math import cos, radians, sin

from companion.pdf.pen import INK, Pen, Point, Style

YELLOW, BLUE, PINK, PALE_GOLD = "#ffd45e", "#b5d9ff", "#ffb3d4", "#fff3cf"


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """Clockwise from the right."""
    return x + radius * cos(radians(degrees)), y + radius * sin(radians(degrees))


def star(pen: Pen, x: float, y: float, radius: float, fill: str = PINK) -> None:
    y += radius * 0.08  # or it would look too high
    points = [polar(x, y, radius * (0.46 if n % 2 else 1), 36 * n - 90) for n in range(10)]
    pen.line(*points, style=outlined(fill, radius), closed=True)


def crown(pen: Pen, x: float, y: float, radius: float) -> None:
    peaks = (-1, -0.45), (-0.45, 0), (0, -0.75), (0.45, 0), (1, -0.45), (0.75, 0.7), (-0.75, 0.7)
    pen.line(*placed(peaks, x, y, radius), style=outlined(YELLOW, radius), closed=True)


def outlined(fill: str, radius: float) -> Style:
    return Style(INK, fill, weight=max(0.16, radius * 0.085))


def placed(points: Iterable[Point], x: float, y: float, radius: float) -> list[Point]:
    return [(x + dx * radius, y + dy * radius) for dx, dy in points]
