import re
from datetime import UTC, datetime

import pytest

from tests.exchange.samples import luminos_game
from tests.phones import words
from tests.store.shelving import add

SHEETS = {
    "count": 2,
    "players-0": "Anna",
    "p0-sun": ["2", "3", " 4", "", ""],
    "p0-moon": ["5", "1"],
    "p0-star": ["3", "3"],
    "p0-markers_used": ["sun"],
    "p1-sun": ["1"] * 9,
}


def tally(phone, **changes):
    return phone.get("/tally", query_string={**SHEETS, "tally": 1, **changes})


def test_anyone_gets_the_explained_result(guest):
    text = words(tally(guest))
    assert "Anna wins The highest total: 23 points." in text
    assert "4 struck" in text
    assert "5 + 6 + 617 2 markers × 3 + 6 Target row+ 0 Total23" in text
    assert "3 markers × 3 + 9 Target row+ 6 Total15" in text
    assert "Save as a game" not in text


@pytest.mark.parametrize(
    ("changes", "message", "kept"),
    [
        ({"p1-moon": ["2", "", "7"]}, "Player 2, Moon, row 2: This box is empty", "7"),
        ({"p0-star": ["17"]}, "Anna, Star, row 1: “17” is not a number from 1 to 16.", "17"),
        ({"p0-star": ["²"]}, "Anna, Star, row 1: “²” is not a number", "²"),
        ({"p0-star": ["9"] * 13}, "Anna: A column ends at row 12", "9"),
        ({"players-1": "n" * 41}, "40 characters at most", "n" * 41),
    ],
)
def test_a_fault_is_named_and_what_was_typed_is_kept(guest, changes, message, kept):
    response = tally(guest, **changes)
    assert response.status_code == 422
    assert message in words(response)
    assert f'value="{kept}"' in response.text


def test_the_household_saves_it_once(client, guest):
    assert guest.send("/tally", SHEETS).status_code == 403
    game = client.send("/tally", SHEETS, id="one-form").location
    assert client.send("/tally", SHEETS, id="one-form").location == game
    assert [event["type"] for event in client.events(game)] == ["sheet", "sheet", "finish"]
    assert "Anna wins" in words(client.get(game))
    client.send(f"{game}/delete")
    assert client.get(client.send("/tally", SHEETS, id="one-form").location).status_code == 200


def games_in(store):
    return store.history.games(None, None, 0, 10)


def form_id(response):
    return re.search(r'name="id" value="([^"]+)"', response.text)[1]


@pytest.mark.parametrize("given", [{}, {"id": "one-form"}], ids=["a bookmark", "with its id"])
def test_back_and_saving_again_stores_nothing_more(client, store, given):
    assert "saved this tally before" not in words(tally(client, **given))
    game = client.send("/tally", SHEETS, id=form_id(tally(client, **given))).location
    record = client.record(game)
    again = tally(client, **given)
    assert "saved this tally before" in words(again)
    assert client.send("/tally", SHEETS, id=form_id(again)).location == game
    assert client.record(game) == record
    assert len(games_in(store)) == 1


def test_a_mended_tally_replaces_the_saved_one_and_keeps_its_link_and_date(client, store):
    game = client.send("/tally", SHEETS, id="one-form", played="2025-03-09").location
    mended = {**SHEETS, "count": 3, "players-0": "Anne", "p2-sun": ["9"], "p2-moon": ["9"]}
    assert client.send("/tally", {**mended, "p2-star": ["9"]}, id="one-form").location == game
    [stored] = games_in(store)
    assert [(seat.name, seat.score) for seat in stored.seats] == [("Anne", 23), ("", 15), ("", 36)]
    assert stored.started_at == datetime(2025, 3, 9, 12, tzinfo=UTC)


def test_another_tally_with_the_same_numbers_is_another_game(client, store):
    for _ in range(2):
        client.send("/tally", SHEETS, id=form_id(client.get("/tally")))
    assert len(games_in(store)) == 2


def test_a_guest_does_not_learn_that_a_tally_was_saved(client, guest):
    game = client.send("/tally", SHEETS, id="one-form").location
    page = tally(guest, id="one-form")
    assert game.rpartition("/")[2] not in page.text
    assert "saved this tally before" not in words(page)


def test_the_date_is_a_day_in_the_phones_zone(client):
    game = client.send("/tally", SHEETS, played="2025-01-05", utc_offset=13 * 60).location
    record = client.record(game)
    times = {record["started_at"], *(event["at"] for event in record["events"])}
    assert set(map(datetime.fromisoformat, times)) == {datetime(2025, 1, 4, 23, tzinfo=UTC)}


def test_a_tally_of_a_past_day_comes_after_that_evenings_other_games(client, store):
    add(store, luminos_game({"Cleo": 5, "Dev": 3}))  # at 18:30 on that day
    client.send("/tally", SHEETS, played="2025-03-01")
    assert [game.players[0] for game in games_in(store)] == ["Anna", "Cleo"]
    assert games_in(store)[0].started_at == datetime(2025, 3, 1, 18, 31, tzinfo=UTC)


@pytest.mark.parametrize(
    ("played", "message"),
    [("soon", "enter a date"), ("0024-01-01", "too long ago"), ("9999-12-31", "in the future")],
)
def test_a_bad_date_is_refused_and_the_sheets_are_kept(client, store, played, message):
    response = client.send("/tally", SHEETS, played=played)
    assert response.status_code == 422
    assert message in words(response)
    assert "Anna wins" in words(response)
    assert f'value="{played}"' in response.text
    assert games_in(store) == []


def test_a_sheet_beyond_the_players_is_kept_and_not_counted(guest):
    third = {"players-2": "Cleo", "p2-sun": ["7"]}
    form = guest.get("/tally", query_string={**SHEETS, **third}).text
    assert '<input type="hidden" name="p2-sun" value="7">' in form
    assert "Cleo" not in words(tally(guest, **third))


def test_a_right_to_left_name_leaves_the_message_in_order(guest):
    response = tally(guest, **{"players-0": "שרה", "p0-star": ["17"]})
    assert "\u2068שרה\u2069, Star, row 1" in words(response)
