import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
from werkzeug.datastructures import MultiDict

from tests.phones import words


def save(client, form, *scores, **more):
    fields = MultiDict(parse_qsl(urlsplit(form).query)).to_dict(flat=False)
    return client.send("/result", fields | {f"p{n}-score": s for n, s in enumerate(scores)}, **more)


def chosen(client, kind):
    return re.search(r'name="keep" value="(\w+)" checked', client.get(f"/new/{kind}").text)[1]


def test_the_choice_is_remembered_for_each_game_but_never_applied_unasked(client):
    assert chosen(client, "luminos") == "moves"
    client.start("luminos", keep="result")
    assert (chosen(client, "luminos"), chosen(client, "runes")) == ("result", "moves")
    assert client.record(client.start("luminos"))["options"] == {}


def test_nothing_is_stored_until_it_is_saved_and_then_only_once(client):
    form = client.start("luminos", "Anna", "Ben", keep="result")
    assert "Anna" not in words(client.get("/history"))
    game = save(client, form, 42, 57, played="2024-05-04").location
    assert client.record(game)["started_at"] == "2024-05-04T12:00:00Z"
    assert "Saving it again replaces that game." in words(client.get(form))
    assert save(client, form, 62, 57).location == game
    assert [event.get("total") for event in client.events(game)] == [62, 57, None]


@pytest.mark.parametrize(
    ("coins", "says"),
    [((0, 7), "Anna wins The tray is empty"), ((9, 7), "Ben wins Play could not go on")],
)
def test_runes_ends_with_the_coins_left(client, coins, says):
    options = {"variant": "explorer", "coin_colours": ["red", "white"]}
    game = save(
        client, client.start("runes", "Anna", "Ben", keep="result", **options), *coins
    ).location
    assert says in words(client.get(game))
    assert client.record(game)["options"] == {**options, "overbuild_others": False}


@pytest.mark.parametrize(
    ("kind", "scores", "more", "message"),
    [
        ("luminos", [42], {}, "This is still missing: Ben."),
        ("luminos", [42, "4x"], {}, "Ben: “4x” is not a number from 0 to 591."),
        ("luminos", [42, 42], {"p1-rows": 13}, "Ben: “13” is not a number from 0 to 12."),
        ("luminos", [42, 1], {"played": "2999-01-01"}, "cannot be played in the future"),
        ("runes", [7, 41], {}, "Ben: “41” is not a number from 0 to 40."),
        ("runes", [0, 0], {}, "Only one tray can be empty"),
    ],
)
def test_a_fault_is_named_and_what_was_typed_is_kept(client, kind, scores, more, message):
    refused = save(client, client.start(kind, "Anna", "Ben", keep="result"), *scores, **more)
    assert refused.status_code == 422
    assert message in words(refused)
    assert f'name="p0-score" value="{scores[0]}"' in refused.text
    assert "Anna" not in words(client.get("/history"))


@pytest.mark.parametrize("query", ["", "game=chess&count=2", "game=luminos&count=9"])
def test_an_address_without_a_table_is_refused(client, query):
    assert client.get(f"/result?{query}").status_code == 422


def test_it_is_for_the_household(client, guest):
    assert guest.get(client.start(keep="result")).status_code == 403


def test_the_rematch_is_an_empty_form_for_the_same_players(client):
    game = save(client, client.start("luminos", "Anna", "Ben", keep="result"), 42, 57).location
    client.enter(game, "undo", target=client.record(game)["events"][-1]["id"])
    client.enter(game, "finish")
    rematch = save(client, client.send(f"{game}/rematch").location, 50, 40).location
    assert rematch != game
    assert "Anna wins" in words(client.get(rematch))


@pytest.mark.parametrize(("kind", "winner"), [("luminos", "Ben"), ("runes", "Anna")])
def test_change_leads_to_the_filled_form_and_mends_that_game(client, kind, winner):
    form = client.start(kind, "Anna", "Ben", keep="result")
    game = save(client, form, 7, 0, played="2024-05-04").location
    page = client.get(game).text
    assert 'id="undo"' not in page
    form = unescape(re.search(r'href="(/result\?.+?)"', page)[1])
    assert 'name="p0-score" value="7"' in client.get(form).text
    assert save(client, form, 0, 9).location == game
    assert f"{winner} wins" in words(client.get(game))
    assert client.record(game)["started_at"] == "2024-05-04T12:00:00Z"


def test_a_guest_is_offered_neither_the_form_nor_a_rematch(client, guest):
    page = guest.get(save(client, client.start(keep="result"), 42, 57).location).text
    assert ("/result?" in page, 'id="rematch"' in page) == (False, False)


def test_a_rematch_keeps_a_date_that_has_just_been_typed(client):
    first, last = (
        save(client, client.start(keep="result"), 42, 57, played="2024-05-04").location
        for _game in range(2)
    )
    forms = (client.get(client.send(f"{game}/rematch").location) for game in (first, last))
    assert ['value="2024-05-04"' in form.text for form in forms] == [False, True]
