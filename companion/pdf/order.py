"""What can be chosen about a printable. The web page and the command share these options."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeVar, get_args

from companion.games.runes.facts import DEFAULT_VARIANT, Variant
from companion.i18n import _

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""
LETTER_REGIONS = frozenset("BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split())  # noqa: SIM905

Size = Literal["small", "large"]
SIZES: tuple[Size, ...] = get_args(Size)
PAGES = range(1, 51)


class Order(NamedTuple):
    paper: Paper = "a4"
    pages: int = 1
    size: Size = "small"
    variant: Variant = DEFAULT_VARIANT
    players: int | None = None
    """Without a count, a sheet suits every number of players."""
    names: Sequence[str] = ()
    """By seat. An empty name leaves a line to write on."""


class BadOrder(Exception):
    """Says, in the present language, what was wrong and what would be right."""


Choice = TypeVar("Choice")


def choose(option: str, text: str, valid: Collection[Choice]) -> Choice:
    """The valid value that `text` spells, in any case."""
    for value in valid:
        if str(value) == text.strip().lower():
            return value
    words = [str(value) for value in valid]
    listing = f"{words[0]}–{words[-1]}" if valid is PAGES else ", ".join(words)
    message = _(
        "“{option}” cannot be “{value}”. Choose from: {valid}.",
        option=option,
        value=quotable(text),
        valid=listing,
    )
    raise BadOrder(message)


def quotable(text: str) -> str:
    """Short and on one line, for repeating in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:30])
    return shown + "…" * (len(text) > len(shown))


def paper_for(locales: Sequence[str]) -> Paper:
    """The usual paper for locales like `en-US`, the most wanted first.

    Only the first language counts: many browsers list `en-US` as a fallback everywhere.
    """
    tags = [locale.upper().replace("_", "-").split("-") for locale in locales]
    regions = [tag[-1] for tag in tags if len(tag) > 1 and tag[0] == tags[0][0]]
    return "letter" if regions and regions[0] in LETTER_REGIONS else "a4"
