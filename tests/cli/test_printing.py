"""`companion print`."""

from pathlib import Path

import pytest

from companion.cli import main
from companion.i18n import LANGUAGES
from tests.pdf.paper import pages


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


def written():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def test_writes_all_four_by_default(capsys):
    assert main(["print"]) == 0
    names = ["luminos-card.pdf", "luminos-pad.pdf", "runes-card.pdf", "runes-tracker.pdf"]
    assert written() == sorted(capsys.readouterr().out.split()) == names


def test_options_reach_the_page():
    options = "--lang de --paper letter --pages 2 --players 5 --variant explorer --out a/b"
    assert main(["print", "runes-tracker", *options.split(), "--name", "Jürgen"]) == 0
    assert written() == ["a/b/runes-tracker.pdf"]
    page, _second = pages(Path("a/b/runes-tracker.pdf").read_bytes())
    assert page.size == (215.9, 279.4)
    assert all(word in page.text for word in ("Entdecker", "Jürgen", "Start bei 5"))


@pytest.mark.parametrize(
    ("words", "valid"),
    [
        ("luminos-pad chess", "luminos-pad, luminos-card, runes-tracker, runes-card"),
        ("--lang xx", ", ".join(LANGUAGES)),
        ("--paper a3", "a4, letter"),
        ("runes-tracker luminos-pad --players 5", "luminos-pad: “players” cannot be “5”"),
    ],
)
def test_bad_choice_lists_the_valid_ones_and_writes_nothing(capsys, words, valid):
    assert main(["print", *words.split()]) == 1
    assert valid in capsys.readouterr().err
    assert written() == []


def test_unknown_option_lists_the_options(capsys):
    assert main(["print", "--colour"]) == 2
    assert "--paper a4|letter" in capsys.readouterr().err


@pytest.mark.parametrize("out", ["file", "file/below", "taken"])
def test_unwritable_place_gets_a_sentence_and_leaves_nothing(capsys, out):
    Path("file").touch()
    Path("taken/luminos-pad.pdf").mkdir(parents=True)
    assert main(["print", "luminos-pad", "--out", out]) == 1
    assert "choose another with --out" in capsys.readouterr().err
    assert written() == ["file"]


def test_a_name_that_the_font_lacks_is_warned_of_once(capsys):
    assert main(["print", "--name", "Jürgen", "--name", "李明"]) == 0
    warning = "Warning: The font lacks characters of “李明”, so it is printed as “Player 2”.\n"
    assert capsys.readouterr().err == warning
    assert main(["print", "runes-card", "--name", "李明"]) == 0  # a card has no names
    assert capsys.readouterr().err == ""
