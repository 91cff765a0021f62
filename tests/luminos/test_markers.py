"""Count for me takes what the tiles show, and a marker counts in every square of its tile."""

import re

import pytest

from tests.phones import words

QUESTION = "A marker counts in every square of its tile."


@pytest.fixture
def game(client):
    return client.start("luminos", "Anna", "Ben")


@pytest.fixture
def sheet(store, game):
    return lambda seat=0: store.games.load(game.split("/")[-1]).game.result.players[seat]


@pytest.fixture
def count(client, game):
    def enter(sun, moon, star, **fields):
        fields = {"player": 0, "sun": sun, "moon": moon, "star": star, "whole": "true", **fields}
        assert client.enter(game, "count", **fields).status_code == 303

    return enter


def ticked(client, game, entry):
    panel = client.get(f"{game}?replaces={entry}").text.split("<template")[0]
    return re.findall(r'name="(\w+)" value="(\w+)"[^>]* checked', panel)


def test_the_record_has_the_marker_in_its_count(client, game, count, sheet):
    count(3, 4, 4, markers="sun")
    square = {"type": "square", "player": 0, "sun": 4, "moon": 4, "star": 4, "markers": ["sun"]}
    assert (client.events(game), sheet().score) == ([square], 18)


@pytest.mark.parametrize("sent", [{"type": "count", "sun": 3}, {"type": "square", "sun": 4}])
def test_a_correction_starts_from_what_the_tiles_show(client, game, count, sheet, sent):
    client.enter(game, **sent, id="the-square", player=0, moon=4, star=4, markers="sun")
    shown = [("player", "0"), ("sun", "3"), ("moon", "4"), ("star", "4"), ("markers", "sun")]
    assert ticked(client, game, "the-square") == shown
    count(3, 4, 4, replaces="the-square")
    assert (sheet().sun, sheet().score) == ([3], 9)


def test_another_marker_takes_the_first_ones_symbol_away(count, sheet):
    count(2, 5, 4, markers="sun", id="the-square")
    count(2, 5, 4, markers="star", replaces="the-square")
    assert sheet().sun == [2]


@pytest.mark.parametrize("marked", [0, 1])
def test_it_counts_in_both_squares_whichever_has_it(client, game, count, sheet, marked):
    count(3, 4, 4, markers=["sun"][marked:], id="square-0")
    count(2, 5, 4, markers=["sun"][:marked], id="square-1", same_tile="true")
    assert (sheet().sun, sheet().score) == ([4, 3], 18)
    assert QUESTION not in words(client.get(game))
    client.enter(game, "undo", target=f"square-{marked}")
    assert sheet().sun == [3 if marked else 2]


def test_it_does_not_count_twice_in_the_next_tile_or_on_another_sheet(count, sheet):
    count(3, 4, 4, markers="sun")
    count(2, 5, 4)
    count(2, 5, 4, player=1)
    assert (sheet().sun, sheet(1).sun) == ([4, 2], [2])


def test_a_square_that_was_counted_by_hand_is_asked_about(client, game, count):
    client.enter(game, "score", id="by-hand-1", player=0, symbols="sun", value=3)
    count(2, 5, 4, markers="sun", same_tile="true", id="with-marker")
    assert f"{QUESTION} Is “Anna: Sun 3” still right?" in words(client.get(game))
    client.enter(game, "score", replaces="by-hand-1", player=0, symbols="sun", value=4)
    client.enter(game, "score", player=0, symbols="moon", value=2, same_tile="true")
    assert QUESTION not in words(client.get(game))
    count(2, 5, 4, same_tile="true", replaces="with-marker")
    for entry in "Moon 2", "Sun 4":
        page = client.get(game)
        assert f"Is “Anna: {entry}" in words(page)
        client.enter(game, "confirm", target=re.search(r'data-about="(.*?)"', page.text)[1])
    assert QUESTION not in words(client.get(game))


@pytest.mark.parametrize("tapped", [0, 1])
def test_two_markers_are_corrected_and_removed_together(client, game, sheet, tapped):
    client.enter(game, "markers", id="two-markers", player=0, markers=["sun", "star"])
    entry = client.record(game)["events"][tapped]["id"]
    assert ticked(client, game, entry) == [("player", "0"), ("markers", "sun"), ("markers", "star")]
    corrected = {"player": 1, "markers": ["sun", "moon"], "whole": "true", "id": "corrected"}
    for _ in range(2):
        client.enter(game, "markers", **corrected, replaces="two-markers")
    assert (sheet(0).markers, sheet(1).markers) == (("sun", "moon", "star"), ("star",))

    also = re.findall(r'name="also" value="(.*?)"', client.get(f"{game}?replaces=two-markers").text)
    client.enter(game, "undo", id="a-removal", target="two-markers", also=also, removal="true")
    assert client.events(game) == []
    assert "Removed: Ben: Sun marker and moon marker used" in words(client.get(game))
    for target in "a-removal", "corrected":
        client.enter(game, "undo", target=target)
    assert (sheet(0).markers, len(sheet(1).markers)) == (("moon",), 3)
