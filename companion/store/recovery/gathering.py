"""Filling a new database, for a repair, with the best version of each game that any file has."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from companion.store.errors import UNREADABLE, StoreError, as_store_errors
from companion.store.recovery.merging import GameRows, digests, merged, read_rows, write_rows
from companion.store.recovery.salvage import (
    GameLabel,
    Readable,
    erased_hashes,
    game_ids,
    insert_rows,
    other_tables,
    rows_until_damage,
)
from companion.store.tables.columns import id_hash, sortable_time
from companion.store.tables.rows import last_played, read_game, update_game
from companion.store.tables.summary import summarise


class Taken(NamedTuple):
    """A game in the new database."""

    number: int
    source: Path
    label: GameLabel
    lacks_entries: bool


class Gathering:
    """One transaction on `target`. `old` is the damaged database, if it could be opened."""

    def __init__(self, target: Connection, sources: dict[Path, Readable], old: Readable | None):
        self._target, self._sources, self._old = target, sources, old
        self._erased = erased_hashes(old.connection) if old else set()
        self._highest = max((n for each in sources.values() for n in each.numbers()), default=0)
        self._unplayable: list[GameLabel] = []
        self._numbers: set[int] = set()
        self.taken: dict[str, Taken] = {}
        target.execute("PRAGMA foreign_keys = OFF")  # a rematch may come later, or be lost
        target.execute("BEGIN")

    def take_games(self, path: Path) -> None:
        """A file that was taken earlier is trusted more."""
        source = self._sources[path]
        ids = game_ids(source.connection)
        # Copies have most games in common. The old database is read whole, to count its games.
        known = set() if source is self._old else set(digests(self._target).values())
        for number, digest in digests(source.connection).items():
            if digest not in known:
                self._take(path, number, ids)

    def finish(self) -> None:
        for table in set(other_tables(self._target)) - {"seats"}:  # that summary is made anew
            self._take_table(table)
        self._target.execute(
            "UPDATE games SET rematch = NULL, version = version + 1"
            " WHERE rematch NOT IN (SELECT id FROM games)"
        )
        for game_id, taken in self.taken.items():
            if taken.lacks_entries and (saved := read_game(self._target, game_id)):
                update_game(self._target, saved, saved.game)  # without its end, it is not over
        self._target.commit()

    def lost(self) -> list[GameLabel]:
        """A game whose id is unreadable too is known only by its number."""
        unreadable = (game for source in self._sources.values() for game in source.damaged)
        games = {game.id or game.number: game for game in [*unreadable, *self._unplayable]}
        return [
            game
            for game in games.values()
            if not (game.id in self.taken or id_hash(game.id) in self._erased)
            and (game.id or game.number not in self._numbers)
        ]

    def _take(self, path: Path, number: int, ids: set[str]) -> None:
        source = self._sources[path]
        found = read_rows(source.connection, number)
        game_id = self._true_id(number, found, ids)
        if id_hash(game_id) in self._erased:
            return
        rows = GameRows(found.head | {"id": game_id}, found.lines)
        before = self.taken.get(game_id)
        if before:
            trusted = read_rows(self._target, before.number)
            rows = merged(trusted, rows)
            if rows == trusted:
                if source is self._old and rows == found:
                    self.taken[game_id] = before._replace(source=path)
                return
        new_number = before.number if before else self._free_number(number)
        label = source.describe(number)._replace(id=game_id)
        lacks_entries = self._store(new_number, rows)
        if lacks_entries is None:
            self._unplayable.append(label)
        else:
            self._numbers.add(new_number)
            origin = before.source if before and rows != found else path
            self.taken[game_id] = Taken(new_number, origin, label, lacks_entries)

    def _true_id(self, number: int, found: GameRows, ids: set[str]) -> str:
        """With a bad byte in its id, a game would come back twice."""
        game_id = str(found.head["id"])
        sql = "SELECT id FROM games WHERE number = ? AND started_at = ?"
        for (known,) in self._target.execute(sql, (number, found.head["started_at"])):
            if game_id not in self.taken and known not in ids:
                return str(known)
        return game_id

    def _free_number(self, wish: int) -> int:
        """Games that were started in an emptied database have the numbers of older ones."""
        if wish not in self._numbers:
            return wish
        self._highest += 1
        return self._highest

    def _store(self, number: int, rows: GameRows) -> bool | None:
        """Says whether entries are missing. None if it does not replay; then nothing changes."""
        self._target.execute("SAVEPOINT game")
        try:
            with suppress(*UNREADABLE), as_store_errors():
                write_rows(self._target, number, rows)
                if saved := read_game(self._target, rows.head["id"]):
                    summarise(self._target, saved)
                    self._target.execute("RELEASE game")
                    positions = [line["position"] for line in rows.lines]
                    ends_early = str(rows.head["played_at"]) > sortable_time(
                        last_played(saved.game)
                    )
                    return ends_early or positions != [*range(len(positions))]
        except StoreError as error:
            if error.code != "damaged":
                raise
        self._target.execute("ROLLBACK TO game")
        self._target.execute("RELEASE game")
        return None

    def _take_table(self, table: str) -> None:
        """From the first source that has rows in it, or has not lost them."""
        for source in self._sources.values():
            rows = list(rows_until_damage(source.connection, f"SELECT * FROM {table}"))
            insert_rows(self._target, table, rows)
            if rows or (source.whole and source.numbers()):
                return
