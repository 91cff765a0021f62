"""From each fault back to the games, by doing what the messages say."""

import os
import re
import shutil
import time
from pathlib import Path

import pytest

from companion.cli import main
from companion.exchange.backups import write_backup
from companion.store import Store
from companion.store.keys import Keys
from tests.cli.data_folder import ALL, FOLDER, exported, files, follow, records_in
from tests.exchange.samples import runes_game
from tests.hosting.visitor import visit
from tests.servers import Server
from tests.store.damage import PAGE, fill, games, misspell, query, zero_a_page_of_lines, zero_page
from tests.store.shelving import add
from tests.store.test_migrations import FROZEN, thaw

pytestmark = pytest.mark.usefixtures("default_folder")


FAULTS = {
    "misspelt": misspell,
    "zeroed page": zero_a_page_of_lines,
    "zeroed header": lambda path: zero_page(path, 0),
    "garbled schema": lambda path: path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE lines", b"CREATE \xb3ABLE lines")
    ),
    "cut short": lambda path: os.truncate(path, path.stat().st_size - 5 * PAGE),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": Path.unlink,
}


SCHEMA_FAULTS = {
    "column": lambda data: data.replace(b"rematch    TEXT", b"rematci    TEXT"),
    "reference": lambda data: data.replace(b"games (id)", b"gamez (id)"),
    "index": lambda data: data.replace(b"seats_by_score", b"seats_by_scorf"),
    "syntax": lambda data: data.replace(b"WHERE ended_at", b"WHERD ended_at"),
    "no version": lambda data: data[:60] + bytes(4) + data[64:],
    "other version": lambda data: data[:63] + bytes([data[63] ^ 3]) + data[64:],
}


@pytest.fixture
def start(monkeypatch):
    """The words that start a server, which stops at once."""
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda server: server.close())
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("waitress.task.ThreadedTaskDispatcher.set_thread_count", lambda *_: None)
    return ["--host", "127.0.0.1", "--port", "0"]


def released_folder(number=1):
    """It has no copies. Gives the database and its records."""
    FOLDER.mkdir()
    Keys(FOLDER)
    return thaw(FOLDER, number), records_in(FROZEN / f"format-{number}.json")


@pytest.mark.parametrize("fault", FAULTS)
def test_the_start_names_the_repair_and_that_brings_every_game_back(capsys, start, fault):
    database = fill(FOLDER)
    assert (main(start), capsys.readouterr().err) == (0, "")
    copies = files(FOLDER / "copies")
    FAULTS[fault](database)
    main(start)
    old = database.read_bytes()
    assert follow(capsys.readouterr().err) == 0
    (kept,) = re.findall(r"kept as (.*)\.\n", capsys.readouterr().out)
    assert Path(kept).read_bytes() == old
    assert files(FOLDER / "copies") == copies
    assert exported() == ALL
    assert (main(start), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("fault", SCHEMA_FAULTS)
def test_a_bad_byte_in_the_schema_is_damage_and_costs_no_game(capsys, start, fault, number):
    database, records = released_folder(number)
    database.write_bytes(SCHEMA_FAULTS[fault](database.read_bytes()))
    assert exported(status=1) == records
    assert (main(start), main(["import", "now.json"])) == (1, 1)
    said = capsys.readouterr().err
    assert said.count("is damaged") == 3
    assert (follow(said), exported(), main(start)) == (0, records, 0)


@pytest.mark.parametrize("fault", ["zeroed header", "deleted"])
def test_the_copy_from_before_a_migration_is_the_last_resort(capsys, start, fault):
    database, records = released_folder()
    main(["new-key"])
    FAULTS[fault](database)
    main(start)
    assert (follow(capsys.readouterr().err), exported()) == (0, records)
    assert "from companion.format-1.sqlite3: 4 games." in capsys.readouterr().out


@pytest.mark.parametrize("command", ["serve", "repair"])
@pytest.mark.parametrize("fault", ["emptied", "deleted"])
def test_with_no_games_and_no_copies_the_way_on_is_a_backup(capsys, start, fault, command):
    database, records = released_folder()
    main(["export", "--out", "FILE"])
    FAULTS[fault](database)
    for words in start if command == "serve" else ["repair"], ["repair"]:
        assert main(words) == 0
        said = "".join(capsys.readouterr())
        assert ("put it back" in said, "is sound" in said) == (True, False)
    assert (follow(said), exported()) == (0, records)


def test_a_long_migration_shows_progress(capsys, monkeypatch):
    for module in "database", "tables.rebuild":
        monkeypatch.setattr(f"companion.store.{module}.PROGRESS_STEP", 2)
    released_folder()
    main(["new-key"])
    assert re.findall(r"Updating .*: (\d) of 4 games", capsys.readouterr().err) == ["0", "2", "4"]


def test_with_the_end_of_the_file_gone_the_loss_is_at_least_what_is_named(capsys):
    database = fill(FOLDER)
    os.truncate(database, database.stat().st_size - 9 * PAGE)
    assert main(["repair"]) == 0
    (named,) = re.findall(r"Not recovered: at least (\d+) games", capsys.readouterr().out)
    assert 0 < int(named) <= len(ALL) - len(exported())


def test_an_erased_game_is_no_reason_to_keep_the_earlier_export(capsys):
    fill(FOLDER, copied=True)
    main(export := ["export", "--out", "nightly"])
    with Store(FOLDER) as store:
        store.history.delete(games()[0].id)
        store.history.erase(games()[0].id)
    assert (main(export), capsys.readouterr().err, [*Path().glob("nightly.*")]) == (0, "", [])


def test_an_import_says_that_the_copies_have_more_games(capsys):
    fill(FOLDER, copied=True).unlink()
    Path("backup").write_bytes(b"".join(write_backup(games()[:5])))
    assert main(["import", "backup"]) == 0
    assert (follow(capsys.readouterr().err), exported()) == (0, ALL)
    assert (main(["import", "backup"]), capsys.readouterr().err) == (0, "")


def test_whichever_page_is_lost_a_repair_with_a_copy_loses_nothing():
    pages = fill(Path("sound"), copied=True).stat().st_size // PAGE
    for page in range(pages):
        shutil.copytree("sound", FOLDER)
        zero_page(FOLDER / "companion.sqlite3", page)
        assert main(["repair"]) == 0
        assert exported() == ALL, page
        shutil.rmtree(FOLDER)


@pytest.mark.parametrize("fault", [misspell, zero_a_page_of_lines])
def test_without_a_copy_the_lost_games_are_named_and_a_backup_adds_them(capsys, fault):
    database = fill(FOLDER)
    main(["export", "--out", "FILE"])
    fault(database)
    readable = exported(status=1)
    said = capsys.readouterr().err
    lost = ALL.keys() - readable.keys()
    assert 1 <= len(lost) <= 3
    assert set(re.findall(r"sample-game-\d+", said)) == lost
    assert readable.items() <= ALL.items()
    assert follow(said) == 0
    said = capsys.readouterr().out
    assert f"Recovered from the old one: {len(readable)} games." in said
    assert set(re.findall(r"sample-game-\d+", said.partition("Not recovered")[2])) == lost
    assert follow(said) == 0
    assert exported() == ALL


def test_games_played_after_the_loss_stay(capsys):
    fill(FOLDER, copied=True).unlink()
    with Store(FOLDER) as store:
        add(store, new := runes_game({"Anna": 4, "Ben": 0}))
    assert [*exported(status=1)] == [new.id]
    assert follow(capsys.readouterr().err) == 0
    assert exported().keys() == {new.id, *ALL}


def test_a_repair_keeps_the_logs_the_rematches_and_what_was_deleted():
    database = fill(FOLDER)
    first, second, third = (game.id for game in games()[-3:])
    query(database, "UPDATE games SET rematch = ? WHERE id = ?", second, first)
    with Store(FOLDER) as store:
        store.history.delete(third)
        before = [store.games.load(game_id) for game_id in (first, second, third)]
    query(database, "UPDATE games SET rematch = ? WHERE number = 9", misspell(database))
    assert main(["repair"]) == 0
    with Store(FOLDER) as store:
        assert [store.games.load(game_id) for game_id in (first, second, third)] == before
    assert query(database, "PRAGMA foreign_key_check") == []


def test_a_bad_byte_that_no_replay_needs_does_not_stop_a_repair():
    database = fill(FOLDER, copied=True)
    misspell(database)
    query(database, "UPDATE games SET played_at = CAST(x'32b3' AS TEXT) WHERE number = 20")
    assert (main(["repair"]), exported()) == (0, ALL)


def test_a_sound_database_and_a_mistyped_folder_are_left_alone(capsys):
    fill(FOLDER, copied=True)
    before = files()
    assert (main(["repair"]), main(["repair", "--data", "typo"])) == (0, 0)
    assert "is sound" in capsys.readouterr().out
    assert (files(), Path("typo").exists()) == (before, False)


def test_a_newer_database_is_not_repaired():
    query(fill(FOLDER, copied=True), "PRAGMA user_version = 99")
    before = files()
    assert (main(["repair"]), main(["export"]), files()) == (1, 1, before)


def test_a_repair_waits_for_the_app_to_stop(capfd):
    misspell(fill(FOLDER, copied=True))
    with Server(FOLDER):
        assert main(["repair"]) == 1
    said = capfd.readouterr().err
    assert "still using it" in said
    assert (follow(said), exported()) == (0, ALL)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be moved")
def test_nothing_confirmations_into_a_database_that_was_moved_aside():
    with Server(FOLDER) as server:
        phone = visit(server).sign_in(server.key)
        game = phone.start("runes")
        assert phone.enter(game, "stone", player=0, colour="grey", matches=2).status == 303
        (FOLDER / "companion.sqlite3").rename("aside")
        refused = phone.enter(game, "stone", player=1, colour="grey", matches=3)
        assert (refused.status, "companion repair" in refused.text) == (503, True)
        server.process.terminate()
        server.process.wait()
    assert query("aside", "SELECT count(*) FROM lines") == [(1,)]
    assert main(["repair"]) == 0
    assert [len(record["events"]) for record in exported().values()] == [1]


def test_a_game_that_has_ended_is_in_a_copy_before_any_stop():
    with Server(FOLDER) as server:
        phone = visit(server).sign_in(server.key)
        assert phone.enter(phone.start("runes"), "finish", early="true").status == 303
        assert any(any(FOLDER.glob("copies/*.sqlite3")) or time.sleep(0.1) for _ in range(300))
    for path in FOLDER.glob("companion.*"):
        path.unlink()
    assert main(["repair"]) == 0
    assert [record["events"][0]["type"] for record in exported().values()] == ["finish"]
