"""Questions with numbers in them."""

import pytest

from companion.luminos.rules.events import Square
from companion.rulebook import search
from companion.runes.rules.events import Stone


@pytest.mark.parametrize(
    ("query", "counts"),
    [
        ("3 suns 3 moons 5 stars", (3, 3, 5)),
        ("ich habe 3 Sonnen, 3 Monde und 5 Sterne", (3, 3, 5)),
        ("5 stars, 2 moons and 4 suns: do I score the stars?", (4, 2, 5)),
        ("suns 2, moons: 6, stars 4", (2, 6, 4)),
        ("Sonne 2 Mond 6 Stern 4", (2, 6, 4)),
        ("two suns, a moon and eleven stars", (2, 1, 11)),
        ("one sun one moon one star", (1, 1, 1)),
        ("eine Sonne, kein Mond und fünf Sterne", (1, 0, 5)),
        ("no sun, 5 moons, 5 stars", (0, 5, 5)),
        ("0 suns 5 moons 4 stars", (0, 5, 4)),
        ("3 Sonnen und 3 Sterne, was zählt?", (3, 0, 3)),
        ("3 sonen 2 mohnde 4 sterne", (3, 2, 4)),
        ("3suns 4moons 2stars", (3, 4, 2)),
        ("3x Sonne 4x Mond 2x Stern", (3, 4, 2)),
        ("my 2x2 square has 3 suns and 4 moons", (3, 4, 0)),
        ("4 tiles with 4 suns and 5 stars", (4, 0, 5)),
        ("nur 6 Sterne", (0, 0, 6)),
        ("9 suns 9 moons 99 stars", (9, 9, 99)),
    ],
)
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_square_is_read_and_its_rule_comes_first(query, counts, lang):
    found = search(query, lang)
    assert (moves(found), found.ids[0]) == ([Square(0, *counts)], "luminos-square")


@pytest.mark.parametrize(
    ("query", "colours", "matches"),
    [
        ("gold stone with 4 matches", "gold", 4),
        ("goldener Stein mit vier passenden Runen", "gold", 4),
        ("schwarz 2 Treffer", "black", 2),
        ("my gray stone matches on three sides", "grey", 3),
        ("golden stone, three matching runes", "gold", 3),
        ("gold 2", "gold", 2),
        ("gold 5 matches 10 coins?", "gold", 5),
        ("black or gold with one match", "black gold", 1),
        ("how many coins for 3 matches", "grey black gold", 3),
    ],
)
def test_a_stone_is_read_and_its_rule_comes_first(query, colours, matches):
    found = search(query, "en")
    assert moves(found) == [Stone(0, colour, matches) for colour in colours.split()]
    assert found.ids[0] == "runes-stones"


@pytest.mark.parametrize(
    "query",
    [
        pytest.param("3 suns 3 moons and lots of stars", id="a symbol without a count"),
        pytest.param("3 suns 3 moons 1 starts", id="a count without a symbol"),
        pytest.param("3 suns 3 moons ölf sztrnz", id="a word that may be the third symbol"),
        pytest.param("3 suns 3 moons or 4 suns 2 moons", id="two squares"),
        pytest.param("3 suns 4 moons 5 stars plus my sun marker", id="is the marker counted?"),
        pytest.param("my columns have 5 suns 3 moons 2 stars", id="a sheet"),
        pytest.param("do I need a sun, a moon and a star", id="no number"),
        pytest.param("only 1 sun", id="a part of a square"),
        pytest.param("overbuild gold with 3 matches", id="an overbuild"),
        pytest.param("gold with 3 matches but 2 coins left", id="the last coins"),
        pytest.param("I have 1 coin but 3 matches", id="the last coin"),
        pytest.param("is one matching side enough", id="no stone"),
        pytest.param("2 gold stones", id="not matches"),
    ],
)
def test_what_could_mean_something_else_is_not_worked_out(query):
    assert search(query, "en").worked_out == []


def test_the_other_game_is_not_worked_out():
    assert search("3 suns 3 moons 5 stars", "en", "runes").worked_out == []
    assert search("gold with 4 matches", "en", "luminos").worked_out == []


def moves(found):
    return [each.event for each in found.worked_out]
