"""An export changes nothing in the data folder, and never destroys an earlier backup."""

import re
import shutil
from pathlib import Path

import pytest

from companion.cli import main
from companion.exchange.backups import write_backup
from companion.store import Store
from companion.store.recovery import salvage
from tests.cli.data_folder import ALL, FOLDER, exported, files, records_in
from tests.exchange.samples import runes_game
from tests.store.damage import fill, games, misspell
from tests.store.shelving import add
from tests.store.test_migrations import FROZEN, thaw

pytestmark = pytest.mark.usefixtures("default_folder")


@pytest.mark.parametrize("kind", ["json", "csv"])
@pytest.mark.parametrize("state", ["mistyped", "no database", "empty file", "no games", "not ours"])
def test_an_export_of_nothing_never_replaces_games(state, kind):
    with Store(Path("real")) as store:
        add(store, runes_game({"Anna": 4, "Ben": 0}))
    export = ["export", "--format", kind, "--out", "nightly"]
    assert main([*export, "--data", "real"]) == 0
    if state == "no games":
        with Store(FOLDER):
            pass
    elif state != "mistyped":
        FOLDER.mkdir()
        if state != "no database":
            (FOLDER / "companion.sqlite3").write_text("" if state == "empty file" else "x" * 999)
    before = files(Path())
    assert main(export) == 1
    assert (files(Path()), FOLDER.exists()) == (before, state != "mistyped")


def test_an_export_without_a_database_warns_and_is_empty(capsys):
    assert [main(["export", "--out", "empty.json"]) for _twice in range(2)] == [0, 0]
    assert "no games yet" in capsys.readouterr().err
    assert (records_in("empty.json"), FOLDER.exists()) == ({}, False)


def test_an_export_that_meets_damage_keeps_the_earlier_backup(capsys):
    database = fill(FOLDER)
    main(["export", "--out", "nightly.json"])
    lost = misspell(database)
    assert main(["export", "--out", "nightly.json"]) == 1
    (kept,) = re.findall(r"kept as (.*)\.\n", capsys.readouterr().err)
    assert (records_in(kept), records_in("nightly.json").keys()) == (ALL, ALL.keys() - {lost})


def test_a_csv_keeps_the_backup_that_it_replaces_but_no_earlier_csv(capsys):
    with Store(FOLDER) as store:
        add(store, game := runes_game({"Anna": 4, "Ben": 0}))
    main(["export", "--out", "nightly"])
    assert [main(["export", "--format", "csv", "--out", "nightly"]) for _ in range(2)] == [0, 0]
    (kept,) = re.findall(r"kept as (.*)\.\n", capsys.readouterr().err)
    assert [*records_in(kept)] == [game.id]


@pytest.mark.parametrize(
    "spoil",
    [bytes, lambda text: text.decode().encode("utf-16"), lambda text: text[:-99]],
    ids=["as written", "by PowerShell", "cut off"],
)
def test_an_export_keeps_a_backup_of_games_that_the_database_lacks(capsys, spoil):
    Path("nightly.json").write_bytes(backup := spoil(b"".join(write_backup(games()))))
    with Store(FOLDER) as store:
        add(store, new := runes_game({"Anna": 4, "Ben": 0}))
    assert [main(["export", "--out", "nightly.json"]) for _twice in range(2)] == [0, 0]
    (kept,) = re.findall(r"kept as (.*)\.\n", capsys.readouterr().err)
    assert (Path(kept).read_bytes(), [*records_in("nightly.json")]) == (backup, [new.id])


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_deleted_game_is_no_reason_to_keep_the_earlier_export(capsys, kind):
    fill(FOLDER)
    main(export := ["export", "--format", kind, "--out", "nightly"])
    with Store(FOLDER) as store:
        store.history.delete(games()[0].id)
    assert (main(export), capsys.readouterr().err, [*Path().glob("nightly.*")]) == (0, "", [])


@pytest.mark.parametrize("number", [1, 2, 3])
def test_any_format_is_exported_without_being_migrated(number):
    FOLDER.mkdir()
    thaw(FOLDER, number)
    before = files()
    assert (exported(), files()) == (records_in(FROZEN / f"format-{number}.json"), before)


@pytest.mark.parametrize("killed", [False, True])
def test_an_export_needs_to_write_nothing_in_the_folder(monkeypatch, killed):
    """Permissions do not bind root, so SQLite's usual way of opening is made to fail."""
    with Store(Path("running")) as store:
        add(store, *games())
        if not killed:
            store.database.close()
        shutil.copytree("running", FOLDER, ignore=shutil.ignore_patterns("*-shm"))

    def connect(path, options, *more, real=salvage._connect):
        return real(path if more else Path("nowhere"), options, *more)

    monkeypatch.setattr(salvage, "_connect", connect)
    before = files()
    assert (exported(), files()) == (ALL, before)
