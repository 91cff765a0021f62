"""A repair starts from the sound copy, and takes from the damaged database only what is newer."""

import shutil
from datetime import timedelta
from random import Random

import pytest

from companion.engine.entering import Receipt
from companion.store import Store
from companion.store.recovery.copies import make_copy
from companion.store.recovery.repair import repair
from tests.exchange.samples import EVENING, random_game
from tests.store.damage import DAY, PAGE, drop_last_entry, fill, games, misspell, query
from tests.store.shelving import add, export, restore

FIRST, LONGER = games()[0], random_game(0, 32)


def backup_of(folder):
    with Store(folder) as store:
        return export(store)


def play_on(store):
    store.games.change(FIRST.id, lambda _game: Receipt(LONGER, ""))


def mend(folder):
    """Afterwards the database is sound, and is copied again."""
    done = repair(folder, EVENING)
    assert repair(folder, EVENING) is None
    with Store(folder) as store:
        make_copy(store.database, DAY + timedelta(1))
    return done


def from_copies(done):
    return [game.id for games in done.copied.values() for game in games]


def test_a_dropped_last_entry_comes_back_from_the_copy_and_is_named(tmp_path):
    database, before = fill(tmp_path, copied=True), backup_of(tmp_path)
    drop_last_entry(database)
    done = mend(tmp_path)
    assert (from_copies(done), done.read, done.incomplete) == ([FIRST.id], 19, [])
    assert backup_of(tmp_path) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE lines SET event = 'x' WHERE game = 1 AND position = 2",
        "UPDATE lines SET at = '1999' || substr(at, 5) WHERE game = 1 AND position = 2",
        "UPDATE lines SET position = 99 WHERE game = 1 AND position = 2",
        "DELETE FROM lines WHERE game = 1 AND position = 2",
        "UPDATE games SET options = 'x' WHERE number = 1",
    ],
)
def test_later_play_is_added_to_the_copys_log(tmp_path, damage):
    database = fill(tmp_path, copied=True)
    with Store(tmp_path) as store:
        play_on(store)
        store.games.rename(FIRST.id, {0: "Renamed"})
        before = export(store)
    query(database, damage)
    assert (from_copies(mend(tmp_path)), backup_of(tmp_path)) == ([FIRST.id], before)


def put_a_shorter_version_in_place(store):
    with store.archive.importing() as stored_games:
        stored_games.replace(random_game(0, 5))


@pytest.mark.parametrize(
    "change",
    [
        play_on,
        put_a_shorter_version_in_place,
        lambda store: store.history.move(FIRST.id, EVENING - timedelta(30), EVENING),
        lambda store: store.history.delete(FIRST.id),
    ],
    ids=["played on", "replaced", "new date", "deleted"],
)
def test_a_change_since_the_copy_is_no_damage_and_outlasts_a_repair(tmp_path, change):
    database = fill(tmp_path, copied=True)
    with Store(tmp_path) as store:
        change(store)
        before = export(store)
    assert repair(tmp_path, EVENING) is None
    query(database, "UPDATE games SET kind = 'x' WHERE number = 9")
    assert (from_copies(mend(tmp_path)), backup_of(tmp_path)) == ([games()[8].id], before)


def test_an_old_backup_imported_after_a_loss_does_not_beat_the_copy(tmp_path):
    database, old = fill(tmp_path), backup_of(tmp_path)
    with Store(tmp_path) as store:
        play_on(store)
        make_copy(store.database, DAY)
        before = export(store)
    database.unlink()
    with Store(tmp_path) as store:
        restore(store, old)
    assert (from_copies(mend(tmp_path)), backup_of(tmp_path)) == ([FIRST.id], before)


def test_without_a_copy_a_game_that_lost_entries_is_named_and_can_go_on(tmp_path):
    database = fill(tmp_path)
    with Store(tmp_path) as store:
        add(store, finished := random_game(77))
    assert finished.finished
    drop_last_entry(database, 21)
    lost = misspell(database)
    done = mend(tmp_path)
    assert [[game.id for game in each] for each in (done.incomplete, done.lost)] == [
        [finished.id],
        [lost],
    ]
    with Store(tmp_path) as store:
        assert store.games.load(finished.id).ended_at is None


def test_a_bad_byte_in_an_id_does_not_double_the_game(tmp_path):
    database, before = fill(tmp_path, copied=True), backup_of(tmp_path)
    row = f"{FIRST.id}{FIRST.rules.name}".encode()
    database.write_bytes(database.read_bytes().replace(row, b"X" + row[1:]))
    mend(tmp_path)
    assert backup_of(tmp_path) == before


def test_a_game_with_an_unreadable_id_is_not_lost_if_a_copy_has_it(tmp_path):
    database = fill(tmp_path, copied=True)
    database.write_bytes(database.read_bytes().replace(b"e-00000003", b"\xff-00000003"))
    done = mend(tmp_path)
    assert (from_copies(done), done.lost) == ([games()[3].id], [])


@pytest.mark.parametrize("seed", range(4))
def test_random_bad_bytes_alter_no_game_that_a_copy_has(tmp_path, seed):
    sound, folder = tmp_path / "sound", tmp_path / "damaged"
    data, random = bytearray(fill(sound, copied=True).read_bytes()), Random(seed)
    for _byte in range(60):
        data[random.randrange(PAGE, len(data))] = random.randrange(256)
    shutil.copytree(sound, folder)
    (folder / "companion.sqlite3").write_bytes(data)
    mend(folder)
    assert backup_of(folder) == backup_of(sound)
