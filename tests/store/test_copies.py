import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from companion.store import Store, StoreError, migrations
from companion.store.recovery.copies import copies_in, make_copy
from tests.exchange.samples import runes_game
from tests.store.damage import DAY, drop_last_entry, fill, misspell, query, zero_a_page_of_lines
from tests.store.shelving import add
from tests.store.test_migrations import thaw


def days(folder):
    return [int(path.stem[-2:]) for path in copies_in(folder)]


def play(store, day):
    add(store, runes_game({"Anna": 4, "Ben": 0}, day))
    make_copy(store.database, DAY + timedelta(day))


def test_the_last_ten_days_of_play_are_kept(tmp_path):
    with Store(tmp_path) as store:
        make_copy(store.database, DAY)
        assert not (tmp_path / "copies").exists()
        for day in range(0, 24, 2):
            play(store, day)
            make_copy(store.database, DAY + timedelta(day + 1))  # nobody played
        assert days(tmp_path) == [23, 21, 19, 17, 15, 13, 11, 9, 7, 5]
        assert query(copies_in(tmp_path)[0], "SELECT count(*) FROM games") == [(12,)]
        play(store, 1)  # the clock has been set back
    assert days(tmp_path) == [23, 21, 19, 17, 15, 13, 11, 9, 7, 2]
    assert len([*(tmp_path / "copies").iterdir()]) == 10


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("fault", [misspell, zero_a_page_of_lines])
def test_a_damaged_database_is_not_copied(tmp_path, fault, copied):
    fault(fill(tmp_path, copied=copied))
    with Store(tmp_path) as store, pytest.raises(StoreError, match="damaged"):
        make_copy(store.database, DAY + timedelta(1))
    assert days(tmp_path) == [1] * copied


def test_copies_go_on_once_the_damaged_game_is_deleted(tmp_path):
    damaged = misspell(fill(tmp_path, copied=True))
    with Store(tmp_path) as store:
        store.history.delete(damaged)
        play(store, 1)
    assert days(tmp_path) == [2, 1]


@pytest.mark.parametrize("fault", [zero_a_page_of_lines, lambda path: path.write_text("x" * 999)])
def test_a_damaged_copy_is_made_anew(tmp_path, fault):
    fill(tmp_path, copied=True)
    fault(copies_in(tmp_path)[0])
    with Store(tmp_path) as store:
        make_copy(store.database, DAY)
    assert query(copies_in(tmp_path)[0], "PRAGMA integrity_check") == [("ok",)]


def test_a_commit_reaches_the_disk_itself_on_macos(store):
    with store.database.read() as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_two_servers_on_one_folder_take_turns_at_the_copy(tmp_path):
    def serve(first_day):
        with Store(tmp_path) as store:
            for day in range(first_day, 8, 2):
                add(store, runes_game({"Anna": 4, "Ben": 0}, day))
                make_copy(store.database, DAY)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(serve, [0, 1]))
    assert query(copies_in(tmp_path)[0], "SELECT count(*) FROM games") == [(8,)]


def test_a_game_that_lost_an_entry_and_still_replays_is_not_copied(tmp_path):
    drop_last_entry(fill(tmp_path, copied=True))
    with Store(tmp_path) as store, pytest.raises(StoreError, match="damaged"):
        make_copy(store.database, DAY)


def test_a_copy_with_a_misspelt_game_is_made_anew(tmp_path):
    fill(tmp_path, copied=True)
    misspell(copies_in(tmp_path)[0])
    with Store(tmp_path) as store:
        make_copy(store.database, DAY)
    assert query(copies_in(tmp_path)[0], "SELECT 1 FROM lines WHERE event LIKE '%mnon%'") == []


def test_a_copy_of_an_older_format_is_followed_by_one_of_the_newest(tmp_path):
    (tmp_path / "copies").mkdir()
    shutil.copy(thaw(tmp_path, 2), tmp_path / "copies/2025-02-28.sqlite3")
    with Store(tmp_path) as store:
        make_copy(store.database, DAY)
    formats = [query(copy, "PRAGMA user_version")[0][0] for copy in copies_in(tmp_path)]
    assert formats == [migrations.newest_format(), 2]
