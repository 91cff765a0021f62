"""The sun, the moon and the star."""

from collections.abc import Callable

from companion.luminos.rules.constants import Symbol
from companion.pdf.pen import Pen, Style
from companion.pdf.symbols import BLUE, YELLOW, outlined, polar, star


def sun(pen: Pen, x: float, y: float, radius: float) -> None:
    for angle in range(0, 360, 45):
        ray = polar(x, y, radius * 0.74, angle), polar(x, y, radius, angle)
        pen.line(*ray, style=Style(weight=radius * 0.11))
    pen.circle(x, y, radius * 0.5, outlined(YELLOW, radius))


def moon(pen: Pen, x: float, y: float, radius: float) -> None:
    size = radius * 0.86
    outer = [polar(x, y, size, angle) for angle in range(15, 256, 10)]
    bite = polar(x, y, size * 0.5, -45)
    inner = [polar(*bite, size * 0.866, angle) for angle in range(215, 46, -10)]
    pen.line(*outer, *inner, style=outlined(BLUE, radius), closed=True)


def symbol(pen: Pen, which: Symbol, x: float, y: float, radius: float) -> None:
    drawings: dict[Symbol, Callable[..., None]] = {"sun": sun, "moon": moon, "star": star}
    drawings[which](pen, x, y, radius)
