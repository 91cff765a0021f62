"""The files in printables/ and static/previews/ are what the code makes now."""

from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageFilter

from companion.i18n import LANGUAGES, in_language
from companion.luminos.printables import symbols
from companion.luminos.rules import constants
from companion.pdf import PRINTABLES, render
from companion.pdf.options import PAPERS
from printables.rebuild import FOLDER, PREVIEWS, READY_MADE, make, preview
from tests.pdf.paper import pages, text

STALE = "stale: run `make printables`"
FILES = list(product(READY_MADE, LANGUAGES, PAPERS))


def difference(one, other, blur):
    """The largest, from 0 to 255. The blur forgives how a renderer smooths its edges."""
    soft = (picture.convert("L").filter(ImageFilter.BoxBlur(blur)) for picture in (one, other))
    return ImageChops.difference(*soft).getextrema()[1]


def same(stored, fresh):
    old, new = pages(stored), pages(fresh)
    return [(p.size, p.text) for p in old] == [(p.size, p.text) for p in new] and all(
        difference(a.picture, b.picture, blur=1) < 24 for a, b in zip(old, new, strict=True)
    )


@pytest.mark.parametrize(("name", "code", "paper"), FILES)
def test_pdf_is_current(name, code, paper):
    fresh = make(name, code, paper)
    current = same((FOLDER / f"{name}-{code}-{paper}.pdf").read_bytes(), fresh)
    assert current, STALE


@pytest.mark.parametrize(("name", "code"), list(product(PRINTABLES, LANGUAGES)))
def test_picture_is_current_and_small(name, code):
    stored = (PREVIEWS / PRINTABLES[name].game / f"{name}-{code}.webp").read_bytes()
    with in_language(code):
        fresh = preview(render(name))
    assert difference(Image.open(BytesIO(stored)), Image.open(BytesIO(fresh)), blur=3) < 24, STALE
    assert len(stored) < 50_000


def test_the_childrens_cards_have_their_own_rules():
    explorer, little = (
        text((FOLDER / f"runes-card-{name}-en-a4.pdf").read_bytes())
        for name in ("explorer", "little-explorer")
    )
    assert "Take out the strong ritual cards" in explorer
    assert "Little Explorer" in little
    assert "ritual" not in little.lower()


def test_nothing_else_lies_there():
    assert {path.stem for path in FOLDER.glob("*.pdf")} == set(map("-".join, FILES))


@pytest.mark.parametrize(
    ("module", "name", "value"), [(constants, "TARGET_BONUS", 8), (symbols, "BLUE", "#ffffff")]
)
def test_a_changed_number_or_drawing_is_noticed(monkeypatch, module, name, value):
    before = render("luminos-pad")
    monkeypatch.setattr(module, name, value)
    assert not same(before, render("luminos-pad"))


def test_other_bytes_for_the_same_page_are_not_stale(monkeypatch):
    before = render("luminos-pad")
    monkeypatch.setattr("reportlab.rl_config.pageCompression", 0)
    after = render("luminos-pad")
    assert before != after
    assert same(before, after)
