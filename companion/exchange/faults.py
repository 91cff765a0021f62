"""What is wrong with a file, and where: the game, the entry and the cause."""

import re
from collections.abc import Sequence

from companion.engine.names import NAME_LENGTH
from companion.engine.refusal import Refusal
from companion.exchange.records import players_of
from companion.i18n import N_, _, labelled
from companion.i18n.sentences import explain, names_of

NAMES_SHOWN = 5
FILE_REFUSALS = {
    "zipped": N_("The file is zipped. Unzip it, and take the .json file that is inside."),
    "record_too_large": N_("One game can take {most} MB at most."),
    "out_of_memory": N_("The file is too large for the memory that the app has here."),
    "too_many_games": N_("A file can have {most} games at most."),
}


class BadGame(Refusal):
    """The refusal of a file's game. Its `number` counts from 1, and is None for a lone record."""

    def __init__(self, cause: Refusal, record: object, number: int | None) -> None:
        super().__init__(cause.code, **cause.values)
        self.index = cause.index
        self.kind = str(record.get("game")) if isinstance(record, dict) else None
        self.players = players_of(record)
        self.number = number


def syntax_fault(text: bytes, complaint: str) -> Refusal:
    """From msgspec's `complaint`. The text may be 300 MB, so no large part of it is copied."""
    position = re.search(r"\(byte (\d+)\)", complaint)
    end = int(position[1]) if position else len(text)
    if not re.compile(rb"[^\0 \t\r\n]").search(text, end):
        return Refusal("cut_off")
    line, start, step = text.count(b"\n", 0, end) + 1, text.rfind(b"\n", 0, end) + 1, 2**20
    pieces = (text[at : min(at + step, end)] for at in range(start, end, step))
    column = sum(len(piece.decode(errors="ignore")) for piece in pieces) + 1
    return Refusal("not_json", line=line, column=column)


def game_label(number: int, players: Sequence[str]) -> str:
    names = names_of([name[:NAME_LENGTH] for name in players[:NAMES_SHOWN]])
    label = _("Game {number}", number=number)
    return f"{label} ({', '.join(names)})" if names else label


def cause_of(refusal: Refusal) -> str:
    if refusal.code in FILE_REFUSALS:
        return _(FILE_REFUSALS[refusal.code], **refusal.values)
    if isinstance(refusal, BadGame):
        return explain(refusal, refusal.kind, refusal.players)
    return explain(refusal)


def explain_file(refusal: Refusal) -> str:
    """The location and the cause."""
    cause = cause_of(refusal)
    if isinstance(refusal, BadGame):
        game = game_label(refusal.number, refusal.players) if refusal.number else None
        return locate(cause, game, refusal.index)
    return cause


def locate(text: str, game: str | None, index: int | None) -> str:
    """Puts the game and the entry before the text. For people, entries count from 1."""
    if index is None:
        location = game
    elif game is None:
        location = _("Entry {entry}", entry=index + 1)
    else:
        location = _("{game}, entry {entry}", game=game, entry=index + 1)
    return labelled(location, text) if location else text
