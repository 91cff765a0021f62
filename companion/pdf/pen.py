"""Drawing in millimetres, right and down from the top left corner. Type sizes are in points."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

MM = 72 / 25.4
REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"
CAP_HEIGHT = 0.66
LEADING = 1.22

INK, MUTED, RULE, TINT, WHITE = "#000000", "#555555", "#909090", "#efefef", "#ffffff"
"""Pure greys, which a printer makes from black alone."""
LEFT, CENTRE, RIGHT = 0, 0.5, 1

Point = tuple[float, float]
Run = tuple[str, bool]
"""Some text, and whether it is bold."""


class Style(NamedTuple):
    stroke: str | None = INK
    fill: str | None = None
    weight: float = 0.25
    dash: tuple[float, ...] = ()


class Type(NamedTuple):
    size: float
    bold: bool = False
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * LEADING / MM


PLAIN, FINE, HEAVY = Style(), Style(RULE, weight=0.18), Style(weight=0.5)


class Pen(NamedTuple):
    canvas: "Canvas"
    width: float
    height: float
    glyphs: frozenset[str]

    @contextmanager
    def page(self) -> Iterator[None]:
        with self.at(0, -self.height):
            yield
        self.canvas.showPage()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        """Moves the origin for a while."""
        self.canvas.saveState()
        self.canvas.translate(x * MM, -y * MM)
        self.canvas.scale(scale, scale)
        self.canvas.rotate(turn)
        yield
        self.canvas.restoreState()

    def line(self, *points: Point, style: Style = PLAIN, closed: bool = False) -> None:
        path = self.canvas.beginPath()
        for index, (x, y) in enumerate(points):
            (path.lineTo if index else path.moveTo)(x * MM, -y * MM)
        if closed:
            path.close()
        self.canvas.drawPath(path, *self._use(style))

    def box(
        self, x: float, y: float, w: float, h: float, style: Style = PLAIN, radius: float = 1.2
    ) -> None:
        self.canvas.roundRect(x * MM, -(y + h) * MM, w * MM, h * MM, radius * MM, *self._use(style))

    def circle(self, x: float, y: float, radius: float, style: Style = PLAIN) -> None:
        self.canvas.circle(x * MM, -y * MM, radius * MM, *self._use(style))

    def text(self, x: float, y: float, text: str, face: Type, align: float = LEFT) -> None:
        """One line, with the middle of its capitals at `y`."""
        self._write(x - align * self.measure(text, face), y, [(text, face.bold)], face)

    def measure(self, text: str, face: Type) -> float:
        return self.canvas.stringWidth(text, BOLD if face.bold else REGULAR, face.size) / MM

    def wrap(self, parts: Sequence[str], face: Type, width: float) -> list[list[Run]]:
        """Breaks at spaces. Every second part is bold, so our own texts are split at `*`."""
        lines: list[list[Run]] = [[]]
        used = 0.0
        for index, part in enumerate(parts):
            weight = face._replace(bold=face.bold or index % 2 == 1)
            for word in re.findall(r" *(?:\d+ )?[^ ]+| +", part):  # "5 moons" stays together
                after_space = word[0] == " " or (lines[-1] and lines[-1][-1][0][-1] == " ")
                if after_space and used + self.measure(word, weight) > width and word.strip():
                    lines.append([])
                    word, used = word.lstrip(" "), 0
                lines[-1].append((word, weight.bold))
                used += self.measure(word, weight)
        return lines

    def paragraph(
        self, x: float, y: float, parts: Sequence[str], face: Type, width: float
    ) -> float:
        """Sets text below `y`, and returns where it ends."""
        for line in self.wrap(parts, face, width):
            self._write(x, y + face.leading / 2, line, face)
            y += face.leading
        return y

    def _write(self, x: float, y: float, runs: Sequence[Run], face: Type) -> None:
        self.canvas.setFillColor(face.colour)
        line = self.canvas.beginText(x * MM, -y * MM - face.size * CAP_HEIGHT / 2)
        for bold, words in groupby(runs, key=lambda run: run[1]):
            line.setFont(BOLD if bold else REGULAR, face.size)
            line.textOut("".join(word for word, _bold in words))
        self.canvas.drawText(line)

    def _use(self, style: Style) -> tuple[bool, bool]:
        self.canvas.setStrokeColor(style.stroke or INK)
        self.canvas.setFillColor(style.fill or WHITE)
        self.canvas.setLineWidth(style.weight * MM)
        self.canvas.setDash([length * MM for length in style.dash])
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)
        return bool(style.stroke), bool(style.fill)
