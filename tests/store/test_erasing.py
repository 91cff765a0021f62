"""After "Erase for good", no file in the data folder has a byte of the game."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from companion.exchange.versions import put_in_place
from companion.store import Store, StoreError
from companion.store.recovery.copies import copies_in, make_copy
from companion.store.recovery.repair import repair
from tests.exchange.samples import EVENING, luminos_game, runes_game
from tests.store.damage import DAY, fill, games, misspell, query, zero_a_page_of_lines, zero_page
from tests.store.shelving import add, export
from tests.store.test_migrations import thaw

SECRET = runes_game({"Zelda": 4, "Quirin": 0}, day=-400)
TRACES = [SECRET.id, "Zelda", "zelda", "Quirin", "Xaver", "2024-01-26T"]


@pytest.fixture(autouse=True)
def _as_on_macos(monkeypatch):
    """Debian's SQLite overwrites what is deleted. Most others leave it in the free space."""

    def connect(*arguments, real=sqlite3.connect, **options):
        connection = real(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)


def traces(folder, words=TRACES):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {(p.name, word) for p in files for word in words if word.encode() in p.read_bytes()}


def erase(store, game_id=SECRET.id):
    store.history.delete(game_id)
    store.history.erase(game_id)


def with_secret(folder):
    with Store(folder) as store:
        add(store, *games()[:10], SECRET, *games()[10:])
        make_copy(store.database, DAY)
    return store.database.path


def count(path):
    return query(path, "SELECT count(*) FROM games")[0][0]


@pytest.mark.parametrize("journal_mode", ["WAL", "MEMORY"])
def test_nothing_is_left_of_the_game_its_old_names_or_its_other_versions(tmp_path, journal_mode):
    with Store(tmp_path, journal_mode) as store:
        add(store, *games())
        others = export(store)
        add(store, SECRET)
        store.players.rename("quirin", "Xaver")
        with store.archive.importing() as stored_games:
            put_in_place(stored_games, replace(SECRET, players=("Zelda", "Xaver")), EVENING)
        for day in range(2 if journal_mode == "WAL" else 0):
            store.games.rename(SECRET.id, {0: "Zelda"})
            make_copy(store.database, DAY + timedelta(day))
        assert {word for _file, word in traces(tmp_path)} == set(TRACES)
        erase(store)
        assert (traces(tmp_path), export(store)) == (set(), others)
        assert store.games.load(SECRET.id) is None


def test_repair_neither_misses_the_game_nor_brings_it_back(tmp_path):
    database = with_secret(tmp_path)
    with Store(tmp_path) as store:
        erase(store)
        make_copy(store.database, DAY)
    assert repair(tmp_path, EVENING) is None
    database.unlink()
    assert repair(tmp_path, EVENING).lost == []
    assert (count(database), traces(tmp_path)) == (20, set())


def test_nor_does_it_from_a_copy_that_somebody_puts_back(tmp_path):
    folder = tmp_path / "data"
    database = with_secret(folder)
    shutil.copytree(folder / "copies", tmp_path / "elsewhere")
    with Store(folder) as store:
        erase(store)
    shutil.copytree(tmp_path / "elsewhere", folder / "copies", dirs_exist_ok=True)
    assert repair(folder, EVENING) is None
    misspell(database)
    assert (repair(folder, EVENING).lost, count(database)) == ([], 20)


@pytest.mark.parametrize("number", [1, 2])
def test_the_copy_from_before_a_migration_loses_it_and_keeps_its_format(tmp_path, number):
    before = count(thaw(tmp_path, number))
    with Store(tmp_path) as store:
        erase(store, "frozen-runes-game")
    aside = tmp_path / f"companion.format-{number}.sqlite3"
    assert traces(tmp_path, ["frozen-runes-game"]) == set()
    assert (query(aside, "PRAGMA user_version"), count(aside)) == ([(number,)], before - 1)


def spoil_the_id(path):
    path.write_bytes(path.read_bytes().replace(b"-400runes", b"-4X0runes"))


@pytest.mark.parametrize("fault", [misspell, zero_a_page_of_lines, spoil_the_id])
def test_a_damaged_file_keeps_the_other_games_that_can_be_read(tmp_path, fault):
    fault(with_secret(tmp_path))
    kept = repair(tmp_path, EVENING).kept_as
    with Store(tmp_path) as store:
        erase(store)
    assert (traces(tmp_path), count(kept) >= 17) == (set(), True)


def test_a_file_that_cannot_be_opened_goes_only_if_it_holds_the_game(tmp_path):
    zero_page(fill(tmp_path, copied=True), 0)
    older = repair(tmp_path, EVENING).kept_as
    content = older.read_bytes()
    with Store(tmp_path) as store:
        add(store, SECRET)
        make_copy(store.database, DAY)
    shutil.copy(store.database.path, tmp_path / "copies/copy.part")
    zero_page(store.database.path, 0)
    repair(tmp_path, EVENING)
    with Store(tmp_path) as store:
        erase(store)
    assert (traces(tmp_path), older.read_bytes()) == (set(), content)


def test_a_damaged_database_must_be_repaired_first(tmp_path):
    zero_a_page_of_lines(with_secret(tmp_path))
    with Store(tmp_path) as store, pytest.raises(StoreError, match="damaged"):
        erase(store)
    assert count(copies_in(tmp_path)[0]) == 21


def test_the_game_stays_on_offer_until_every_copy_is_rid_of_it(tmp_path, monkeypatch):
    with_secret(tmp_path)
    with Store(tmp_path) as store:
        with monkeypatch.context() as patch:
            full = Mock(side_effect=StoreError("full"))
            patch.setattr("companion.store.recovery.erasing._erase_from_whole", full)
            with pytest.raises(StoreError, match="full"):
                erase(store)
        assert store.history.find_deleted(SECRET.id)
        erase(store)
        assert traces(tmp_path) == set()


def test_an_erasing_that_a_reader_held_up_says_so_and_ends_at_the_next_start(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.store.database.WRITE_LOCK_TIMEOUT_SECONDS", 0)
    database = with_secret(tmp_path)
    with Store(tmp_path) as store, closing(sqlite3.connect(database)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM games")
        with pytest.raises(StoreError, match="busy"):
            erase(store)
        reader.rollback()
        assert traces(tmp_path)
        with Store(tmp_path):
            assert traces(tmp_path) == set()


def test_the_rematches_before_and_after_it_stay_linked(store):
    first, middle, last = (replace(luminos_game({"A": 5, "B": 3}), id=f"game-{n}") for n in "123")
    add(store, first)
    store.games.rematch(first.id, middle)
    store.games.rematch(middle.id, last)
    make_copy(store.database, DAY)
    erase(store, middle.id)
    assert store.games.load(first.id).rematch == last.id
    make_copy(store.database, DAY)
    assert traces(store.database.path.parent, [middle.id]) == set()


def test_a_backup_can_bring_it_back_as_a_game_like_any_other(tmp_path):
    with Store(tmp_path) as store:
        add(store, SECRET)
        store.games.load(SECRET.id)
        erase(store)
        add(store, games()[0], SECRET)
        assert store.games.load(SECRET.id).number == 2
        make_copy(store.database, DAY)
    query(store.database.path, "DELETE FROM games WHERE number = 2")
    repair(tmp_path, EVENING)
    assert count(store.database.path) == 2
