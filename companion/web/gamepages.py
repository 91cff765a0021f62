"""What the web app needs from each game, beside its folder of templates."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct
from wtforms import Form

from companion.games.game import Game
from companion.games.rules import Options
from companion.web.forms import Fields


class Facts(Struct):
    """What panels show of a game's state. The page's script fills its panels from these too."""

    flags: list[str]
    """What is so, such as "0:marker-sun" while seat 0 has that marker. See `Panel.needs`."""
    numbers: dict[str, int] = {}
    """Starting values of fields, by "seat:field"."""
    entries: dict[str, list[tuple[str, int]]] = {}
    """Ids and values of entries that a panel offers to correct, by "seat:symbol"."""
    names: list[str] = []


class GamePages(ABC):
    forms: ClassVar[Mapping[str, type[Form]]]
    """For each type of event. Each has a panel of the same name, unless `panel_for` differs."""
    styles: ClassVar[list[str]]
    terms: ClassVar[Mapping[str, object]]
    """The facts and words that the game's templates use."""

    @abstractmethod
    def facts(self, game: Game, state: Any) -> Facts: ...

    @abstractmethod
    def ready_panels(self, game: Game) -> list[str]:
        """Those that come with the page, so that they open at once and without the server."""

    def read_options(self, fields: Fields, seats: int) -> Options:
        return Options()

    def rules_query(self, game: Game) -> dict[str, Any]:
        """What the rules lookup is told, to answer for this table."""
        return {"game": game.rules.name, "players": len(game.players), "back": game.id}

    def seat_class(self, game: Game, seat: int) -> str:
        """The CSS class that gives a seat its colour, if it has one."""
        return ""

    def panel_for(self, event_type: str) -> str:
        return event_type
