"""Fitting a name into the shared picture, where no browser wraps it or cuts it short."""

import re
import unicodedata

from companion.engine.names import isolated
from companion.i18n.seats import SeatName

EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
JOINER = "\u200d"
SKIN_TONES = range(0x1F3FB, 0x1F400)


def width_of(text: str) -> float:
    """In ems of bold type. The phone chooses the font, so this errs on the wide side."""
    return sum(
        1.3 if EMOJI.search(sign) else sum(map(_letter_width, sign)) for sign in _signs(text)
    )


def cut_to(ems: float, name: SeatName) -> str:
    """A name that is cut short keeps the number that tells it from a similar one."""
    if width_of(str(name)) <= ems:
        return isolated(str(name))
    signs, ending = _signs(name.text), f"… ({name.number})" if name.alike else "…"
    while width_of("".join(signs) + ending) > ems:
        signs.pop()
    return isolated("".join(signs).rstrip() + ending)


def _signs(text: str) -> list[str]:
    """What a reader sees as one: a letter with its accents, a flag, or a family of emoji."""
    signs: list[str] = []
    for letter in text:
        adds_on = (
            unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf") or ord(letter) in SKIN_TONES
        )
        if signs and (adds_on or signs[-1].endswith(JOINER) or FLAG.fullmatch(signs[-1] + letter)):
            signs[-1] += letter
        else:
            signs.append(letter)
    return signs


def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.25
    if letter in "MWmw@%…ЖШЩЮжшщю":
        return 1.1
    if letter in " iljI.,'’":
        return 0.38
    return 0.7 if letter.islower() and letter.isascii() else 0.8
