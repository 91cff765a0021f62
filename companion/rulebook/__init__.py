"""The rules as text for players, and their search."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from companion.rulebook.topics import Topic, topics

if TYPE_CHECKING:
    from companion.rulebook.index import Found

__all__ = ["QUERY_LIMIT", "Topic", "search", "topics"]

QUERY_LIMIT = 200


def search(
    query: str, lang: str, game: str | None = None, options: Mapping[str, str] | None = None
) -> "Found":
    """The question may be in either language; `lang` is the likelier one. Thread-safe."""
    # Imported late: the stemmers and the index would slow down every start of the app.
    from companion.rulebook.index import index

    return index().search(query[:QUERY_LIMIT], lang, game, options or {})
