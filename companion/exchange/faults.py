"""What is wrong with a file, and where: the game, the entry and the cause."""

from collections.abc import Sequence

from companion.games.names import NAME_LENGTH
from companion.games.refusal import Refusal
from companion.i18n import _
from companion.i18n.sentences import explain, names_of

NAMES_SHOWN = 5


class BadGame(Refusal):
    """The refusal of a file's game. Its `number` counts from 1, and is None for a lone record."""

    def __init__(self, cause: Refusal, players: Sequence[str], number: int | None) -> None:
        super().__init__(cause.code, **cause.values)
        self.index = cause.index
        self.players = players
        self.number = number


class Broken(Refusal):
    """The JSON breaks off, after so many `games` and then `entries` have begun."""

    def __init__(self, code: str, games: int, entries: int, /, **values: object) -> None:
        super().__init__(code, **values)
        self.games = games
        self.entries = entries


def game_label(number: int, players: Sequence[str]) -> str:
    names = names_of([name[:NAME_LENGTH] for name in players[:NAMES_SHOWN]])
    label = _("Game {number}", number=number)
    return f"{label} ({', '.join(names)})" if names else label


def cause_of(refusal: Refusal) -> str:
    return explain(refusal, refusal.players if isinstance(refusal, BadGame) else ())


def explain_file(refusal: Refusal) -> str:
    """The place and the cause. For people, entries count from 1."""
    place = _place(refusal)
    return f"{place}: {cause_of(refusal)}" if place else cause_of(refusal)


def _place(refusal: Refusal) -> str | None:
    if isinstance(refusal, Broken) and refusal.entries:
        return _("Near game {game}, entry {entry}", game=refusal.games, entry=refusal.entries)
    if isinstance(refusal, Broken) and refusal.games:
        return _("Near game {game}", game=refusal.games)
    if not isinstance(refusal, BadGame):
        return None
    game = game_label(refusal.number, refusal.players) if refusal.number else None
    if refusal.index is None:
        return game
    if game is None:
        return _("Entry {entry}", entry=refusal.index + 1)
    return _("{game}, entry {entry}", game=game, entry=refusal.index + 1)
