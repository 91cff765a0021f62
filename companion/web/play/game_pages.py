"""What the pages need from each game, beside its folder of templates."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import convert, to_builtins
from wtforms import Form

from companion.engine.game import Game
from companion.engine.log import Entry, Event
from companion.engine.refusal import Refusal
from companion.engine.rules import Move, Options
from companion.i18n import _
from companion.store.saved import Ending
from companion.web.forms import Fields, Malformed, fields_of, read


class Past(NamedTuple):
    """What earlier games and pages tell about this game."""

    preferred_panels: Mapping[int, str | None] = {}
    """By seat: which of the `ways_to_enter` its player used last."""
    previous: Game | None = None
    """The game that this one is the rematch of."""
    standings: str = ""
    result_form: str | None = None
    """The address where a game of "Just the result" is changed. It has no board to undo into."""


class GamePages(ABC):
    forms: ClassVar[Mapping[str, type[Form]]]
    """For each type of event. Each has a panel of the same name, unless `shared_panels` says."""
    shared_panels: ClassVar[Mapping[str, str]] = {}
    styles: ClassVar[list[str]] = []
    """For the play screen, as names in static/css."""
    styles_everywhere: ClassVar[list[str]] = []
    drawing_styles: ClassVar[list[str]] = []
    """For its rules and its lesson."""
    result_styles: ClassVar[list[str]] = []
    script: ClassVar[str] = "play/play"
    """In static/js. A game's own imports that one, and draws the entries that wait."""
    terms: ClassVar[Mapping[str, object]] = {}
    """The constants and words that the game's templates use."""
    ways_to_enter: ClassVar[tuple[str, ...]] = ()
    """Types of event that enter the same move, of which a player tends to stick to one."""
    seat_fields: ClassVar[tuple[str, ...]] = ()
    """What the set-up form asks of each seat, beside its name."""
    ways_to_keep: ClassVar[tuple[str, ...]] = ("moves",)
    """What the set-up offers to keep. "result" needs `read_result` and scores.html."""

    @abstractmethod
    def kinds(self, game: Game) -> dict[str, str]:
        """The panels that an entry can be corrected into, with their labels."""

    def ready_panels(self, game: Game) -> list[str]:
        """Those that come with the page, so that they open at once and without the server."""
        return list(self.kinds(game))

    def seat_data(self, game: Game, seat: int) -> dict[str, Any]:
        """Numbers for a panel's `Condition` to ask about, and what the game's script draws."""
        return {}

    def to_correct(self, game: Game, entry: Entry) -> Fields:
        """The form that would enter this entry, or the whole step that it ends."""
        return fields_of(entry.event)

    def boxes(self, game: Game) -> dict[str, list[tuple[str, int]]]:
        """Ids and values of entries that a panel offers to correct, by "seat:symbol"."""
        return {}

    def read_events(self, game: Game, fields: Fields) -> list[Event]:
        """What a form enters as one step. Raises `Malformed` or a `Refusal`."""
        kind = game.rules.event_type(fields.get("type", ""))
        return [convert(read(self.forms[fields["type"]](fields)), kind)]

    def read_result(self, game: Game, fields: Fields) -> list[Event]:
        """The events that end the game with the scores in its scores.html. Raises `Malformed`."""
        raise Malformed(_("That did not work"))

    def result_fields(self, game: Game) -> Fields:
        """What `read_result` would need to end the game as it has ended."""
        return Fields({f"p{n}-score": str(own.score) for n, own in enumerate(game.result.players)})

    def seats_in_view(self, game: Game) -> list[int]:
        """Those whose score this game keeps while it is being played."""
        return list(range(len(game.players)))

    def remedy(self, refusal: Refusal) -> tuple[str, dict[str, str]] | None:
        """A label, and the fields that make the refused entry fit when it is sent with them."""
        return None

    def read_options(self, fields: Fields, seats: int) -> Options:
        return Options()

    def table_options(self, query: Fields) -> dict[str, str]:
        """The options that change the rule texts and the lesson, from an address or a form."""
        return {}

    def rules_query(self, game: Game) -> dict[str, Any]:
        """What the rules lookup is told, to answer for this table."""
        options = self.table_options(fields_of(None, **to_builtins(game.options)))
        return {"game": game.rules.name, "players": len(game.players), "back": game.id, **options}

    def lesson(self, query: Fields) -> dict[str, Any]:
        """What the lesson's template needs beside `terms`."""
        return {}

    def insight(self, endings: Sequence[Ending]) -> object:
        """What history/insight.html says about a player."""
        return None

    def seat_class(self, game: Game, seat: int) -> str:
        """The CSS class that gives a seat its colour, if it has one."""
        return ""

    def last_way(self, game: Game, seat: int) -> str | None:
        events = (entry.event for entry in reversed(game.entries))
        own = (event for event in events if isinstance(event, Move) and event.player == seat)
        return next((event.type for event in own if event.type in self.ways_to_enter), None)


PAGES: dict[str, GamePages] = {}
"""By the game's name. `app.py` fills it."""
