"""The printables by name, and the options that each one heeds."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from companion.games import GAMES
from companion.games.names import check_name, tidy_name
from companion.games.refusal import Refusal
from companion.games.runes.facts import VARIANTS
from companion.i18n import N_, _
from companion.i18n.sentences import explain
from companion.pdf import luminos_card, luminos_pad, runes_card, runes_tracker
from companion.pdf.order import PAGES, PAPERS, SIZES, BadOrder, Order, choose, quotable
from companion.pdf.pen import Pen

OPTIONS = ("paper", "pages", "size", "variant", "players")


class Printable(NamedTuple):
    game: str
    kind: str
    draw: Callable[[Pen, Order], None]
    heeds: tuple[str, ...]
    """Besides paper and pages. Names go with `players`."""

    @property
    def title(self) -> str:
        return _(self.kind, game=GAMES[self.game].title)

    @property
    def seats(self) -> range:
        return GAMES[self.game].seats

    def order(self, chosen: Mapping[str, str | None], names: Sequence[str] = ()) -> Order:
        """Reads options as they were typed; an empty one takes its default. Raises `BadOrder`."""
        valid: dict[str, Collection[Any]]
        valid = dict(zip(OPTIONS, (PAPERS, PAGES, SIZES, VARIANTS, self.seats), strict=True))
        seated = "players" in self.heeds  # a card is the same for any table
        chosen, names = (chosen, names) if seated else ({**chosen, "players": None}, ())
        typed = {option: text for option in OPTIONS if (text := chosen.get(option))}
        order = Order(**{key: choose(key, text, valid[key]) for key, text in typed.items()})
        return order._replace(names=self._names(names, order.players or self.seats[-1]))

    def _names(self, typed: Sequence[str], seats: int) -> list[str]:
        names = [tidy_name(name) for name in typed]
        if any(names[seats:]):
            raise BadOrder(_("There are more names than players. Give {most} at most.", most=seats))
        try:
            for name in names:
                check_name(name)
        except Refusal as refusal:
            raise BadOrder(explain(refusal)) from None
        while names and not names[-1]:
            names.pop()
        return names


CARD = N_("{game} reference card")
PRINTABLES = {
    "luminos-pad": Printable(
        "luminos", N_("{game} score pad"), luminos_pad.draw, ("size", "players")
    ),
    "luminos-card": Printable("luminos", CARD, luminos_card.draw, ("size",)),
    "runes-tracker": Printable(
        "runes", N_("{game} coin tracker"), runes_tracker.draw, ("variant", "players")
    ),
    "runes-card": Printable("runes", CARD, runes_card.draw, ("size", "variant")),
}


def find(name: str) -> Printable:
    if name not in PRINTABLES:
        text = N_("There is no printable called “{name}”. Choose from: {valid}.")
        raise BadOrder(_(text, name=quotable(name), valid=", ".join(PRINTABLES)))
    return PRINTABLES[name]
