"""The source is in English. Each folder here, such as `de/`, is a language that translates it.

The language is that of the running request or command: see `in_language`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.lists import format_list

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English"} | {
    path.parent.name: path.read_text("utf-8").strip() for path in sorted(FOLDER.glob("*/name.txt"))
}
"""Each language's code, and its name in that language."""
LIST_LOCALES = {"en": "en_GB"}
"""Babel's plain "en" is American, and puts a comma before "and"."""
QUOTED_LENGTH = 40

language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def in_language(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def catalogue_files(code: str) -> list[Path]:
    """The shared ones, and each game's own."""
    return sorted([*FOLDER.glob(f"{code}/*.po"), *FOLDER.parent.glob(f"*/texts/{code}.po")])


def compiled(code: str) -> bytes:
    """All the `.po` files of a language as one `.mo`, with the plural rule of their header."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    first, *others = (read_po(BytesIO(path.read_bytes())) for path in catalogue_files(code))
    for message in (message for other in others for message in other if message.id):
        first[message.id] = message
    first.locale = code  # or the header is written without its plural rule
    write_mo(file := BytesIO(), first)
    return file.getvalue()


@cache
def catalogue(code: str) -> NullTranslations:
    """Compiled when it is first needed, so that it is never stale."""
    if code == "en":
        return NullTranslations()
    built = FOLDER / f"{code}.mo"  # only the pocket edition's build has one
    return GNUTranslations(BytesIO(built.read_bytes() if built.exists() else compiled(code)))


def translate(text: str) -> str:
    """The text in the present language, with its `{placeholders}` still open."""
    return catalogue(language.get()).gettext(text)


def translate_plural(one: str, many: str, n: int) -> str:
    return catalogue(language.get()).ngettext(one, many, n)


def _(text: str, /, **values: object) -> str:
    return translate(text).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The count is there for the text to use, as `{n}`."""
    return translate_plural(one, many, n).format(n=n, **values)


def N_(text: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Marks a text that is translated later, when the language is known."""
    return text


def join_with_and(items: list[str]) -> str:
    """As in a sentence: "A, B and C"."""
    code = language.get()
    return format_list(items, locale=LIST_LOCALES.get(code, code))


def labelled(label: object, text: object) -> str:
    """As in "Ann: Sun 4". French has a space before the colon."""
    return _("{label}: {text}", label=label, text=text)


def shorten(typed: str) -> str:
    """A bad value as a message can repeat it: short, on one line, and printable."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in typed[:QUOTED_LENGTH])
    return shown + "…" * (len(typed) > QUOTED_LENGTH)
