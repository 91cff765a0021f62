"""What fills the `{placeholders}` of the rule texts: a game's facts, and what follows from them."""

from collections.abc import Callable

from companion.games import GAMES
from companion.games.luminos import facts as luminos
from companion.games.runes import facts as runes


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
        **{
            f"{word}_{colour}": runes.coins_for(colour, matches)
            for matches, word in enumerate(("two", "three", "four"), start=2)
            for colour in runes.COLOURS
        },
        "starting_coins": runes.STARTING_COINS[players],
        "stacks": runes.STARTING_COINS[players] // runes.STACK,
        "room_after_two": runes.COINS_PER_STONE - 2,
    }


NUMBERS: dict[str, Callable[[int], dict[str, object]]] = {"luminos": _luminos, "runes": _runes}


def numbers(game: str, players: int) -> dict[str, object]:
    seats = GAMES[game].seats
    table = {"players": players, "fewest_players": seats[0], "most_players": seats[-1]}
    return {**NUMBERS[game](players), **table}
