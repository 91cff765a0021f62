"""Writing a backup, and restoring one."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from time import monotonic
from typing import Any, NamedTuple, Protocol

from msgspec import json

from companion.exchange.faults import BadGame, game_label
from companion.exchange.reading import decode, raw_records
from companion.exchange.records import FORMAT, agrees, from_record, players_of, to_record
from companion.games.game import Game
from companion.games.refusal import Refusal
from companion.i18n import _, ngettext

PROGRESS_SECONDS = 0.5


def write_backup(games: Iterable[Game]) -> Iterator[bytes]:
    """UTF-8, one game a line."""
    yield b'{"format":%d,"games":[' % FORMAT
    for index, game in enumerate(games):
        yield (b",\n" if index else b"\n") + json.encode(to_record(game))
    yield b"\n]}\n"


class Shelf(Protocol):
    """The stored games, within one transaction."""

    def find(self, game_id: str) -> Game | None: ...

    def add(self, game: Game) -> None: ...

    def bring_back(self, game_id: str) -> bool:
        """Whether the game had been deleted."""


class Difference(NamedTuple):
    """A game of the file whose id is stored with other content."""

    id: str
    number: int
    players: tuple[str, ...]

    def __str__(self) -> str:
        label = game_label(self.number, self.players)
        return _("{game} differs from the stored game, which was left as it is.", game=label)


class Restore:
    """The import of one backup or record. Raises a `Refusal` if the text is neither."""

    def __init__(self, text: bytes, secret: str) -> None:
        self._records = raw_records(text)
        self._secret = secret
        self._now = datetime.now(UTC)
        self.total = len(self._records)
        self.added = self.brought_back = self.skipped = 0
        self.differing: list[Difference] = []

    def run(self, shelf: Shelf) -> Iterator[int]:
        """Now and then yields the number of games done. After a `BadGame`, keep nothing."""
        reported = monotonic()
        for number, raw in enumerate(self._records, start=1):
            data = None
            try:
                data = decode(raw)
                game = from_record(data, self._secret, self._now)
            except Refusal as cause:
                lone_stranger = self.total == 1 and cause.code == "not_a_record"
                raise BadGame(cause, players_of(data), None if lone_stranger else number) from None
            self._shelve(shelf, number, data, game)
            if monotonic() - reported >= PROGRESS_SECONDS:
                yield number
                reported = monotonic()

    def summary(self) -> list[str]:
        sentences = [ngettext("{n} game added.", "{n} games added.", self.added)]
        if count := self.brought_back:
            sentences.append(
                ngettext("{n} deleted game brought back.", "{n} deleted games brought back.", count)
            )
        if count := self.skipped:
            sentences.append(
                ngettext("{n} game was already there.", "{n} games were already there.", count)
            )
        return sentences

    def _shelve(self, shelf: Shelf, number: int, data: dict[str, Any], game: Game) -> None:
        stored = shelf.find(game.id)
        if stored is None:
            shelf.add(game)
            self.added += 1
            return
        was_deleted = shelf.bring_back(game.id)
        self.brought_back += was_deleted
        if not agrees(data, game, stored):
            self.differing.append(Difference(game.id, number, game.players))
        elif not was_deleted:
            self.skipped += 1
