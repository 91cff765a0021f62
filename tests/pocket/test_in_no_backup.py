"""Which games are in no backup, and when the pages ask for one."""

import json
import re
from datetime import datetime, timedelta, timezone

import pytest

from companion.exchange import backups
from companion.pocket.host import REMIND_AT_GAMES
from tests.browser.pocket import stored
from tests.phones import words


@pytest.fixture
def games(worker):
    """Three finished games, all in a backup."""
    played = [worker.play(*names) for names in (["Anna", "Ben"], ["Anna", "Cleo"], ["Dev", "Eli"])]
    assert worker.in_no_backup() == set(played)
    worker.back_up()
    assert worker.in_no_backup() == set()
    return played


def test_renaming_a_player_changes_each_of_their_games(worker, games):
    assert worker.post("/stats/rename?player=anna", name="Anne").status_code == 303
    assert worker.in_no_backup() == set(games[:2])


def test_a_rematch_is_only_the_new_game(worker, games):
    rematch = worker.post(f"{games[0]}/rematch").location
    assert worker.in_no_backup() == {rematch.partition("?")[0]}


def test_a_new_date_or_name_is_a_change_and_a_refused_entry_is_none(worker, games):
    worker.post(f"{games[0]}/date", day="2024-05-04")
    worker.post(f"{games[1]}/players", **{"players-0": "Zoe"})
    assert worker.post(f"{games[2]}/events", id="too-late-now", type="score").status_code == 422
    assert worker.in_no_backup() == set(games[:2])


def test_deleting_and_bringing_back_changes_nothing(worker, games):
    unsaved = worker.start()
    for game in games[0], unsaved:
        worker.post(f"{game}/delete")
    assert (worker.in_no_backup(), worker.notes["last_played"]) == (set(), {})
    worker.back_up()  # it has neither
    worker.restart()
    for game in games[0], unsaved:
        worker.post(f"{game}/undelete")
    assert worker.in_no_backup() == {unsaved}


def test_an_erased_game_leaves_nothing_in_the_notes(worker):
    game = worker.start()
    worker.make_backup()
    worker.post(f"{game}/delete")
    assert worker.post(f"{game}/erase").status_code == 303
    assert game.rpartition("/")[2] not in worker.bridge.notes()


@pytest.mark.parametrize("progress_seconds", [0, 60], ids=["long", "quick"])
def test_restored_games_are_in_a_backup(worker, games, monkeypatch, progress_seconds):
    monkeypatch.setattr(backups, "PROGRESS_SECONDS", progress_seconds)
    worker.start()
    data = worker.back_up()
    worker.restart(b"", notes="")
    own = worker.start()
    assert "4 games added" in worker.restore(data)
    assert worker.in_no_backup() == {own}
    assert [f"/games/{game_id}" for game_id in worker.notes["last_played"]] == [own]


def test_a_backup_counts_once_it_is_handed_over_and_only_for_what_it_has(worker):
    kept, changed = worker.start(), worker.start()
    backup_id, _data = worker.make_backup()
    assert worker.in_no_backup() == {kept, changed}
    worker.enter(changed, "score", player=0, symbols="sun", value=1)
    later = worker.start()
    worker.restart()  # as while the share sheet is open
    assert words(worker.post("/backups/saved", backup="another")) == "3 games are in no backup yet."
    assert words(worker.post("/backups/saved", backup=backup_id)) == "2 games are in no backup yet."
    assert worker.in_no_backup() == {changed, later}


def test_a_backup_is_named_by_the_local_date_and_time(worker, monkeypatch):
    moment = datetime(2026, 3, 1, 0, 5).astimezone()
    monkeypatch.setattr(
        "companion.web.history.backups.now",
        lambda: moment.astimezone(timezone(timedelta(hours=-11))),
    )
    disposition = worker.get("/backups/backup.json").headers["Content-Disposition"]
    assert disposition == "attachment; filename=score-companion-2026-03-01-0005.json"


@pytest.mark.parametrize("notes", ["", "{garbled", '{"cookies": 3}'])
def test_without_readable_notes_every_game_is_in_no_backup(worker, games, notes):
    assert worker.restart(notes=notes) is None
    assert worker.in_no_backup() == set(games)


def test_the_first_releases_notes_keep_their_meaning(worker):
    frozen = stored.frozen()
    assert worker.restart(**frozen) is None
    old = json.loads(frozen["notes"])
    assert {name: worker.notes[name] for name in old} == old
    expected = json.loads((stored.FROZEN / "backup.json").read_bytes())
    assert json.loads(worker.back_up()) == expected
    assert worker.notes["not_backed_up"] == []


def test_without_persistent_storage_each_result_and_the_home_page_ask(worker):
    game = worker.start()
    assert "Save a backup" not in worker.words(game)
    worker.enter(game, "finish", early="true")
    assert "Save a backup Install the app 1 game is in no backup yet." in worker.words(game)
    assert "Save a backup 1 game is in no backup yet." in worker.words("/")
    worker.back_up()
    assert "Save a backup Install the app" in worker.words(game)
    assert "Save a backup" not in worker.words("/")


def test_with_persistent_storage_only_many_games_bring_a_reminder(worker):
    worker.persistent = True
    assert "Save a backup" not in worker.words(worker.play())
    for _ in range(REMIND_AT_GAMES - 1):
        assert "Save a backup" not in worker.words("/")
        worker.start()
    assert f"{REMIND_AT_GAMES} games are in no backup" in worker.words("/")


def test_the_steps_of_installing_take_the_games_along(worker):
    assert "backup" not in worker.words("/install")
    worker.play()
    assert re.search(
        "Save a backup.*Add to Home Screen.*Restore a backup", worker.words("/install")
    )
