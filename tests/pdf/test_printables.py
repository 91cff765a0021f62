"""Every printable, opened and measured."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.i18n import LANGUAGES, in_language
from companion.luminos.rules import constants as luminos
from companion.pdf import PRINTABLES, Options, render
from companion.runes.rules import constants as runes
from tests.pdf.paper import metadata, pages, text

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
LONG = ["W" * 40, "Щ" * 40]
CARDS = [
    ("luminos-card", Options()),
    *(("runes-card", Options(own={"variant": variant})) for variant in runes.VARIANTS),
]
LAYOUTS = [
    *CARDS,
    ("runes-card", Options(size="large")),
    ("luminos-pad", Options()),
    ("luminos-pad", Options(players=4, names=LONG)),
    ("luminos-pad", Options(size="large")),
    ("runes-tracker", Options()),
    *(("runes-tracker", Options(players=count, names=LONG)) for count in runes.SEATS),
]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize(("name", "options"), LAYOUTS)
def test_fits_the_paper_and_spares_ink(name, options, paper, code):
    with in_language(code):
        printed = pages(render(name, options._replace(paper=paper)))
    for page in printed:
        assert page.size == SIZES[paper]
        assert page.margin >= 6
        assert 0.01 < page.ink < 0.1
        assert not page.collisions
        assert not re.search(r"[*{}]", page.text)
        assert min(letter.size for letter in page.letters) >= (8 if "card" in name else 7)


@pytest.mark.parametrize(
    ("name", "english", "german"),
    [
        ("luminos-pad", "Luminos score pad", "Luminos-Wertungsblätter"),
        ("luminos-card", "Luminos reference card", "Luminos-Kurzregel"),
        ("runes-tracker", "Runes coin tracker", "Runes-Münzleiste"),
        ("runes-card", "Runes reference card", "Runes-Kurzregel"),
    ],
)
def test_has_a_title_and_only_embedded_fonts(name, english, german):
    data = render(name)
    assert metadata(data)["Title"] == english
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") == 2
    with in_language("de"):
        assert metadata(render(name))["Title"] == german


@pytest.mark.parametrize("name", PRINTABLES)
def test_german_has_no_english_left(name):
    with in_language("de"):
        german = set(re.findall("[A-Za-zÄÖÜäöüß]{3,}", text(render(name))))
    shared = german & set(re.findall("[A-Za-z]{3,}", text(render(name))))
    assert shared <= {"Luminos", "Runes", "Name", "Start", "Gold", "blind", "Score", "Companion"}


@pytest.mark.parametrize("name", PRINTABLES)
def test_pages_repeat(name):
    first, *others = pages(render(name, Options(pages=3)))
    assert [page.picture for page in others] == [first.picture] * 2


def test_pad_marks_every_target_and_walks_through_the_tally():
    words = text(render("luminos-pad"))
    for step in ("Strike every row", "Add up each column", "× 3", "6 or 0", "Total", "Name"):
        assert words.count(step) == 4
    assert all(words.count(f"{count} players") == 4 for count in (2, 3, 4))


@pytest.mark.parametrize(("count", "target"), [(2, 9), (3, 8), (4, 7)])
def test_pad_for_a_player_count_tags_its_target_and_runs_past_it(count, target):
    (page,) = pages(render("luminos-pad", Options(size="large", players=count)))
    assert re.findall(r"\d players", page.text) == [f"{count} players"]
    gutter = [digit for digit in page.letters if 36 < digit.box[0] < 48 and digit.box[3] < 250]
    gutter = [digit for digit in gutter if digit.char.isdigit()]
    assert "".join(d.char for d in gutter) == "".join(map(str, range(1, target + 4)))
    tag = next(letter for letter in page.letters if letter.char == "T")
    assert abs(tag.box[1] - gutter[target - 1].box[1]) < 5


@pytest.mark.parametrize("paper", SIZES)
def test_pad_rows_suit_a_childs_handwriting(paper):
    (page,) = pages(render("luminos-pad", Options(paper)))
    seven, eight = (next(d for d in page.letters if d.char == char) for char in "78")
    assert seven.box[3] - eight.box[3] >= 7.9


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (Options(names=["Anna", "Ben"]), ["Anna Ben Anna Ben"]),
        (Options(names=["Anna", "Ben", "Mia"]), ["Anna Ben Mia Name"]),
        (Options(names=["", "Ben"], players=4), ["Name Ben Name Name"]),
        (Options(names=["Anna", "Ben", "Mia"], size="large"), ["Anna", "Ben", "Mia"]),
    ],
)
def test_every_named_player_gets_a_sheet(options, expected):
    printed = pages(render("luminos-pad", options))
    assert [" ".join(re.findall("Anna|Ben|Mia|Name", page.text)) for page in printed] == expected


def test_tracker_marks_the_start_for_each_player_count():
    words = text(render("runes-tracker"))
    for count, coins in {2: 40, 3: 35, 4: 30, 5: 25}.items():
        assert words.count(f"Start with {count} players {coins} {coins - 1}") == 5
    assert words.count("Formations") == words.count("Rituals") == 5


def test_tracker_follows_player_count_and_variant():
    words = text(render("runes-tracker", Options(players=4, own={"variant": "little_explorer"})))
    assert words.count("Start with") == words.count("30 29 28 27 26") == 4
    assert "31" not in words
    assert "Rituals" not in words


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(("name", "options"), CARDS)
def test_card_text_keeps_clear_of_the_fold_and_the_cut(name, options, code):
    with in_language(code):
        (page,) = pages(render(name, options._replace(paper="letter")))
    fold, cut = (side / 2 for side in page.size)
    for left, bottom, right, top in (letter.box for letter in page.letters):
        assert min(abs(bottom - cut), abs(top - cut)) > 5
        assert not 2.5 < min(abs(left - fold), abs(right - fold)) < 6.5


@pytest.mark.parametrize(
    ("variant", "present", "absent"),
    [
        ("adventurer", ["Shuffle the 28", "Cover any stone", "Hoarding"], ["strong"]),
        (
            "explorer",
            ["strong ritual", "only your own", "Each black stone"],
            ["any stone", "guard"],
        ),
        ("little_explorer", ["Little Explorer", "only your own"], ["itual", "any stone"]),
    ],
)
def test_runes_card_follows_the_variant(variant, present, absent):
    words = text(render("runes-card", Options(own={"variant": variant})))
    assert [phrase for phrase in present + absent if phrase in words] == present


@pytest.mark.parametrize(
    ("code", "names"),
    [
        (
            "en",
            "Replace coins, Steal a rune stone, Steal hand stones, Swap hand stones, "
            "Steal a golden hand stone",
        ),
        (
            "de",
            "Münzen ersetzen, Runenstein stehlen, Handsteine stehlen, Handsteine tauschen, "
            "Goldenen Handstein stehlen",
        ),
        (
            "fr",
            "Remplacer des pièces, Voler une pierre runique, Voler des pierres en main, "
            "Échanger des pierres en main, Voler une pierre dorée en main",
        ),
    ],
)
def test_the_explorer_card_names_the_strong_rituals(code, names):
    with in_language(code):
        words = text(render("runes-card", Options(own={"variant": "explorer"})))
    assert [name for name in names.split(", ") if name not in words] == []


def test_examples_are_scored_correctly():
    assert "2 suns, 5 moons and 4 stars. Suns are rarest, so write 2" in text(
        render("luminos-card")
    )
    assert re.search("makes 2 matches.*takes 4 coins.*would take 2", text(render("runes-card")))


def test_numbers_come_from_the_rules(monkeypatch):
    monkeypatch.setattr(luminos, "TARGET_BONUS", 77)
    monkeypatch.setattr(runes, "FORMATION_COINS", 77)
    assert [name for name in PRINTABLES if "77" in text(render(name))] == list(PRINTABLES)


def test_threads_get_the_same_bytes():
    names = [*PRINTABLES] * 2
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(render, names)) == [render(name) for name in names]


def test_starting_does_not_load_reportlab():
    check = "import sys, companion.cli; print('reportlab' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
