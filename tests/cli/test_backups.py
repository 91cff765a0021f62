import errno
import os
from pathlib import Path

import pytest

from companion.cli import main
from companion.exchange import backups
from tests.exchange.samples import luminos_game, runes_game

GAMES = luminos_game({"Jürgen": 5, "Ben": 3}), runes_game({"Anna": 4, "Ben": 0}, day=1)
BACKUP = b"".join(backups.write_backup(GAMES))


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COMPANION_DATA", "data")


def load(content=BACKUP):
    Path("in.json").write_bytes(content)
    return main(["import", "in.json"])


def test_import_then_export(capsys):
    assert (load(), load(BACKUP.decode().encode("utf-16"))) == (0, 0)
    assert capsys.readouterr() == (
        "2 games added.\n0 games added. 2 games were already there.\n",
        "",
    )
    assert main(["export"]) == 0
    assert capsys.readouterr().out == BACKUP.decode()


def test_export_to_files():
    load()
    assert main(["export", "--out", "out.json"]) == 0
    assert main(["export", "--format", "csv", "--out", "out.csv"]) == 0
    assert Path("out.json").read_bytes() == BACKUP
    assert os.name != "posix" or Path("out.json").stat().st_mode & 0o077 == 0
    assert len(Path("out.csv").read_bytes().splitlines()) == 5


def test_the_csv_has_commas_unless_semicolons_are_asked_for(capsys):
    load()
    for options, cells in ([], ",Jürgen,1,1,16,"), (["--semicolons"], ";Jürgen;1;1;16;"):
        assert main(["export", "--format", "csv", *options]) == 0
        assert cells in capsys.readouterr().out
    assert main(["export", "--semicolons"]) == 2


def test_a_difference_is_reported_and_stops_nothing(capsys):
    load()
    assert load(BACKUP.replace(b"Anna", b"Anne")) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Game 2 (Anne, Ben) differs from the stored game, which was left as it is.",
        "  The stored game names Anna and Ben.",
        "0 games added. 1 game was already there.",
        "To take the file's version of each game that differs, run: "
        "companion import --replace --data data in.json",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BACKUP[:-20], "The file ends too soon; it has been cut off."),
        (b'{"games": [{"id": 1}]}', "This is not a game record or a backup of Score Companion."),
        (
            BACKUP.replace(b'"coins":0', b'"coins":null'),
            "Game 2 (Anna, Ben), entry 2: The field “coins” cannot be null.",
        ),
    ],
    ids=["truncated", "another app's", "malformed"],
)
def test_a_bad_file_stores_nothing(capsys, content, message):
    assert load(content) == 1
    assert capsys.readouterr().err == f"in.json: {message} Nothing was stored.\n"
    main(["export"])
    assert capsys.readouterr().out == '{"format":1,"games":[\n]}\n'


def test_a_long_import_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(backups, "PROGRESS_SECONDS", 0)
    load()
    assert capsys.readouterr().err == "1 of 2 games\n2 of 2 games\n"


def test_a_full_disk_leaves_the_old_backup(capsys, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    load(BACKUP.replace(b"Anna", b"Anne"))
    Path("in.json").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    assert main(["export", "--out", "in.json"]) == 1
    assert capsys.readouterr().err == "Cannot write in.json: No space left on device.\n"
    assert sorted(path.name for path in Path().iterdir()) == ["data", "in.json"]
    assert Path("in.json").read_bytes() == b"old"


@pytest.mark.parametrize("out", ["data", "no/folder.json", "data/companion.sqlite3", "data/secret"])
def test_a_place_that_cannot_take_the_file_is_named(capsys, out):
    load()
    assert main(["export", "--out", out]) == 1
    assert str(Path(out)) in capsys.readouterr().err
    assert load() == 0
