"""Players' names: how long they may be, and when two spellings are one player."""

import re
import unicodedata
from collections.abc import Sequence

from companion.engine.refusal import Refusal

NAME_LENGTH = 40

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
NEVER_SHOWN = re.compile("[\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
"""These would turn the text after a name round, or are no characters at all."""
INVISIBLE = re.compile(
    "(\U0001f3f4[\U000e0020-\U000e007f]+)"  # kept: the tags that make a flag Scotland's or Wales's
    "|[\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
LOOKALIKES = {
    "'": (
        "\u2018\u2019\u201a\u201b\u2032\u2035\u275b\u275c"  # quotation marks and primes
        "\u02b9\u02bb\u02bc\u02bd\u02be\u02bf\u02c8\u02ca\u02cb\u02f4"  # modifier letters
        "`\xb4\uff40"  # accents that stand alone
        "\u0374\u0384\u1fbd\u1fbf\u1fef\u1ffd\u1ffe"  # Greek
        "\u0559\u055a\u055b\u055d\u05f3\u07f4\u07f5\ua78b\ua78c"  # other scripts, and the saltillo
    ),
    '"': "\u201c\u201d\u201e\u201f\u2033\u2036\u275d\u275e\u02ba\u02dd\u02ee\u02f6\u05f4",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u02d7\u058a\u05be",
    " ": "\u115f\u1160\u2800\u3164\uffa0",
}
"""What keyboards put in for an apostrophe, a quotation mark, a hyphen and a space."""
PLAIN = {ord(lookalike): plain for plain, group in LOOKALIKES.items() for lookalike in group}


def check_name(name: str) -> None:
    if len(unicodedata.normalize("NFC", name)) > NAME_LENGTH:
        raise Refusal("name_too_long", most=NAME_LENGTH)


def tidy_name(name: str) -> str:
    """The name on one line: composed, without control characters or stray spaces."""
    return unicodedata.normalize("NFC", _one_line(name)) if player_key(name) else ""


def player_key(name: str) -> str:
    """Equal for names that look the same, or differ only in case or spacing.

    The key of a key is that key. Stored games hold keys, so changing this needs a migration.
    """
    visible = INVISIBLE.sub(r"\1", _one_line(name)).translate(PLAIN)
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.translate(PLAIN).split())


def identities(names: Sequence[str]) -> list[str | None]:
    """Whom each seat counts for: nobody if it is unnamed or shares its name."""
    keys = [player_key(name) for name in names]
    return [key if key and keys.count(key) == 1 else None for key in keys]


def isolated(name: str) -> str:
    """For plain text, what <bdi> is for a page: a right-to-left name cannot reorder its line."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def _one_line(name: str) -> str:
    return " ".join(CONTROLS.sub(" ", NEVER_SHOWN.sub("", name)).split())
