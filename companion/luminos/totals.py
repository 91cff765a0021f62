"""Ending a game with the totals of the sheets that were kept elsewhere."""

from companion.engine.game import Game
from companion.engine.log import Event, Version
from companion.engine.rules import Finish
from companion.i18n.sentences import names_of
from companion.luminos.rules import constants
from companion.luminos.rules.events import LuminosOptions, Total
from companion.web.forms import Fields, read_score


def seats_to_ask(game: Game) -> list[int]:
    """In a game with totals, those without any entry, except the one whose sheet this is."""
    if not (is_my_sheet(game) or typed_totals(game)):
        return []
    sheets = enumerate(game.state.sheets)
    return [n for n, sheet in sheets if not (sheet.touched or (n == 0 and is_my_sheet(game)))]


def typed_totals(game: Game) -> Fields:
    """Each seat's total as it stands, or else as it was last typed before an Undo."""
    typed = [line.event for line in game.lines if isinstance(line, Version)]
    events = [*typed, *(entry.event for entry in game.entries)]
    fields = Fields()
    for total in (event for event in events if isinstance(event, Total)):
        rows = total.complete_rows
        fields[f"p{total.player}-score"] = str(total.total)
        fields[f"p{total.player}-rows"] = "" if rows is None else str(rows)
    return fields


def is_my_sheet(game: Game) -> bool:
    return game.options == LuminosOptions(my_sheet=True)


def read_totals(game: Game, fields: Fields) -> list[Event]:
    """A total for each seat that has a field, and the finish. Raises `Malformed`.

    The game's state plays no part in which events these are, so that a repeat is known as one.
    """
    names, events = names_of(game.players), list[Event]()
    most, most_rows = constants.highest_total(len(names)), constants.last_row(len(names))
    for seat, name in enumerate(names):
        if f"p{seat}-score" in fields:
            field = f"p{seat}-rows"
            rows = read_score(fields, field, name, most_rows) if fields.get(field) else None
            events.append(Total(seat, read_score(fields, f"p{seat}-score", name, most), rows))
    return [*events, Finish()]
