"""The results as CSV: a row for each player of each finished game."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator

from companion.exchange.records import to_result
from companion.games import GAMES
from companion.games.game import Game

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
FIGURES = list(dict.fromkeys(key for rules in GAMES.values() for key in rules.published))
HEADER = ["game_number", "game", "started_at", "seat", "name", "rank", "winner", "score", *FIGURES]


def write_csv(games: Iterable[Game]) -> Iterator[bytes]:
    """Games are numbered, since their ids are secret and a spreadsheet gets passed around."""
    yield codecs.BOM_UTF8 + _lines([HEADER])  # without the mark, Excel garbles umlauts
    for number, game in enumerate((game for game in games if game.finished), start=1):
        yield _lines(_rows(number, game))


def _rows(number: int, game: Game) -> Iterator[list[object]]:
    started_at = f"{game.started_at:%Y-%m-%d %H:%M:%S}"
    pairs = zip(to_result(game)["players"], game.result.players, strict=True)
    for seat, (player, standing) in enumerate(pairs):
        place = [standing.rank, int(standing.rank == 1), standing.score]
        figures = [_figure(player.get(key, "")) for key in FIGURES]
        yield [number, game.rules.name, started_at, seat, _text(player["name"]), *place, *figures]


def _figure(value: object) -> object:
    """A column of the pad becomes a sum as written, which no spreadsheet takes for a date."""
    return "+".join(map(str, value)) if isinstance(value, list) else value


def _text(name: str) -> str:
    name = name.replace("\0", " ")
    return f"'{name}" if name.startswith(FORMULA_STARTS) else name


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
