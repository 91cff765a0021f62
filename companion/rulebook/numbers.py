"""What fills the `{placeholders}` of the rule texts: constants, and what follows from them."""

from companion.engine import GAMES
from companion.luminos.rules import constants as luminos
from companion.runes.rules import constants as runes


def _luminos(players: int) -> dict[str, object]:
    return {
        **vars(luminos),
        "target_row": luminos.TARGET_ROWS[players],
        "rounds": luminos.TILES // players,
        "fewest_rounds": luminos.TILES // luminos.SEATS[-1],
        "example_total": 21 + luminos.MARKER_POINTS,
    }


def _runes(players: int) -> dict[str, object]:
    return {
        **vars(runes),
        **{f"on_{c}": [runes.coins_for(c, n) for n in range(runes.SIDES)] for c in runes.COLOURS},
        "starting_coins": runes.STARTING_COINS[players],
        "stacks": runes.STARTING_COINS[players] // runes.STACK,
        "room_after_two": runes.COINS_PER_STONE - 2,
    }


def numbers(game: str, players: int) -> dict[str, object]:
    seats = GAMES[game].seats
    table = {"players": players, "fewest_players": seats[0], "most_players": seats[-1]}
    own = {"luminos": _luminos, "runes": _runes}.get(game)
    return {**(own(players) if own else {}), **table}
