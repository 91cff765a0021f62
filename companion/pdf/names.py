"""Players' names on paper: only what the font can print, in the room that there is."""

import unicodedata
from collections.abc import Sequence

from companion.i18n.seats import SeatName, seat_names
from companion.pdf.pen import LEFT, Pen, Type

SMALLEST_TYPE = 8


def printable_names(pen: Pen, players: Sequence[str]) -> list[SeatName]:
    """A name with nothing left becomes "Player 2", and names that end up equal get numbers."""
    return seat_names([_printable(name, pen.glyphs) for name in players])


def given_names(pen: Pen, players: Sequence[str], seats: int) -> list[SeatName | None]:
    """For sheets to fill in, where a seat without a name stays blank."""
    padded = [*players, *[""] * (seats - len(players))]
    names = printable_names(pen, padded)
    return [name if typed else None for name, typed in zip(names, padded, strict=True)]


def shortened(pen: Pen, name: SeatName, face: Type, width: float) -> str:
    """Keeps the seat's number where the cut could make two names look the same."""
    text, kept = str(name), len(name.text)
    while kept > 1 and pen.measure(text, face) > width:
        kept -= 1
        text = name.text[:kept].rstrip() + (f"… ({name.number})" if name.alike else "…")
    return text


def write_name(
    pen: Pen, x: float, y: float, name: SeatName, size: float, width: float, align: float = LEFT
) -> None:
    """Shrinks first, and shortens only then."""
    fitting = 0.99 * width / max(pen.measure(str(name), Type(1, bold=True)), 0.01)
    face = Type(max(SMALLEST_TYPE, min(size, fitting)), bold=True)
    pen.text(x, y, shortened(pen, name, face, width), face, align)


def _printable(name: str, glyphs: frozenset[str]) -> str:
    """A letter that the font lacks falls back to its plain form; without one, it is left out."""
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    plain = "".join(c if c in glyphs else unicodedata.normalize("NFKD", c) for c in letters)
    kept = "".join(c for c in plain if c in glyphs)
    return kept if kept == plain or any(map(str.isalnum, kept)) else ""
