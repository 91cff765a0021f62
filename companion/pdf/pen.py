"""Drawing in millimetres, right and down from the top left corner. Font sizes are in points."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

MM = 72 / 25.4
REGULAR, BOLD = "SourceSansPro-Regular", "SourceSansPro-Bold"
CAP_HEIGHT = 0.66
LEADING = 1.22

INK, MUTED, GREY, TINT, WHITE = "#000000", "#555555", "#909090", "#efefef", "#ffffff"
"""Pure greys, which a printer makes from black alone."""
LEFT, CENTRE, RIGHT = 0, 0.5, 1

Point = tuple[float, float]
Span = tuple[str, bool]
"""Some text, and whether it is bold."""


class Style(NamedTuple):
    stroke: str | None = INK
    fill: str | None = None
    weight: float = 0.25
    dash: tuple[float, ...] = ()


class Font(NamedTuple):
    size: float
    bold: bool = False
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * LEADING / MM


PLAIN, THIN, THICK = Style(), Style(GREY, weight=0.18), Style(weight=0.5)


class Pen(NamedTuple):
    canvas: "Canvas"
    width: float
    height: float

    @contextmanager
    def page(self) -> Iterator[None]:
        with self.at(0, -self.height):
            yield
        self.canvas.showPage()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        """Moves the origin, and scales and turns what is drawn, within the `with` block."""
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

    def text(self, x: float, y: float, text: str, font: Font, align: float = LEFT) -> None:
        """One line, with the middle of its capitals at `y`."""
        self._write(x - align * self.measure(text, font), y, [(text, font.bold)], font)

    def measure(self, text: str, font: Font) -> float:
        return self.canvas.stringWidth(text, BOLD if font.bold else REGULAR, font.size) / MM

    def wrap(self, parts: Sequence[str], font: Font, width: float) -> list[list[Span]]:
        """Breaks at spaces. Every second part is bold, as from `"a *bold* word".split("*")`."""
        words: list[list[Span]] = []  # a word can be partly bold
        for index, part in enumerate(parts):
            for text in re.findall(r" *(?:\d+ )?[^ ]+| +", part):  # "5 moons" stays together
                if not words or text[0] == " " or words[-1][-1][0][-1] == " ":
                    words.append([])
                words[-1].append((text, font.bold or index % 2 == 1))
        lines: list[list[Span]] = [[]]
        for word in words:
            spans = [*lines[-1], *word]
            needed = sum(self.measure(text, font._replace(bold=bold)) for text, bold in spans)
            start, bold = word[0]
            if lines[-1] and needed > width and start.strip():
                lines.append([(start.lstrip(" "), bold), *word[1:]])
            else:
                lines[-1] = spans
        return lines

    def paragraph(
        self, x: float, y: float, parts: Sequence[str], font: Font, width: float
    ) -> float:
        """Sets text below `y`, and returns where it ends."""
        for line in self.wrap(parts, font, width):
            self._write(x, y + font.leading / 2, line, font)
            y += font.leading
        return y

    def _write(self, x: float, y: float, spans: Sequence[Span], font: Font) -> None:
        self.canvas.setFillColor(font.colour)
        line = self.canvas.beginText(x * MM, -y * MM - font.size * CAP_HEIGHT / 2)
        for bold, words in groupby(spans, key=lambda span: span[1]):
            line.setFont(BOLD if bold else REGULAR, font.size)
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
