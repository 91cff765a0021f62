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
        ("3 suns 4 moons 5 stars, what do I write down now?", (3, 4, 5)),
        ("Was trage ich bei 2 Sonnen, 4 Monden und 4 Sternen ein?", (2, 4, 4)),
        ("wie viele Punkte gibt es für 2 Sonnen und 3 Monde", (2, 3, 0)),
        ("nur 6 Sterne", (0, 0, 6)),
        ("j'ai deux soleils, une lune et 4 etoiles, je note quoi ?", (2, 1, 4)),
        ("3 soleils 4 lunes et pas d'étoile", (3, 4, 0)),
        ("j'ai que 6 étoiles", (0, 0, 6)),
        ("9 suns 9 moons 99 stars", (9, 9, 99)),
    ],
)
@pytest.mark.parametrize("lang", ["en", "de", "fr"])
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
        ("how many coins go on a gold stone with 3 matches?", "gold", 3),
        ("what do I get for a black stone that makes 2 matches", "black", 2),
        ("Wie viele Münzen bekomme ich für Gold mit 3 passenden Runen?", "gold", 3),
        ("3 matches", "grey black gold", 3),
        ("3 runes assorties", "grey black gold", 3),
        ("pierre en or avec trois côtés identiques", "gold", 3),
        ("combien de pièces pour une pierre noire avec une rune assortie", "black", 1),
        ("black or gold with one match", "black gold", 1),
        ("how many coins for 3 matches", "grey black gold", 3),
    ],
)
def test_a_stone_is_read_and_its_rule_comes_first(query, colours, matches):
    found = search(query, "en")
    assert moves(found) == [Stone(0, colour, matches) for colour in colours.split()]
    assert found.ids[0] == "runes-stones"


@pytest.mark.parametrize(
    ("query", "move", "answer"),
    [
        ("gold stone 3 matches and a line", "Gold, 3 matches and a new line", "11 coins: 6 on"),
        (
            "gold 5 matches and closes a circle",
            "Gold, 5 matches and a new circle",
            "11 coins: 6 on",
        ),
        ("grau, 2 Treffer und ein Kreis", "Grey, 2 matches and a new circle", "7 coins: 2 on"),
        ("a line and black with 1 match", "Black, 1 match and a new line", "6 coins: 1 on"),
    ],
)
def test_a_formation_is_added_to_its_stone(query, move, answer):
    found = search(query, "en")
    (result,) = found.worked_out
    assert (result.move, found.ids) == (move, ["runes-formations"])
    assert result.answer.startswith(f"Place {answer} the stone and 5 between the stones.")
    assert result.answer.endswith("Draw a ritual card.") == ("black" in query)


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
        pytest.param("gold 3 matches and I have 2 coins", id="a number of coins"),
        pytest.param("gold 3 matches on 2 stones", id="a number of stones"),
        pytest.param("gold 3 matches and extra coins", id="a ritual"),
        pytest.param("gold 3 matches and a star", id="is the star counted?"),
        pytest.param("gold 3 matches on a black stone", id="an overbuild without the word"),
        pytest.param("gold 3 matches twice", id="two stones"),
        pytest.param("black 2 matches in little explorer", id="a variant"),
        pytest.param("gold 3 matches and a zzzqqq", id="an unknown word beside a stone"),
        pytest.param("gold 3 matches and two lines", id="two lines"),
        pytest.param("gold 3 matches and a line or a circle", id="one formation or two"),
        pytest.param("gold 3 matches or a line", id="a choice"),
        pytest.param("gold 3 matches and almost a line", id="no line yet"),
        pytest.param("gold 3 matches but my line is broken", id="a broken line"),
        pytest.param("gold match and a line of 6", id="the length of a line"),
        pytest.param("line of 6 gold", id="the length of a line, tersely"),
        pytest.param("Gold 3 Treffer ohne Linie", id="without a line"),
        pytest.param("dorée 3 runes assorties et pas de ligne", id="no line, in French"),
        pytest.param("3 tiles with 4 suns and 5 stars", id="not four tiles"),
        pytest.param("3 suns 4 moons 5 stars in two squares", id="a number of squares"),
        pytest.param("3 suns 4 moons 5 stars on each tile", id="not the whole square"),
        pytest.param("3 suns 4 moons 5 stars and another sun", id="a further symbol"),
        pytest.param("3 suns 4 moons 5 stars at the end", id="the tally"),
        pytest.param("3 suns 4 moons 5 stars with the start tile", id="an open point"),
        pytest.param("3 suns 4 moons 5 stars and a zzzqqq", id="an unknown word beside a square"),
        pytest.param("3 Sonnen 4 Monde 5 Sterne und ein Sonnenmarker", id="a marker in a compound"),
    ],
)
def test_what_could_mean_something_else_is_not_worked_out(query):
    assert search(query, "en").worked_out == []


def test_the_other_game_is_not_worked_out():
    assert search("3 suns 3 moons 5 stars", "en", "runes").worked_out == []
    assert search("gold with 4 matches", "en", "luminos").worked_out == []


def moves(found):
    return [each.event for each in found.worked_out]
