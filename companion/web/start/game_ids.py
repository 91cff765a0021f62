"""The ids of games that forms create. They are derived, so a form sent twice makes one game.

Each form has a random field `id`. It is signed with the server's secret, so that a game's id
cannot be worked out from it.
"""

from companion.store.games import new_game_id
from companion.web.context import store
from companion.web.forms import Fields

ID_LENGTH = 28


def id_for_set_up(fields: Fields) -> str:
    """The same fields give the same id, until that game has an entry or is deleted.

    After that, sending the form again is no double tap: somebody wants another game.
    """
    if not fields.get("id"):
        return new_game_id()
    sent = sorted(item for item in fields.items(multi=True) if item[0] != "csrf_token")
    game_id = store().keys.sign(f"game {sent!a}")[:ID_LENGTH]
    earlier = store().games.load(game_id)
    return new_game_id() if earlier and (earlier.deleted or earlier.game.lines) else game_id


def id_for_tally(form_id: str | None) -> str:
    """Whatever is on the sheets, so that a mended tally takes the place of the earlier one.

    The form behind a result's Change button has that game's own id.
    """
    if form_id and store().history.has(form_id):
        return form_id
    return store().keys.sign(f"tally {form_id!a}")[:ID_LENGTH] if form_id else new_game_id()
