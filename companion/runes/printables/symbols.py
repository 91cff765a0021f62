"""A stone, and the runes on it."""

from companion.pdf.pen import Pen, Point, Style
from companion.pdf.symbols import placed, polar

RUNES: tuple[tuple[tuple[Point, ...], ...], ...] = (
    (((0, -0.85), (0.8, 0.7), (-0.8, 0.7), (0, -0.85)),),
    (((0, -1), (0.6, 0), (0, 1), (-0.6, 0), (0, -1)),),
    (((-0.6, -0.9), (0.6, -0.9), (-0.6, 0.9), (0.6, 0.9), (-0.6, -0.9)),),
    (((-0.55, -0.9), (0.55, 0.9)), ((0.55, -0.9), (-0.55, 0.9))),
    (((-0.55, 0.9), (-0.55, -0.4), (0, -0.9), (0.55, -0.4), (0.55, 0.9)),),
    (((0, 0.9), (0, -0.9)), ((-0.55, -0.35), (0.55, -0.35)), ((-0.55, 0.35), (0.55, 0.35))),
)
"""The strokes of six runes. They are made up: several real ones are used as hate symbols."""


def hexagon(pen: Pen, x: float, y: float, radius: float, style: Style) -> None:
    """Stands on a corner, so that its sides face 0°, 60° and so on."""
    corners = [polar(x, y, radius, angle) for angle in range(30, 390, 60)]
    pen.line(*corners, style=style, closed=True)


def rune(pen: Pen, which: int, x: float, y: float, radius: float, style: Style) -> None:
    for stroke in RUNES[which]:
        pen.line(*placed(stroke, x, y, radius), style=style)
