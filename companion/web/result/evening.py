"""Who has won how many of an evening's games."""

from collections import Counter
from collections.abc import Sequence

from companion.engine.names import identities, isolated
from companion.i18n import _
from companion.i18n.sentences import names_of
from companion.store.saved import Saved
from companion.web.context import store


def standings(saved: Saved) -> str:
    """Up to this game, and with it once it is finished. Empty if it is the evening's first.

    It names only this game's players, so a guest may see it.
    """
    earlier = store().history.earlier_that_evening(saved.game.id)
    if not earlier:
        return ""
    wins = Counter(saved.game.result.winners)
    seat_of = {key: seat for seat, key in enumerate(identities(saved.game.players)) if key}
    for game in earlier:
        # A win follows its player to another seat, and otherwise stays with the seat.
        keys = identities(game.players)
        wins.update({seat_of.get(keys[seat] or "", seat) for seat in game.winners})
    names = names_of(saved.game.players)
    order = sorted(range(len(names)), key=lambda seat: -wins[seat])
    line = figures_line([(names[seat], wins[seat]) for seat in order])
    return _("Wins this evening: {standings}", standings=line)


def figures_line(figures: Sequence[tuple[str, int]]) -> str:
    """Such as "Ben 63 · Anna 55"."""
    gap = gap_after([name for name, _figure in figures])
    return " · ".join(f"{isolated(name)}{gap} {figure}" for name, figure in figures)


def gap_after(names: Sequence[str]) -> str:
    """A colon, if a name would run into its figure as in "Player 1 27"."""
    return ":" if any(name[-1].isdigit() for name in names) else ""
