"""The files in frozen/ were written by the format in their name. Never regenerate them."""

import json
import re
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from companion.exchange.records import to_result
from companion.exchange.versions import from_text
from companion.store import Store, StoreError, migrations
from companion.store.recovery.repair import repair
from companion.store.recovery.salvage import accounted_for
from tests.exchange.samples import EVENING
from tests.store.shelving import export, restore

FROZEN = Path(__file__).parent / "frozen"
BACKUP = (FROZEN / "format-1.json").read_bytes().replace(b"\r\n", b"\n")


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def thaw(folder, number):
    path = folder / "companion.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FROZEN / f"format-{number}.sql").read_text(encoding="utf-8"))
    return path


@pytest.fixture
def old_file(tmp_path):
    return thaw(tmp_path, 1)


@pytest.fixture
def next_script(tmp_path, monkeypatch):
    scripts = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
    monkeypatch.setattr(migrations, "FOLDER", scripts)
    return scripts / "999_next.sql"


def check_results(store):
    luminos, runes = (store.statistics.figures(kind, 0, 9) for kind in ("luminos", "runes"))
    assert [(row.name, row.wins, row.highest, row.lost) for row in luminos] == [
        ("Jürgen", 1, 24, 2),
        ("Anna", 0, 6, 4),
    ]
    assert [(row.name, row.wins, row.mean) for row in runes] == [("Zoë 🎲", 1, 0), ("Anna", 0, 34)]
    assert json.loads(export(store)) == json.loads(BACKUP)


def test_a_format_1_database_still_opens(old_file):
    with Store(old_file.parent) as store:
        check_results(store)
        assert store.games.load("frozen-luminos-game").rematch == "frozen-luminos-rematch"
        assert [game.id for game in store.history.deleted(9)] == ["frozen-deleted-game"]


def test_a_format_1_backup_still_imports(tmp_path):
    with Store(tmp_path) as store:
        assert restore(store, BACKUP).added == 3
        check_results(store)


def test_a_format_2_database_still_opens(tmp_path):
    thaw(tmp_path, 2)
    with Store(tmp_path) as store:
        assert json.loads(export(store)) == json.loads((FROZEN / "format-2.json").read_bytes())
        luminos = store.games.load("frozen-luminos-game")
        vic, uta = to_result(luminos.game)["players"]
        assert (vic["star"], vic["total"], uta["sun"], uta["moon"]) == ([5, 1], 20, [2], [])
        assert luminos.rematch == "frozen-luminos-rematch"

        runes = store.games.load("frozen-runes-game").game
        assert runes.entries[0].id == "played-first"
        assert [player["tray"] for player in to_result(runes)["players"]] == [31, 40]
        assert [step.line.id for step in runes.held] == ["in-doubt"]

        offered, replaced = (from_text(batch.first[0].record) for batch in store.archive.batches(1))
        assert (offered.players, len(replaced.entries)) == (("Anne", "Zoë 🎲"), 1)
        assert [game.players for game in store.history.deleted(9)] == [["Anna", "Ben"]]
        store.players.undo("uta", store.players.renamings("uta")[0].number)
        assert store.games.load("frozen-luminos-game").game.players == ("Vic", "Ute")


def test_a_format_3_database_still_opens(tmp_path):
    thaw(tmp_path, 3)
    with Store(tmp_path) as store:
        assert json.loads(export(store)) == json.loads((FROZEN / "format-3.json").read_bytes())
        assert len(store.history.games(None, "o'neil", 0, 9)) == 2
        with store.database.read() as connection:
            is_known = accounted_for(connection)
        assert (is_known("frozen-erased-game"), is_known("frozen-lost-game")) == (True, False)


def test_each_format_has_a_frozen_sample():
    assert len([*FROZEN.glob("format-?.sql")]) == migrations.newest_format()


@pytest.mark.parametrize("number", [2, 3])
def test_the_sample_uses_all_that_is_new(tmp_path, number):
    path = thaw(tmp_path, number)
    columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    unused = [
        column
        for table, column in query(path, columns)
        if not query(path, f"SELECT 1 FROM {table} WHERE {column} != 0")
    ]
    assert unused == ["dropped", "formations"]  # one is format 1's, and the other a count of 0


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_migrations_give_an_old_file_the_schema_of_a_new_one(tmp_path, number):
    schemas = []
    for folder in (thaw(tmp_path, number).parent, tmp_path / "new"):
        with Store(folder) as store:
            schemas.append(
                query(store.database.path, "SELECT sql FROM sqlite_master ORDER BY name")
            )
    assert schemas[0] == schemas[1]


def test_the_database_is_copied_aside_before_a_migration(old_file, next_script):
    next_script.write_text("UPDATE games SET kind = 'changed';", encoding="utf-8")
    with Store(old_file.parent):
        aside = old_file.with_name("companion.format-1.sqlite3")
    assert query(old_file, "SELECT DISTINCT kind FROM games") == [("changed",)]
    assert query(aside, "SELECT DISTINCT kind FROM games ORDER BY 1") == [("luminos",), ("runes",)]
    assert query(aside, "PRAGMA user_version") == [(1,)]


def test_a_migration_that_fails_changes_nothing(old_file, next_script):
    next_script.write_text("DELETE FROM lines; DROP TABLE missing;", encoding="utf-8")
    with pytest.raises(StoreError, match="damaged"):
        Store(old_file.parent)
    next_script.unlink()
    with Store(old_file.parent) as store:
        check_results(store)


def test_a_newer_database_is_left_alone(old_file):
    query(old_file, "PRAGMA user_version = 999")
    before = old_file.read_bytes()
    with pytest.raises(StoreError, match="newer"):
        Store(old_file.parent)
    assert old_file.read_bytes() == before


@pytest.mark.parametrize("number", [None, 1, 2], ids=["new", "format 1", "format 2"])
def test_several_can_open_a_folder_at_once(tmp_path, number):
    if number:
        thaw(tmp_path, number)
    together = threading.Barrier(4)

    def open_it(_turn):
        together.wait()
        with Store(tmp_path) as store:
            return store.keys.secret, store.keys.household(), export(store)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(open_it, range(4)))) == 1
    if number:
        aside = tmp_path / f"companion.format-{number}.sqlite3"
        assert query(aside, "PRAGMA user_version") == [(number,)]


@pytest.mark.parametrize("number", [1, 2])
def test_one_game_with_a_bad_byte_stops_no_migration_and_is_found_by_a_repair(tmp_path, number):
    path = thaw(tmp_path, number)
    path.write_bytes(path.read_bytes().replace(b'"type":"stone"', b'"type":"st\xffne"'))
    spare = shutil.copytree(tmp_path, tmp_path / "spare")
    with Store(tmp_path) as store:
        assert store.games.load("frozen-luminos-game")
    assert "frozen-runes-game" in [game.id for game in repair(spare, EVENING).lost]


def test_the_migrations_import_nothing_from_the_live_app():
    sources = "".join(path.read_text("utf-8") for path in migrations.FOLDER.glob("*.py"))
    assert set(re.findall(r"(?:from|import) (companion\S*)", sources)) == {migrations.__name__}
