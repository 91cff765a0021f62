"""`companion tally`: scores record files, with no server and no data folder."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import click
from msgspec import json

from companion.cli.output import say, warn
from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.exchange.faults import BadGame, cause_of, explain_file, locate
from companion.exchange.near_misses import near_misses
from companion.exchange.reading import one_record, read_path
from companion.exchange.records import from_record, to_result
from companion.i18n.sentences import WORDINGS, names_of
from companion.i18n.wording import winners

STATUS = {"playing": "Not finished.", "last_round": "Not finished: this round is the last."}


@click.command("tally")
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def run(files: Sequence[Path], as_json: bool) -> int:
    """Score game records."""
    status = 0
    for path in files:
        try:
            game = _read(path)
        except Refusal as refusal:
            status = 1
            if as_json:
                error = {"event": refusal.index, "code": refusal.code, "message": cause_of(refusal)}
                say(json.encode({"error": error}).decode())
            else:
                warn(f"{path}: {explain_file(refusal)}")
        else:
            say(json.encode(to_result(game)).decode() if as_json else _report(path, game))
    return status


def _read(path: Path) -> Game:
    data = one_record(read_path(path))
    try:
        game = from_record(data)
    except Refusal as cause:
        raise BadGame(cause, data, None) from None
    for index, warning in near_misses(data, game):
        warn(f"{path}: {locate(warning, None, index)}")
    return game


def _report(path: Path, game: Game) -> str:
    result, names, wording = game.result, names_of(game.players), WORDINGS[game.rules.name]
    figures = [*wording.table(result), ("Rank", [player.rank for player in result.players])]
    rows = [["", *names], *([label, *map(str, values)] for label, values in figures)]
    if game.finished:
        verdict = " ".join([f"{winners(result, names)}.", *wording.reasons(result, names)])
    else:
        verdict = STATUS[result.status]
    return "\n".join([f"{path}: {game.rules.title}", *_aligned(rows), verdict, ""])


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Labels to the left, and the other columns to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *cells in rows:
        pairs = zip(cells, widths[1:], strict=True)
        right = "".join(" " * (2 + width - _width(cell)) + cell for cell, width in pairs)
        lines.append(label + " " * (widths[0] - _width(label)) + right)
    return lines


def _width(text: str) -> int:
    """In a terminal, CJK and emoji take two cells, and combining marks none."""
    shown = [c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf")]
    return len(shown) + sum(unicodedata.east_asian_width(c) in ("W", "F") for c in shown)
