"""The printables, and a finished game's result, as PDFs in the present language.

ReportLab is loaded when the first PDF is made, so that the app starts without it.
"""

from companion.games.game import Game
from companion.pdf import result
from companion.pdf.catalogue import PRINTABLES, find
from companion.pdf.document import document
from companion.pdf.order import BadOrder, Order, Paper

__all__ = ["PRINTABLES", "BadOrder", "Order", "find", "render", "render_result"]


def render(name: str, order: Order | None = None) -> bytes:
    """One printable. Raises `BadOrder` for an unknown name; see also `Printable.order`."""
    printable, order = find(name), order or Order()
    return document(printable.title, order.paper, lambda pen: printable.draw(pen, order))


def render_result(game: Game, paper: Paper = "a4") -> bytes:
    """A finished game on one page. The game's id is a secret, and stays out of it."""
    return document(result.title(game), paper, lambda pen: result.draw(pen, game))
