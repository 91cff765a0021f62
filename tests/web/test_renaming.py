import html
import re

import pytest

from companion.exchange.records import from_record, to_record
from tests.exchange.samples import THREE_GAMES, runes_game
from tests.phones import words
from tests.store.shelving import add, export


@pytest.fixture(autouse=True)
def _three_games(store):
    add(store, *THREE_GAMES)


def versions(store):
    return [store.games.load(game.id).version for game in THREE_GAMES]


def press_undo(client, page):
    form = re.search(r'action="(/stats/undo[^"]+)">(.*?)</form>', page.text, re.S)
    fields = re.findall(r'name="(\w+)" value="([^"]*)"', form[2])
    return client.post(form[1], data={name: html.unescape(value) for name, value in fields})


def test_a_rename_sent_twice_counts_once(store, client):
    answers = [client.send("/stats/rename?player=ben", name="Benno") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [303, 303]
    for answer in answers:
        assert "Ben is now Benno, in every game." in words(client.get(answer.location))
    assert versions(store) == [2, 1, 1]


def test_a_merge_asks_first_and_back_leads_to_the_merged_player(store, client):
    asked = client.send("/stats/rename?player=<i>benny", name="BEN")
    assert asked.status_code == 303
    assert "Are <i>Benny and Ben the same person?" in words(client.get(asked.location))
    assert versions(store) == [1, 1, 1]
    client.send("/stats/rename?player=<i>benny", name="Ben", merge="true")
    for back in asked.location, "/stats/rename?player=<i>benny", "/stats/player?player=<i>benny":
        page = words(client.get(back, follow_redirects=True))
        assert "<i>Benny is now Ben, in every game. Undo" in page
        assert "Luminos Plays 2 Win 1" in page


@pytest.mark.parametrize("later", [False, True])
def test_a_merge_can_be_undone_at_once_or_later(store, client, later):
    before = export(store)
    merged = client.send("/stats/rename?player=<i>benny", name="Ben", merge="true")
    page = client.get("/stats/rename?player=ben" if later else merged.location)
    for _ in range(2):
        undone = client.get(press_undo(client, page).location)
        assert "Undone: <i>Benny has these games back." in words(undone)
    assert (export(store), versions(store)) == (before, [1, 3, 1])


@pytest.mark.parametrize("players", [["Ben", "ben"], ["Ben", "Benno"]])
def test_every_game_is_only_said_when_it_is_true(store, client, players):
    other = from_record({**to_record(runes_game({"A": 1, "B": 0}, day=3)), "players": players})
    add(store, other)
    if "Benno" in players:
        store.history.delete(other.id)
    page = words(client.get(client.send("/stats/rename?player=ben", name="Benno").location))
    assert "Ben is now Benno, in 1 game. 1 game keeps the old name" in page
    assert "every game" not in page


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Please enter a name."),
        ("x" * 41, "40 characters at most"),
        ("Anna", "both played in this game: Luminos Mar 1, 2025, 6:30 PM UTC Winner: Anna 16 Ben"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_changes_nothing(store, client, name, reason):
    page = client.send("/stats/rename?player=ben", name=name, merge="true")
    assert page.status_code == 422
    assert reason in words(page)
    assert f'name="name" value="{name}"' in page.text
    assert versions(store) == [1, 1, 1]


def test_an_unknown_player_and_a_guest_are_turned_away(store, client, guest):
    assert client.get("/stats/player?player=nobody").status_code == 404
    assert client.send("/stats/rename", name="Somebody").status_code == 404
    assert client.get("/stats/merge?player=ben&into=nobody").location == "/stats/rename?player=ben"
    assert client.send("/stats/undo-renaming?player=ben", renaming="9" * 30).location == "/stats"
    assert guest.send("/stats/rename?player=ben", name="Benno").status_code == 403
    assert guest.send("/stats/undo-renaming?player=ben").status_code == 403
    assert versions(store) == [1, 1, 1]
