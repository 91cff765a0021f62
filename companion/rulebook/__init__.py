"""The rules as text for players, and their search."""

from companion.rulebook.found import Found
from companion.rulebook.topics import Topic, topics

__all__ = ["QUERY_LIMIT", "Found", "Topic", "search", "topics"]

QUERY_LIMIT = 200


def search(query: str, lang: str, game: str | None = None) -> Found:
    """The topics that answer a question, best first; none if no word of it is known.

    The question may be in any of the app's languages; `lang` is the likelier one. Only its first
    `QUERY_LIMIT` characters are read. Safe to call from several threads.
    """
    # Imported late: the stemmers and the index would slow down every start of the app.
    from companion.rulebook.index import index

    return index().search(query[:QUERY_LIMIT], lang, game)
