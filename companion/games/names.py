"""Players' names: how long they may be, and when two spellings are one player."""

import unicodedata
from collections.abc import Sequence

from companion.games.refusal import Refusal

NAME_LENGTH = 40


def check_name(name: str) -> None:
    if len(unicodedata.normalize("NFC", name)) > NAME_LENGTH:
        raise Refusal("name_too_long", most=NAME_LENGTH)


def tidy_name(name: str) -> str:
    """The name on one line: composed, without control characters or stray spaces."""
    spaced = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    invisible = all(c.isspace() or unicodedata.category(c) == "Cf" for c in spaced)
    return "" if invisible else unicodedata.normalize("NFC", " ".join(spaced.split()))


def player_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode composition."""
    return unicodedata.normalize("NFC", tidy_name(name).casefold())


def identities(names: Sequence[str]) -> list[str | None]:
    """Whom each seat counts for: nobody if it is unnamed or shares its name."""
    keys = [player_key(name) for name in names]
    return [key if key and keys.count(key) == 1 else None for key in keys]
