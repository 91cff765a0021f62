import pytest

from tests.phones import words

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
    assert "5 + 6 + 617 2 markers × 3+ 6 Target row+ 0 Total23" in text
    assert "3 markers × 3+ 9 Target row+ 6 Total15" in text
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
