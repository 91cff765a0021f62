"""Rebuilds the ready-made PDFs in this folder, and their pictures for the print page."""

from contextlib import closing
from io import BytesIO
from itertools import product
from pathlib import Path

import pypdfium2

from companion import app  # noqa: F401 - it fills the list of printables
from companion.files import write_whole
from companion.i18n import LANGUAGES, in_language
from companion.pdf import PRINTABLES, Options, render
from companion.pdf.options import PAPERS, Paper
from companion.runes.rules.constants import DEFAULT_VARIANT

FOLDER = Path(__file__).resolve().parent
PREVIEWS = FOLDER.parent / "static" / "previews"
PREVIEW_SIZE = 640, 446
"""The top half of an A4 page, down to the cut. The rest repeats it."""
CHILDRENS_CARDS = {
    "runes-card-explorer": ("runes-card", "explorer"),
    "runes-card-little-explorer": ("runes-card", "little_explorer"),
}
READY_MADE = {name: (name, DEFAULT_VARIANT) for name in PRINTABLES} | CHILDRENS_CARDS
"""The printable and its variant, by the start of the file's name."""


def preview(pdf: bytes) -> bytes:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[0]
        large = page.render(scale=2 * PREVIEW_SIZE[0] / page.get_width()).to_pil()
        picture = large.reduce(2).crop((0, 0, *PREVIEW_SIZE))
    file = BytesIO()
    picture.save(file, "WEBP", quality=60, method=6)
    return file.getvalue()


def make(name: str, code: str, paper: Paper) -> bytes:
    printable, variant = READY_MADE[name]
    with in_language(code):
        return render(printable, Options(paper, own={"variant": variant}))


def rebuild() -> None:
    for name, code, paper in product(READY_MADE, LANGUAGES, PAPERS):
        pdf = make(name, code, paper)
        write_whole(FOLDER / f"{name}-{code}-{paper}.pdf", pdf)
        if paper == "a4" and name in PRINTABLES:
            write_whole(PREVIEWS / PRINTABLES[name].game / f"{name}-{code}.webp", preview(pdf))
    print(f"Rebuilt the PDFs in {FOLDER} and their pictures in {PREVIEWS}.")


if __name__ == "__main__":
    rebuild()
