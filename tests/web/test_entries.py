import re
import sqlite3
from contextlib import closing

import pytest

from companion.store import database
from tests.phones import SCRIPT, words

SUN = {"player": 0, "symbols": "sun", "value": 3}


@pytest.fixture
def luminos(client):
    return client.start("luminos", "Anna", "Ben")


@pytest.fixture
def runes(client):
    return client.start("runes", "Anna", "Ben")


def test_an_entry_is_stored_and_shown_in_words(client, luminos):
    response = client.enter(
        luminos, "score", player=1, symbols=["sun", "star"], value=4, markers="moon"
    )
    assert (response.status_code, response.location) == (303, luminos)
    assert client.events(luminos) == [
        {"type": "score", "player": 1, "symbols": ["sun", "star"], "value": 4, "markers": ["moon"]}
    ]
    assert "Ben saved Sun and Star, 4 each, moon marker" in words(client.get(luminos))


@pytest.mark.parametrize(
    ("counts", "lang", "said"),
    [
        ((2, 5, 4), "en", "2 suns are rarest"),
        ((0, 1, 4), "en", "1 moon is rarest"),
        ((1, 1, 4), "en", "1 sun and 1 moon are rarest"),
        ((0, 5, 5), "de", "5 Monde und 5 Sterne sind am seltensten"),
    ],
)
def test_count_for_me_says_why(client, luminos, counts, lang, said):
    client.enter(luminos, "square", player=0, sun=counts[0], moon=counts[1], star=counts[2])
    assert said in words(client.get(f"{luminos}?lang={lang}"))


def test_who_prefers_counting_is_remembered_into_the_next_game(client, luminos):
    client.enter(luminos, "square", player=1, sun=1, moon=2, star=3)
    assert "panel=square&amp;player=1&amp;symbols=sun" in client.get(luminos).text
    client.enter(luminos, "finish", early="true")
    later = client.start("luminos", "ben", "Anna")
    assert "panel=square&amp;player=0&amp;symbols=sun" in client.get(later).text
    assert "panel=score&amp;player=1&amp;symbols=sun" in client.get(later).text
    client.enter(later, "score", **SUN)
    assert "panel=score&amp;player=0&amp;symbols=sun" in client.get(later).text


def test_a_repeat_counts_once_and_can_be_entered_again(client, luminos):
    for _ in range(2):
        assert client.enter(luminos, "score", **SUN, id="double-tap").status_code == 303
    page = client.get(luminos)
    assert "“Anna: Sun 3” was already entered" in words(page)
    assert "Enter it again" in words(page)
    assert "already entered" not in client.get(luminos).text
    assert len(client.events(luminos)) == 1


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("score", {**SUN, "value": 17}, "A square scores from 1 to 16."),
        ("score", {**SUN, "value": "x"}, "Points: “x” is not possible here."),
        ("score", {**SUN, "value": "1_0"}, "“1_0” is not possible"),
        ("score", {**SUN, "same_tile": " "}, "is not possible"),
        ("score", {**SUN, "replaces": " "}, "is not possible"),
        ("score", {**SUN, "value": ""}, "This is still missing: Points."),
        ("score", {**SUN, "symbols": []}, "Choose the rarest symbol"),
        ("score", {**SUN, "symbols": ["sun", "sun"]}, "each one only once"),
        ("score", {**SUN, "symbols": "comet"}, "“comet” is not possible"),
        ("score", {**SUN, "player": 2}, "no such player"),
        ("score", {**SUN, "player": -1}, "no such player"),
        ("score", {**SUN, "same_tile": "maybe"}, "“maybe” is not possible"),
        ("score", {**SUN, "same_tile": "true"}, "no earlier square"),
        ("score", {**SUN, "id": "short"}, "8 to 64 letters"),
        ("score", {**SUN, "replaces": "not-there"}, "not in the game"),
        ("square", {"player": 0, "sun": -1, "moon": 2, "star": 2}, "from 1 to 16 symbols"),
        ("sheet", {"player": 0, "moon": ["2", "", "3"]}, "Moon, row 2: This box is empty"),
        ("finish", {}, "No column has reached row 9"),
        ("undo", {"target": "not-there"}, "not in the game"),
        ("undo", {}, "still missing: The entry to undo"),
        ("stone", {"player": 0}, "Luminos has no entry of the type “stone”"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(client, luminos, kind, fields, reason):
    response = client.enter(luminos, kind, **fields)
    assert response.status_code == 422
    assert reason in words(response)
    assert client.events(luminos) == []


def test_a_refused_form_comes_back_filled_in_with_a_link_to_the_rule(client, luminos):
    client.get("/?lang=de")
    response = client.enter(
        luminos, "score", player=1, symbols=["sun", "moon"], value=9, markers="star"
    )
    panel = response.text.split("<template")[0]
    assert "Bei diesem Gleichstand bringt jedes Symbol 1 bis 8 Punkte" in panel
    assert '#luminos-square"' in panel
    assert re.findall(r'name="symbols" value="(\w+)" checked', panel) == ["sun", "moon"]
    assert 'name="player" value="1"' in panel
    assert 'name="markers" value="star" checked' in panel
    assert 'chosen" name="value" value="9"' in panel


def test_zero_and_false_are_values(client, runes):
    client.enter(runes, "stone", player=0, colour="grey", matches=2)
    stone = {"player": 1, "colour": "gold", "matches": 1, "owner": 0, "coins": 2, "old_matches": 0}
    client.enter(runes, "overbuild", **stone, ritual="false", breaks="")
    client.enter(runes, "tray", player=0, coins=0)
    assert client.events(runes)[1:] == [
        {"type": "overbuild", **stone},
        {"type": "tray", "player": 0, "coins": 0},
    ]


def test_a_blocked_undo_names_the_later_entry(client, runes):
    client.enter(runes, "stone", player=0, colour="gold", matches=2, id="the-stone")
    client.enter(runes, "overbuild", player=1, colour="grey", matches=3, owner=0, coins=4)
    text = words(client.enter(runes, "undo", target="the-stone"))
    assert "A later entry is in the way: “Ben: Grey, 3 matches, overbuilds Anna”" in text
    assert "only 0. Correct or remove that entry first." in text


def test_coins_that_the_app_does_not_know_of_lead_to_the_tray_correction(client, runes):
    refused = client.enter(runes, "extra_coins", player=0, coins=2, roll=1)
    assert "put it right with “Count the trays”" in words(refused)


def test_a_second_tile_in_the_last_round_is_stored_and_asked_about(client, luminos):
    client.enter(luminos, "sheet", player=0, sun=[1] * 8)
    client.enter(luminos, "score", **SUN)
    client.enter(luminos, "score", **SUN, same_tile="true")
    client.enter(luminos, "score", **{**SUN, "player": 1})
    assert "Last round!" in words(client.get(luminos))
    assert "forgotten" not in words(client.get(luminos))
    assert client.enter(luminos, "score", **SUN, id="one-too-many").status_code == 303
    assert "second tile for Anna in the last round" in words(client.get(luminos))
    client.enter(luminos, "confirm", target="one-too-many")
    assert "forgotten" not in words(client.get(luminos))


def test_every_kind_of_entry_has_a_panel_that_corrects_it(client, luminos, runes):
    entries = [
        (luminos, "sheet", {"player": 1, "sun": [2, 3], "markers_used": "star"}),
        (luminos, "score", SUN),
        (luminos, "square", {"player": 0, "sun": 12, "moon": 0, "star": 4}),
        (luminos, "marker", {"player": 0, "symbol": "moon"}),
        (luminos, "finish", {"early": "true"}),
        (runes, "opening", {"player": 0, "colour": "gold"}),
        (runes, "stone", {"player": 1, "colour": "black", "matches": 3}),
        (runes, "formation", {"player": 1, "shape": "circle"}),
        (runes, "break", {"player": 1}),
        (runes, "extra_coins", {"player": 0, "roll": 2, "coins": 2}),
        (runes, "replace_coins", {"player": 0, "owner": 1, "roll": 4, "coins": 3}),
        (runes, "overbuild", {"player": 1, "owner": 0, "coins": 3, "colour": "grey", "matches": 4}),
        (runes, "ritual", {"player": 1}),
        (runes, "tray", {"player": 1, "coins": 9}),
        (runes, "finish", {"early": "true"}),
    ]
    for game, kind, fields in entries:
        assert client.enter(game, kind, **fields, id=f"entry-{kind}").status_code == 303
    for game, kind, _fields in entries:
        assert f"?replaces=entry-{kind}" in client.get(f"{game}?panel=log").text
        assert "Correct this entry" in words(client.get(f"{game}?replaces=entry-{kind}")), kind


def test_polling_is_empty_until_something_changes(client, guest, luminos):
    version = guest.get(f"{luminos}/live").json["version"]
    assert guest.get(f"{luminos}/live?version={version}").json == {}
    client.send(f"{luminos}/players", {"players-1": "Benno"})
    assert "Benno" in guest.get(f"{luminos}/live?version={version}").json["board"]


def test_a_locked_database_says_so_and_keeps_the_form(client, luminos, store, monkeypatch):
    monkeypatch.setattr(database, "WRITE_LOCK_TIMEOUT_SECONDS", 0.01)
    store.database.close()
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        response = client.enter(luminos, "score", **SUN, id="kept-for-later")
    assert response.status_code == 503
    assert "database is locked" in words(response)
    assert 'value="kept-for-later"' in response.text
    assert client.events(luminos) == []


def test_a_full_disk_says_so_and_loses_nothing_that_was_acknowledged(client, runes, store):
    with store.database.read() as connection:
        connection.execute("PRAGMA max_page_count = 1")
    fields = [{"id": f"ritual-{n:03}", "type": "ritual", "player": 0} for n in range(80)]
    replies = [client.send(f"{runes}/events", each, SCRIPT) for each in fields]
    assert replies[-1].status_code == 503
    assert "disk is full" in replies[-1].json["message"]
    assert len(client.events(runes)) == sum(reply.status_code == 200 for reply in replies)


def test_a_repeat_is_told_as_it_was_sent(client, luminos):
    client.enter(luminos, "score", **SUN, id="sent-twice")
    client.enter(luminos, "score", player=1, symbols="moon", value=5, replaces="sent-twice")
    client.enter(luminos, "score", **SUN, id="sent-twice")
    assert "“Anna: Sun 3” was already entered" in words(client.get(luminos))
    for _ in range(2):
        client.enter(luminos, "undo", target="sent-twice", id="undone-twice")
    assert "“Undo” was already entered" in words(client.get(luminos))


def test_a_withdrawn_entry_stays_out_even_if_it_was_illegal(client, luminos):
    fields = {**SUN, "value": 17, "id": "withdrawn"}
    client.enter(luminos, "score", **fields, hold="always")
    client.enter(luminos, "undo", target="withdrawn")
    assert client.enter(luminos, "score", **fields).status_code == 303
    assert "already entered" not in client.get(luminos).text
    assert client.events(luminos) == []


def test_each_double_is_pointed_out_even_behind_a_backlog(client, guest, luminos):
    for value in 1, 2:
        for phone in client, guest:
            phone.enter(luminos, "score", **{**SUN, "value": value})
    for _ in range(8):
        guest.enter(luminos, "score", player=1, symbols="moon", value=4)
    assert "same 2 moves, and both count: Anna: Sun 1 · Anna: Sun 2" in words(client.get(luminos))


def test_a_correction_that_reopens_the_game_says_so(client, luminos):
    client.enter(luminos, "sheet", player=0, sun=[1] * 8)
    client.enter(luminos, "score", **SUN, id="the-ninth")
    client.enter(luminos, "finish")
    client.enter(
        luminos, "score", **{**SUN, "symbols": "moon"}, replaces="the-ninth", id="changed-it"
    )
    assert "This change has reopened the game." in words(client.get(luminos))
    client.enter(luminos, "undo", target="changed-it")
    assert "Anna wins" in words(client.get(luminos))


def test_same_tile_is_for_the_player_that_the_bar_names(client, luminos):
    client.enter(luminos, "score", **SUN, id="by-anna-1")
    client.enter(luminos, "score", **{**SUN, "player": 1})
    client.enter(luminos, "score", **{**SUN, "value": 4}, replaces="by-anna-1")
    assert re.search(r'id="same-tile".*?player=(\d)', client.get(luminos).text)[1] == "0"


def test_a_right_to_left_name_is_kept_apart_from_its_sentence(client):
    game = client.start("runes", "Anna", "שרה")
    client.enter(game, "stone", player=1, colour="grey", matches=2)
    client.enter(game, "overbuild", player=0, colour="grey", matches=3, owner=1, coins=2)
    assert "overbuilds \u2068שרה\u2069, 3 coins" in words(client.get(game))


def test_a_shared_win_leaves_no_winner_out_of_the_places(client):
    game = client.start("luminos", "Anna", "Ben", "Cleo")
    client.enter(game, "marker", player=2, symbol="sun")
    client.enter(game, "finish", early="true")
    assert "1. Anna: 9 1. Ben: 9 3. Cleo: 6" in words(client.get(game))


def test_a_correction_tells_apart_names_that_are_cut_alike(client):
    game = client.start("luminos", "Maximiliane Berg", "Maximiliane Burg", "Ben")
    client.enter(game, "score", id="first-square", player=0, symbols="sun", value=2)
    choices = words(client.get(f"{game}?replaces=first-square"))
    assert "Player Maximiliane Berg (1) Maximiliane Burg (2) Ben Rarest" in choices
