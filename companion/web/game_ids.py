"""The id of a game that a form starts: the same for the same form, so a double tap makes one."""

from companion.store.games import new_game_id
from companion.web.access import signature
from companion.web.context import store
from companion.web.forms import Fields


def form_game_id(fields: Fields, lines: int = 0) -> str:
    """The form itself writes so many `lines`. If its game has moved on, it starts another."""
    if not fields.get("id"):
        return new_game_id()
    sent = sorted(item for item in fields.items(multi=True) if item[0] != "csrf_token")
    game_id = signature(f"game {sent!a}")[:28]
    earlier = store().games.load(game_id)
    used = earlier and (earlier.deleted or len(earlier.game.lines) > lines)
    return new_game_id() if used else game_id
