"""Writing a backup, and restoring one."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from time import monotonic
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.exchange.faults import BadGame, game_label, locate
from companion.exchange.near_misses import near_misses
from companion.exchange.reading import decode_record, raw_records
from companion.exchange.records import (
    FINGERPRINT_LENGTH,
    FORMAT,
    SIGNATURE_LENGTH,
    agrees,
    content,
    from_record,
    to_record,
)
from companion.exchange.versions import Comparison, StoredGames, as_text, compare, put_in_place
from companion.i18n import ngettext

PROGRESS_SECONDS = 0.5
WARNINGS_KEPT = 10

IfDifferent = Literal["leave", "offer", "replace"]
"""An offered version is set aside, for the household to choose."""


def write_backup(games: Iterable[Game]) -> Iterator[bytes]:
    """One game a line. It is all ASCII, which Windows PowerShell's `>` cannot garble."""
    yield b'{"format":%d,"games":[' % FORMAT
    for index, game in enumerate(games):
        line = json.dumps(to_record(game), separators=(",", ":"))
        yield (b",\n" if index else b"\n") + line.encode()
    yield b"\n]}\n"


class Difference(NamedTuple):
    """A game of the file whose id is stored with other content."""

    id: str
    label: str
    comparison: Comparison


class Restore:
    """The import of one backup or record. Raises a `Refusal` if the text is neither."""

    def __init__(self, text: bytes, secret: str, if_different: IfDifferent = "leave") -> None:
        self._records = raw_records(text)
        self._secret = secret
        self._if_different = if_different
        self._now = datetime.now(UTC)
        self._without_fingerprint: dict[bytes, list[str]] | None = None
        self.size, self.total = len(text), len(self._records)
        self.added = self.brought_back = self.skipped = 0
        self.differing: list[Difference] = []
        self.warnings: list[str] = []

    def run(self, stored_games: StoredGames) -> Iterator[int]:
        """Now and then yields the number of games done. After a `BadGame`, keep nothing."""
        reported = monotonic()
        for number, raw in enumerate(self._records, start=1):
            data = None
            try:
                data = decode_record(raw)
                game = from_record(data, self._secret, self._now)
            except Refusal as cause:
                not_our_file = self.total == 1 and cause.code == "not_a_record"
                raise BadGame(cause, data, None if not_our_file else number) from None
            for index, warning in near_misses(data, game):
                self.warnings.append(locate(warning, game_label(number, game.players), index))
                del self.warnings[WARNINGS_KEPT:]
            if game.id != data.get("id"):
                game = replace(game, id=self._earlier_import(stored_games, data, game) or game.id)
            self._store(stored_games, number, data, game)
            if monotonic() - reported >= PROGRESS_SECONDS:
                yield number
                reported = monotonic()
        self._records = ()  # they keep the whole file in memory

    def report_like(self, earlier: "Restore") -> None:
        """For the same file sent twice: its games count as added, not as already there."""
        self.added, self.brought_back = earlier.added, earlier.brought_back
        self.skipped = earlier.skipped

    def summary(self) -> list[str]:
        sentences = [ngettext("{n} game added.", "{n} games added.", self.added)]
        if self._if_different == "replace" and (count := len(self.differing)):
            sentences.append(ngettext("{n} game replaced.", "{n} games replaced.", count))
        if count := self.brought_back:
            sentences.append(
                ngettext("{n} deleted game brought back.", "{n} deleted games brought back.", count)
            )
        if count := self.skipped:
            sentences.append(
                ngettext("{n} game was already there.", "{n} games were already there.", count)
            )
        return sentences

    def _store(
        self, stored_games: StoredGames, number: int, data: dict[str, Any], game: Game
    ) -> None:
        if not stored_games.has(game.id):
            stored_games.add(game)
            self.added += 1
            return
        stored = stored_games.find(game.id)
        was_deleted = stored is not None and stored_games.bring_back(game.id)
        self.brought_back += was_deleted
        if stored and agrees(data, game, stored):
            self.skipped += not was_deleted
            return
        label = game_label(number, game.players)
        self.differing.append(Difference(game.id, label, compare(game, stored)))
        if self._if_different == "replace":
            put_in_place(stored_games, game, self._now)
        elif self._if_different == "offer":
            stored_games.set_aside(as_text(game), self._now, offered=True)

    def _earlier_import(
        self, stored_games: StoredGames, data: dict[str, Any], game: Game
    ) -> str | None:
        """The id that this record was given before, in this data folder or in an earlier one."""
        fingerprint, signature = game.id[:FINGERPRINT_LENGTH], game.id[FINGERPRINT_LENGTH:]
        if found := stored_games.ids(f"{fingerprint}*") or stored_games.ids(signature):
            return found[0]
        if self._without_fingerprint is None:  # the first release derived only the signature
            self._without_fingerprint = {}
            for old in map(stored_games.find, stored_games.ids("[0-9a-f]" * SIGNATURE_LENGTH)):
                if old:
                    key = msgspec.json.encode(content(old))
                    self._without_fingerprint.setdefault(key, []).append(old.id)
        alike = self._without_fingerprint.get(msgspec.json.encode(content(game)), [])
        for old in map(stored_games.find, alike):
            if old and agrees(data, game, old):
                alike.remove(old.id)
                return old.id
        return None
