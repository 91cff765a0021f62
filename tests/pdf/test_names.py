"""Names of every kind, as they come out on paper."""

import re
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest

from companion.pdf import Options, render
from companion.pdf.names import misprinted
from tests.pdf.paper import pages


def printed(*names):
    sheets = pages(render("luminos-pad", Options(size="large", names=names)))
    return [re.search("Total (.*)", page.text)[1] for page in sheets]


@pytest.mark.parametrize(
    "name",
    [
        "Jürgen",
        "Łukasz Żółć",
        "Nguyễn",
        "Ελένη",
        "Дмитрий",
        "<b>A&amp;</b>",
        "*a* {0}",
        "a) Tj (\\",
    ],
)
def test_prints_as_typed(name):
    assert printed(name) == [name]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ju\u0308rgen"], ["Jürgen"]),
        (["Ａｎｎａ", "𝓑𝓮𝓷"], ["Anna", "Ben"]),
        (["Mia 🎲", "To\u200dm\u202e\ud800"], ["Mia", "Tom"]),
        (["李明", "王芳", "👩‍🚀", "محمد-علي"], ["Player 1", "Player 2", "Player 3", "Player 4"]),
        (["Mia 🐱", "Mia 🐶"], ["Mia (1)", "Mia (2)"]),
        (["Player 2", "李"], ["Player 2 (1)", "Player 2 (2)"]),
    ],
)
def test_missing_characters_leave_no_box_and_no_confusion(names, expected):
    assert printed(*names) == expected


def test_long_name_shrinks_before_it_is_cut():
    assert printed("Maximiliane von Hohenzollern-Berg") == ["Maximiliane von Hohenzollern-Berg"]


def test_names_that_differ_only_past_the_cut_get_their_seat():
    first, second = printed("W" * 39 + "a", "W" * 39 + "b")
    assert re.fullmatch(r"W+… \(1\)", first)
    assert re.fullmatch(r"W+… \(2\)", second)


def test_only_names_that_lose_characters_are_reported():
    names = ["Ａｎｎａ", "李明", "", "Mia 🎲", "Ju\u0308rgen"]
    reported = [(typed, str(name)) for typed, name in misprinted(names)]
    assert reported == [("李明", "Player 2"), ("Mia 🎲", "Mia")]


def test_the_font_is_found_under_a_path_with_brackets(tmp_path):
    folder = tmp_path / "Games [old]"
    shutil.copytree(str(files("font_source_sans_pro")), folder / "font_source_sans_pro")
    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); import companion.app;"
        "from companion.pdf import render;"
        "print(render('luminos-pad')[:4], sys.modules['font_source_sans_pro'].__file__)"
    )
    said = subprocess.check_output([sys.executable, "-c", code, folder], text=True)
    assert said.startswith(f"b'%PDF' {folder}")
