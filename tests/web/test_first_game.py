import html
import re

import pytest

from companion.luminos.practice import SQUARES
from companion.luminos.rules.constants import SYMBOLS_PER_TILE, TILES_PER_SQUARE
from tests.phones import words


def lesson(phone, **query):
    response = phone.get("/first-game", query_string=query)
    assert response.status_code == 200
    return response


def link(response, text):
    return html.unescape(
        re.search(rf'href="([^"]+)"[^>]*>(<svg.*?</svg>)?{text}', response.text)[1]
    )


@pytest.mark.parametrize(("players", "row"), [(2, 9), (3, 8), (4, 7)])
def test_luminos_has_this_tables_numbers(guest, players, row):
    text = words(lesson(guest, game="luminos", players=players))
    assert f"draws {players} tiles" in text
    assert f"reaches row {row}," in text


@pytest.mark.parametrize(("players", "coins"), [(2, 40), (3, 35), (4, 30), (5, 25)])
def test_runes_has_this_tables_coins_in_words_and_in_the_picture(guest, players, coins):
    page = lesson(guest, game="runes", players=players)
    assert f"a tray with {coins} coins" in words(page)
    assert page.text.count("<ellipse") == coins


@pytest.mark.parametrize(
    ("table", "cards", "overbuilding"),
    [
        ({}, "Shuffle the 28 ritual cards", True),
        ({"variant": "adventurer", "overbuild": "false"}, "Shuffle the 28 ritual cards", False),
        ({"variant": "explorer"}, "Take out the strong rituals", False),
        ({"variant": "explorer", "overbuild": "true"}, "Take out the strong rituals", True),
        ({"variant": "little_explorer"}, "stay in the box", False),
    ],
)
def test_runes_teaches_this_tables_variant(guest, table, cards, overbuilding):
    text = words(lesson(guest, game="runes", **table))
    assert cards in text
    assert ("earns a ritual card" in text) == (cards != "stay in the box")
    assert ("on top of any other" in text) == overbuilding
    assert ("nobody may overbuild" in text) != overbuilding


@pytest.mark.parametrize(
    ("square", "symbols", "value", "verdict"),
    [
        (1, ["moon"], 2, "That is right! 5 suns, 2 moons, 3 stars: Moon scores 2."),
        (1, ["sun"], 5, "not the most frequent. 5 suns, 2 moons, 3 stars: Moon scores 2."),
        (1, ["star"], 3, "Another symbol is rarer still."),
        (1, ["moon", "star"], 2, "Another symbol is rarer still."),
        (1, ["moon"], 3, "The symbol is right."),
        (1, [], 2, "Tap a symbol first"),
        (2, ["sun"], 1, "does not count as the rarest. 0 suns, 6 moons, 4 stars: Star scores 4."),
        (3, ["sun"], 3, "all score. 3 suns, 5 moons, 3 stars: Sun and Star score 3 each."),
        (3, ["sun", "star"], 3, "That is right!"),
        (4, ["star"], 1, "That is right!"),
    ],
)
def test_the_practice_square_explains_an_answer(guest, square, symbols, value, verdict):
    page = lesson(guest, game="luminos", square=square, symbols=symbols, value=value)
    assert verdict in words(page)


def test_the_practice_squares_could_lie_on_a_table():
    assert {len(tiles) for tiles in SQUARES} == {TILES_PER_SQUARE}
    assert all(1 <= len(tile) <= SYMBOLS_PER_TILE for tiles in SQUARES for tile in tiles)


@pytest.mark.parametrize("game", ["", "chess", "luminos", "runes"])
def test_nonsense_in_the_address_gives_way_to_defaults(guest, game):
    nonsense = dict.fromkeys(["players", "variant", "overbuild", "back", "square", "value"], "-9")
    page = lesson(guest, game=game, symbols="x", **nonsense)
    assert "data-back" not in page.text


@pytest.mark.parametrize("kind", ["", "luminos", "runes"])
def test_it_leads_back_to_the_game(client, guest, kind):
    game = client.start()
    page = lesson(guest, game=kind, players=2, back=game.rpartition("/")[2])
    assert f'href="{game}" data-back' in page.text


def test_from_the_set_up_and_back_nothing_typed_is_lost(client):
    typed = {"players-0": "A&B <i>", "players-2": "Cleo", "coin_colours": ["white", "black"]}
    there = client.send("/new/runes", typed, variant="explorer", overbuild_others="true")
    assert "csrf" not in there.location
    page = client.get(there.location)
    assert "a tray with 35 coins" in words(page)
    assert "on top of any other" in words(page)
    form = client.get(link(page, "Back to the set-up")).text
    for kept in 'value="A&amp;B &lt;i&gt;"', 'value="Cleo"', '"white" selected', '"black" selected':
        assert kept in form
    assert 'value="explorer" checked' in form
    assert 'value="true" checked' in form
