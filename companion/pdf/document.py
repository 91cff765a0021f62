"""Opening and closing a PDF: its paper, fonts and title."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from threading import Lock

from companion.i18n import language
from companion.pdf.order import PAPERS, Paper
from companion.pdf.pen import BOLD, MM, REGULAR, Pen

MAKER = "Score Companion"

_one_at_a_time = Lock()  # ReportLab's registered fonts are not thread-safe


def document(title: str, paper: Paper, draw: Callable[[Pen], None]) -> bytes:
    """The same input gives the same bytes."""
    from reportlab.pdfgen.canvas import Canvas

    width, height = PAPERS[paper]
    with _one_at_a_time:
        glyphs = _load_fonts()
        file = BytesIO()
        canvas = Canvas(
            file,
            pagesize=(width * MM, height * MM),
            invariant=True,
            # Or else Helvetica is listed, and not embedded.
            initialFontName=REGULAR,  # type: ignore[arg-type, unused-ignore]
            lang=language.get(),
        )
        canvas.setTitle(title)
        canvas.setSubject(title)
        canvas.setAuthor(MAKER)
        canvas.setCreator(MAKER)
        canvas.setViewerPreference("DisplayDocTitle", "true")
        canvas.setViewerPreference("PrintScaling", "None")
        draw(Pen(canvas, width, height, glyphs))
        canvas.save()
        return file.getvalue()


@cache
def _load_fonts() -> frozenset[str]:
    """Registers both weights, and returns the characters that both can print."""
    from font_source_sans_pro import font_files_ttf
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    regular, bold = (TTFont(name, font_files_ttf[name]) for name in (REGULAR, BOLD))
    registerFont(regular)
    registerFont(bold)
    codes = regular.face.charToGlyph.keys() & bold.face.charToGlyph.keys()
    return frozenset(c for c in map(chr, codes) if c.isprintable())
