"""Opens PDFs as a reader would: their words, where these stand, and how the pages look."""

from contextlib import closing
from itertools import combinations
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageChops
from pypdfium2 import raw

MM = 72 / 25.4


class Letter(NamedTuple):
    char: str
    size: float
    box: tuple[float, float, float, float]
    """Left, bottom, right and top, in millimetres."""


class Page(NamedTuple):
    size: tuple[float, float]
    text: str
    letters: list[Letter]
    picture: Image.Image
    """In grey."""

    @property
    def margin(self):
        """From the paper's edge to the nearest ink, in millimetres."""
        left, top, right, bottom = ImageChops.invert(self.picture).getbbox()
        width, height = self.picture.size
        return min(left, top, width - right, height - bottom) * self.size[0] / width

    @property
    def ink(self):
        """The share of a black page's toner."""
        return 1 - self.picture.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) / 255

    @property
    def collisions(self):
        """Pairs of letters that are printed over each other."""
        cells = {}
        for letter in self.letters:
            left, bottom, right, top = letter.box
            for cell in {(x // 4, y // 4) for x in (left, right) for y in (bottom, top)}:
                cells.setdefault(cell, []).append(letter)
        pairs = (pair for near in cells.values() for pair in combinations(near, 2))
        return [(a, b) for a, b in pairs if _overlap(a.box, b.box) > 0.45]


def pages(data):
    with closing(pypdfium2.PdfDocument(data)) as document:
        return [_read(page) for page in document]


def text(data):
    return " ".join(page.text for page in pages(data))


def metadata(data):
    with closing(pypdfium2.PdfDocument(data)) as document:
        return document.get_metadata_dict()


def _read(page):
    words = page.get_textpage()
    letters = [
        Letter(char, _size(words, index), tuple(edge / MM for edge in words.get_charbox(index)))
        for index in range(words.count_chars())
        if not (char := chr(raw.FPDFText_GetUnicode(words, index))).isspace()
    ]
    size = tuple(round(side / MM, 1) for side in page.get_size())
    picture = page.render(scale=1.5).to_pil().convert("L")
    return Page(size, " ".join(words.get_text_range().split()), letters, picture)


def _size(words, index):
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(words, index, matrix)
    return round(raw.FPDFText_GetFontSize(words, index) * abs(complex(matrix.a, matrix.b)), 2)


def _overlap(a, b):
    return min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
