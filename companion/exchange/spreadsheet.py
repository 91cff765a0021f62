"""The results as CSV: a row for each player of each finished game."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from companion.engine import GAMES
from companion.engine.game import Game
from companion.exchange.records import to_result

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029]")
FORMULA_AFTER_BREAK = r"""(?<=[{other}\t\r\n])(?=[ "]*[=+@-])"""
OTHER_SEPARATOR = {",": ";", ";": ","}
"""A spreadsheet that expects the other separator splits there, and ignores our quotes."""


def header() -> list[str]:
    shared = ["game_number", "game", "started_at", "seat", "name", "rank", "winner", "score"]
    return [*shared, *_figure_names()]


def _figure_names() -> list[str]:
    return list(dict.fromkeys(key for rules in GAMES.values() for key in rules.published))


def write_csv(games: Iterable[Game], separator: str = ",") -> Iterator[bytes]:
    """Games are numbered, since their ids are secret and a spreadsheet gets passed around."""
    yield codecs.BOM_UTF8 + _lines([header()], separator)  # without it, Excel garbles umlauts
    for number, game in enumerate((game for game in games if game.finished), start=1):
        yield _lines(_rows(number, game, separator), separator)


def _rows(number: int, game: Game, separator: str) -> Iterator[list[object]]:
    started_at = f"{game.started_at:%Y-%m-%d %H:%M:%S}"
    pairs = zip(to_result(game)["players"], game.result.players, strict=True)
    for seat, (player, standing) in enumerate(pairs):
        outcome = [standing.rank, int(standing.rank == 1), standing.score]
        known = {key: value for key, value in player.items() if key not in standing.unknown}
        figures = [_figure(known.get(key)) for key in _figure_names()]
        name = _text(player["name"], separator)
        yield [number, game.rules.name, started_at, seat, name, *outcome, *figures]


def _figure(value: object) -> object:
    """A column of the pad becomes a sum as written, which no spreadsheet takes for a date."""
    return "+".join(map(str, value)) if isinstance(value, list) else value


def _text(name: str, separator: str) -> str:
    """No part of a name may become a formula, so `x;=1+1` is written as `x;'=1+1`."""
    formula_after_break = FORMULA_AFTER_BREAK.format(other=f";{OTHER_SEPARATOR[separator]}")
    name = re.sub(formula_after_break, "'", CONTROL.sub(" ", name))
    return f"'{name}" if name.startswith(FORMULA_STARTS) else name


def _lines(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    text = io.StringIO()
    for row in rows:
        mixed = any(OTHER_SEPARATOR[separator] in str(cell) for cell in row)  # some split at both
        csv.writer(
            text, delimiter=separator, quoting=csv.QUOTE_ALL if mixed else csv.QUOTE_MINIMAL
        ).writerow(row)
    return text.getvalue().encode()
