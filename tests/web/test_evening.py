import re
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.exchange.samples import EVENING, luminos_game, runes_game
from tests.phones import words
from tests.store.shelving import add, export, restore


def win(client, game, seat):
    client.enter(game, "score", player=seat, symbols=["sun", "moon", "star"], value=3)
    client.enter(game, "finish", early="true")


@pytest.fixture
def evening(client):
    """Ben, Anna and Ben have won."""
    games = [client.start("luminos", "Anna", "Ben", "Mia")]
    win(client, games[0], 1)
    for winner in 0, 1:
        games.append(client.send(f"{games[-1]}/rematch").location)
        win(client, games[-1], winner)
    return games


def test_each_result_has_the_standings_up_to_itself(guest, evening):
    pages = [guest.get(game) for game in evening]
    assert "this evening" not in words(pages[0])
    assert "Wins this evening: Anna 1 · Ben 1 · Mia 0" in words(pages[1])
    assert "Wins this evening: Ben 2 · Anna 1 · Mia 0" in words(pages[2])
    assert [game for game in evening[:2] if game.removeprefix("/games/") in pages[2].text] == []


def test_a_rematch_opens_with_the_standings(client, guest, evening):
    rematch = client.send(f"{evening[2]}/rematch").location
    assert "Wins this evening: Ben 2 · Anna 1 · Mia 0" in words(guest.get(rematch))


def test_a_deleted_game_does_not_count_but_the_one_before_it_does(client, evening):
    client.send(f"{evening[1]}/delete")
    assert "Ben 2 · Anna 0 · Mia 0" in words(client.get(evening[2]))


def test_a_game_of_another_day_is_no_part_of_the_evening(client, evening):
    client.send(f"{evening[0]}/date", day="2024-01-01")
    assert "Anna 1 · Ben 1 · Mia 0" in words(client.get(evening[2]))


def test_wins_follow_a_player_to_another_seat_and_no_old_name_is_told(client, guest, evening):
    client.send(f"{evening[2]}/players", {"players-0": "Ben", "players-1": "Anna", "players-2": ""})
    page = guest.get(evening[2])
    assert "Anna: 2 · Ben: 1 · Player 3: 0" in words(page)
    assert "Mia" not in page.text


def test_whoever_takes_a_seat_does_not_take_its_wins(client, evening):
    rematch = client.send(f"{evening[2]}/rematch").location
    client.send(f"{rematch}/players", {"players-1": "Oma"})
    assert "Wins this evening: Anna 1 · Oma 0 · Mia 0" in words(client.get(rematch))


def test_the_standings_come_straight_after_the_winner(client, evening):
    assert re.search(r'</section>\s*<p class="centred evening">', client.get(evening[2]).text)


def test_a_restore_keeps_the_standings(store, client, evening):
    backup = export(store)
    for game_id in (game.removeprefix("/games/") for game in evening):
        store.history.delete(game_id)
        store.history.erase(game_id)
    assert restore(store, backup).added == 3
    assert "Ben 2 · Anna 1 · Mia 0" in words(client.get(evening[2]))


def test_a_rematch_that_is_deleted_and_brought_back_counts_again(client, evening):
    client.send(f"{evening[1]}/delete")
    client.send(f"{evening[0]}/rematch")
    client.send(f"{evening[1]}/undelete")
    assert "Ben 2 · Anna 1 · Mia 0" in words(client.get(evening[2]))


def test_unnamed_seats_keep_their_wins_while_the_table_stays_the_same(client):
    first = client.start("luminos", count=2)
    win(client, first, 1)
    assert "Player 2: 1 · Player 1: 0" in words(
        client.get(client.send(f"{first}/rematch").location)
    )
    other = client.start("luminos", count=3)
    win(client, other, 1)
    assert "this evening" not in words(client.get(other))


def test_an_evening_has_these_peoples_games_of_any_kind_back_to_a_long_gap(store, client):
    hours_before = {
        13: luminos_game({"Anna": 9, "Ben": 1}, day=1),
        9: luminos_game({"Cleo": 9, "Dev": 1}, day=2),  # strangers bridge no gap
        6: runes_game({"Cleo": 5, "ben": 0}, day=3),
        0: luminos_game({"Anna": 1, "Ben": 9}, day=4),
    }
    for hours, game in hours_before.items():
        add(store, replace(game, started_at=EVENING - timedelta(hours=hours)))
    assert "Wins this evening: Ben 2 · Anna 0" in words(client.get(f"/games/{game.id}"))
