"""Storage that is damaged, or that the browser has emptied."""

import json
import shutil

import pytest

from companion.store import migrations
from tests.browser.pocket import stored
from tests.phones import SCRIPT, words
from tests.store.damage import misspell, query, zero_page


@pytest.fixture
def damaged(worker):
    """The path of a game that cannot be read. Cleo's game is sound."""
    game = worker.play("Anna", "Ben")
    worker.play("Cleo", "Dev")
    assert f"/games/{misspell(worker.database)}" == game
    worker.restart()
    return game


def first_players(worker):
    return [game["players"][0] for game in json.loads(worker.back_up())["games"]]


def test_a_damaged_game_can_be_deleted(worker, damaged):
    assert "Delete the damaged game" in worker.words(damaged)
    assert worker.post(f"{damaged}/delete").status_code == 303
    assert len(worker.in_no_backup()) == 1
    assert first_players(worker) == ["Cleo"]


def test_mending_keeps_the_readable_games_and_names_the_others(worker, damaged):
    assert "Mend" not in worker.words("/")
    assert "Mend the storage" in worker.words(damaged)
    worker.restart()
    assert "Mend the storage" in worker.words("/")
    assert worker.get("/mend/damaged.sqlite3").data == worker.database.read_bytes()

    report = words(worker.post("/mend"))
    assert "1 game was kept. 1 game could not be read." in report
    assert "Anna, Ben" in report
    assert "Mend" not in worker.words("/")
    assert len(worker.in_no_backup()) == 1
    worker.play("Eli", "Fay")
    worker.restart()
    assert len(worker.in_no_backup()) == 2
    assert first_players(worker) == ["Cleo", "Eli"]


def test_mending_twice_changes_nothing(worker, damaged):
    worker.post("/mend")
    assert "Nothing is damaged" in words(worker.post("/mend"))
    assert worker.get("/mend").location == "/"
    assert first_players(worker) == ["Cleo"]


def test_a_backup_without_a_damaged_game_does_not_count_for_it(worker, damaged):
    assert worker.get("/backups/backup.json").status_code == 409
    assert "Mend the storage" in worker.words("/backups/backup.json")
    assert "Mend the storage" in worker.words("/")
    backup_id = worker.get("/backups/backup.json?readable=1").headers["X-Backup-Id"]
    worker.post("/backups/saved", backup=backup_id)
    assert worker.in_no_backup() == {damaged}


def test_a_database_that_does_not_open_is_left_alone_until_it_is_mended(worker):
    game = worker.play("Anna", "Ben")
    garbled = worker.database.read_bytes().replace(b"CREATE TABLE seats", b"CREATE TABEL seats")
    assert worker.restart(garbled) is None
    assert not worker.bridge.fails_on_a_sound_file()
    for path in "/", game, "/backups":
        assert "Mend it now" in worker.words(path)
    assert worker.get(f"{game}/live", headers=SCRIPT).status_code == 409
    assert worker.get("/backups/backup.json").status_code == 503
    assert worker.post("/games", game="luminos", count=2).status_code == 503
    assert worker.database.read_bytes() == garbled

    assert "1 game was kept" in words(worker.post("/mend"))
    assert worker.in_no_backup() == {game}
    assert first_players(worker) == ["Anna"]


def test_the_first_releases_database_is_mended_if_damage_stops_its_migration(worker):
    frozen = stored.frozen()
    worker.bridge.close()
    worker.database.write_bytes(frozen["file"])
    ((page,),) = query(worker.database, "SELECT rootpage FROM sqlite_master WHERE name = 'seats'")
    zero_page(worker.database, page - 1)
    assert worker.restart(notes=frozen["notes"]) is None
    assert not worker.bridge.fails_on_a_sound_file()
    assert "Jetzt reparieren" in worker.words("/")
    assert "3 Partien sind erhalten" in words(worker.post("/mend"))
    assert json.loads(worker.back_up()) == json.loads((stored.FROZEN / "backup.json").read_bytes())


def test_after_a_total_loss_a_backup_can_be_restored(worker):
    worker.play("Anna", "Ben")
    data = worker.back_up()
    worker.restart(b"noise" * 5000)
    report = words(worker.post("/mend"))
    assert "0 games were kept. There may have been more games" in report
    assert "Restore a backup" in report
    assert "1 game added" in worker.restore(data)


def test_a_wrong_migration_is_not_taken_for_damage(worker, monkeypatch, tmp_path_factory):
    worker.play()
    folder = tmp_path_factory.mktemp("migrations")
    shutil.copytree(migrations.FOLDER, folder, dirs_exist_ok=True)
    (folder / "999_wrong.sql").write_text("CREATE UNIQUE INDEX wrong ON seats (game);", "utf-8")
    monkeypatch.setattr(migrations, "FOLDER", folder)
    worker.restart()
    assert worker.bridge.fails_on_a_sound_file()


def test_a_newer_database_is_refused(worker):
    query(worker.database, "PRAGMA user_version = 999")
    assert worker.restart() == "newer"


def test_emptied_storage_is_named_and_a_restore_is_offered(worker):
    game = worker.play()
    assert "Restore a backup" not in worker.words("/")
    worker.restart(b"", notes="")
    assert "Restore a backup" in worker.words("/")
    assert "No games are stored here. The browser has emptied its storage" in worker.words(game)
    assert "emptied" in worker.get(f"{game}/live", headers=SCRIPT).json["message"]
    worker.start()
    assert "the browser has emptied its storage since. Restore a backup" in worker.words(game)
    assert "Check the link" in worker.words("/no-such-page")
