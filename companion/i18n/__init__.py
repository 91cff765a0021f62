"""English and German. The source is in English; the catalogues in `de/` translate it.

The language is that of the running request or command: see `in_language`.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "de": "Deutsch"}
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
    here = Path(__file__).parent
    return sorted([*here.glob(f"{code}/*.po"), *here.parent.glob(f"*/texts/{code}.po")])


@cache
def catalogue(code: str) -> dict[str, str]:
    """Read from the `.po` files themselves, so that it is never stale.

    Both languages use the singular for exactly one, so each plural form is a text of its own.
    """
    compiled = Path(__file__).parent / f"{code}.json"  # only the pocket edition's build has one
    if compiled.exists():
        return dict(json.loads(compiled.read_bytes()))
    from babel.messages.pofile import read_po

    texts: dict[str, str] = {}
    for path in catalogue_files(code):
        with path.open("rb") as file:
            for message in read_po(file, locale=code):
                if message.pluralizable:
                    texts.update(zip(message.id, message.string or (), strict=True))
                elif message.id:
                    texts[str(message.id)] = str(message.string)
    return texts


def translate(text: str) -> str:
    """The text in the present language, with its `{placeholders}` still open."""
    return catalogue(language.get()).get(text, text)


def _(text: str, /, **values: object) -> str:
    return translate(text).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The count is there for the text to use, as `{n}`."""
    return translate(one if n == 1 else many).format(n=n, **values)


def N_(text: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Marks a text that is translated later, when the language is known."""
    return text


def join_with_and(items: list[str]) -> str:
    """As in a sentence: "A, B and C"."""
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])


def shorten(typed: str) -> str:
    """A bad value as a message can repeat it: short, on one line, and printable."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in typed[:QUOTED_LENGTH])
    return shown + "…" * (len(typed) > QUOTED_LENGTH)
