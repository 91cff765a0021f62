"""What can be chosen about a printable. The web page and the command share these options."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from companion.engine.names import check_name, tidy_name
from companion.engine.refusal import Refusal
from companion.i18n import N_, _, shorten
from companion.i18n.sentences import explain

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
"""Width and height in millimetres."""
LETTER_REGIONS = frozenset("BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split())  # noqa: SIM905

Size = Literal["small", "large"]
SIZES: tuple[Size, ...] = get_args(Size)
PAGES = range(1, 51)
Choice = TypeVar("Choice")


class Options(NamedTuple):
    paper: Paper = "a4"
    pages: int = 1
    size: Size = "small"
    players: int | None = None
    """Without a count, a sheet suits every number of players."""
    names: Sequence[str] = ()
    """By seat. An empty name leaves a line to write on."""
    own: Mapping[str, str] = {}
    """What was chosen of the printable's `OwnOption`s."""


class OwnOption(NamedTuple):
    """One that only some printables have."""

    label: str
    choices: Collection[str]
    name_of: Callable[[Any], str]
    """A choice in the present language."""


class BadOption(Exception):
    """Says, in the present language, what was wrong and what would be right."""


def read_options(
    typed: Mapping[str, str], names: Sequence[str], seats: range, own: Mapping[str, OwnOption]
) -> Options:
    """An option that is empty or left out takes its default."""
    valid: dict[str, Collection[Any]]
    valid = {"paper": PAPERS, "pages": PAGES, "size": SIZES, "players": seats}
    chosen = {key: choose(key, typed[key], valid[key]) for key in valid if typed.get(key)}
    names, most = [tidy_name(name) for name in names], chosen.get("players", seats[-1])
    while names and not names[-1]:
        names.pop()
    if len(names) > most:
        raise BadOption(_("There are more names than players. Give {most} at most.", most=most))
    try:
        for name in names:
            check_name(name)
    except Refusal as refusal:
        raise BadOption(explain(refusal)) from None
    more = {key: choose(key, typed[key], own[key].choices) for key in own if typed.get(key)}
    return Options(**chosen, names=names, own=more)


def choose(option: str, text: str, valid: Collection[Choice]) -> Choice:
    """The valid value that `text` spells, in any case."""
    values = {str(value): value for value in valid}
    if text.strip().lower() in values:
        return values[text.strip().lower()]
    words = list(values)
    listing = f"{words[0]}–{words[-1]}" if len(words) > 9 else ", ".join(words)
    message = N_("“{option}” cannot be “{value}”. Choose from: {valid}.")
    raise BadOption(_(message, option=option, value=shorten(text), valid=listing))


def paper_for(locales: Sequence[str]) -> Paper:
    """The usual paper for locales like `en-US`, the most wanted first.

    Only the first language counts: many browsers list `en-US` as a fallback everywhere.
    """
    tags = [locale.upper().replace("_", "-").split("-") for locale in locales]
    regions = [tag[-1] for tag in tags if len(tag) > 1 and tag[0] == tags[0][0]]
    return "letter" if regions and regions[0] in LETTER_REGIONS else "a4"
