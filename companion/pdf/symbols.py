"""Our own symbols. Each has a shape of its own and a dark outline, so none relies on colour."""

from collections.abc import Callable, Iterable
from math import cos, radians, sin

from companion.luminos.rules.constants import Symbol
from companion.pdf.pen import INK, Pen, Point, Style

YELLOW, BLUE, PINK, PALE_GOLD = "#ffd45e", "#b5d9ff", "#ffb3d4", "#fff3cf"

RUNES: tuple[tuple[tuple[Point, ...], ...], ...] = (
    (((0, -0.85), (0.8, 0.7), (-0.8, 0.7), (0, -0.85)),),
    (((0, -1), (0.6, 0), (0, 1), (-0.6, 0), (0, -1)),),
    (((-0.6, -0.9), (0.6, -0.9), (-0.6, 0.9), (0.6, 0.9), (-0.6, -0.9)),),
    (((-0.55, -0.9), (0.55, 0.9)), ((0.55, -0.9), (-0.55, 0.9))),
    (((-0.55, 0.9), (-0.55, -0.4), (0, -0.9), (0.55, -0.4), (0.55, 0.9)),),
    (((0, 0.9), (0, -0.9)), ((-0.55, -0.35), (0.55, -0.35)), ((-0.55, 0.35), (0.55, 0.35))),
)
"""The strokes of six runes. They are made up: several real ones are used as hate symbols."""


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """Clockwise from the right."""
    return x + radius * cos(radians(degrees)), y + radius * sin(radians(degrees))


def sun(pen: Pen, x: float, y: float, radius: float) -> None:
    for angle in range(0, 360, 45):
        ray = polar(x, y, radius * 0.74, angle), polar(x, y, radius, angle)
        pen.line(*ray, style=Style(weight=radius * 0.11))
    pen.circle(x, y, radius * 0.5, _outlined(YELLOW, radius))


def moon(pen: Pen, x: float, y: float, radius: float) -> None:
    size = radius * 0.86
    outer = [polar(x, y, size, angle) for angle in range(15, 256, 10)]
    bite = polar(x, y, size * 0.5, -45)
    inner = [polar(*bite, size * 0.866, angle) for angle in range(215, 46, -10)]
    pen.line(*outer, *inner, style=_outlined(BLUE, radius), closed=True)


def star(pen: Pen, x: float, y: float, radius: float, fill: str = PINK) -> None:
    y += radius * 0.08  # or it would look too high
    points = [polar(x, y, radius * (0.46 if n % 2 else 1), 36 * n - 90) for n in range(10)]
    pen.line(*points, style=_outlined(fill, radius), closed=True)


def symbol(pen: Pen, which: Symbol, x: float, y: float, radius: float) -> None:
    drawings: dict[Symbol, Callable[..., None]] = {"sun": sun, "moon": moon, "star": star}
    drawings[which](pen, x, y, radius)


def hexagon(pen: Pen, x: float, y: float, radius: float, style: Style) -> None:
    """Stands on a corner, so that its sides face 0°, 60° and so on."""
    corners = [polar(x, y, radius, angle) for angle in range(30, 390, 60)]
    pen.line(*corners, style=style, closed=True)


def rune(pen: Pen, which: int, x: float, y: float, radius: float, style: Style) -> None:
    for stroke in RUNES[which]:
        pen.line(*_placed(stroke, x, y, radius), style=style)


def crown(pen: Pen, x: float, y: float, radius: float) -> None:
    peaks = (-1, -0.45), (-0.45, 0), (0, -0.75), (0.45, 0), (1, -0.45), (0.75, 0.7), (-0.75, 0.7)
    pen.line(*_placed(peaks, x, y, radius), style=_outlined(YELLOW, radius), closed=True)


def _outlined(fill: str, radius: float) -> Style:
    return Style(INK, fill, weight=max(0.16, radius * 0.085))


def _placed(points: Iterable[Point], x: float, y: float, radius: float) -> list[Point]:
    return [(x + dx * radius, y + dy * radius) for dx, dy in points]
