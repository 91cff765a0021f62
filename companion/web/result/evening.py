"""Who has won how many of an evening's games. Names and times decide which games those are."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from datetime import timedelta

from companion.engine.game import Game
from companion.engine.names import identities, isolated, player_key
from companion.i18n import _, labelled
from companion.i18n.sentences import names_of
from companion.store.history.games import GameSummary
from companion.store.saved import Saved
from companion.web.context import store

LONGEST_GAP = timedelta(hours=6)
"""From the start of one game to the start of the next."""
LONGEST_EVENING = timedelta(hours=24)
MOST_GAMES, LATEST_GAMES = 200, 10


def standings(saved: Saved) -> str:
    """Up to this game, and with it once it is finished. Empty if it is the evening's first.

    It names only this game's players, so a guest may see it.
    """
    people = _people(saved.game.players)
    earlier = [*_earlier_games(saved, set(people))]
    if not earlier:
        return ""
    wins = Counter(people[seat] for seat in saved.game.result.winners)
    wins.update(_people(game.players)[seat] for game in earlier for seat in game.winners)
    names = names_of(saved.game.players)
    order = sorted(range(len(names)), key=lambda seat: -wins[people[seat]])
    gap = gap_after(names)
    figures = (f"{isolated(names[seat])}{gap}\xa0{wins[people[seat]]}" for seat in order)
    return _("Wins this evening: {standings}", standings="\xa0· ".join(figures))


def saved_twice(game: Game) -> bool:
    """Whether this evening has another game with the same players and totals.

    That happens when several phones each keep their own sheet, and all save to one server.
    """
    if not any(standing.unknown for standing in game.result.players):
        return False
    scores = (standing.score for standing in game.result.players)
    totals = set(zip(map(player_key, game.players), scores, strict=True))
    someone = next(filter(None, identities(game.players)), None)
    others = store().history.games(game.rules.name, someone, 0, LATEST_GAMES) if someone else []
    return any(
        other.id != game.id
        and abs(other.started_at - game.started_at) < LONGEST_GAP
        and {(player_key(seat.name), seat.score) for seat in other.seats} == totals
        for other in others
    )


def gap_after(names: Sequence[str]) -> str:
    """A colon, if a name would run into its figure as in "Player 1 27"."""
    return labelled("", "").rstrip(" ") if any(name[-1].isdigit() for name in names) else ""


def _people(players: Sequence[str]) -> list[Hashable]:
    """A seat without a name of its own is the same person only while no name or seat changes."""
    table = tuple(map(player_key, players))
    return [key or (table, seat) for seat, key in enumerate(identities(players))]


def _earlier_games(saved: Saved, people: set[Hashable]) -> Iterator[GameSummary]:
    """Those of any kind that one of these people played in, back to the last long gap."""
    next_start = saved.game.started_at
    for game in store().history.finished_before(saved, LONGEST_EVENING, MOST_GAMES):
        if next_start - game.started_at > LONGEST_GAP:
            return
        if people.intersection(_people(game.players)):
            next_start = game.started_at
            yield game
