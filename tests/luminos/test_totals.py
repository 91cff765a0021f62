"""A seat of which only the total is known, and "Just my sheet"."""

import csv
import io
from contextlib import closing

import pypdfium2
import pytest

from companion.engine.refusal import Refusal
from companion.exchange.records import from_record, to_result
from companion.exchange.spreadsheet import write_csv
from tests.phones import words

ROW = {"type": "score", "player": 0, "symbols": ["sun", "moon", "star"], "value": 4}
FINISH = {"type": "finish"}


def total(player, points, rows=None):
    return {"type": "total", "player": player, "total": points, "complete_rows": rows}


def game_of(*events, seats=2):
    record = {"format": 1, "game": "luminos", "players": ["Anna", "Ben", "Cleo", "Dev"][:seats]}
    return from_record({**record, "events": list(events)})


def test_the_seat_has_nothing_but_its_total():
    result = to_result(game_of(ROW, total(1, 42), FINISH))
    assert result["winners"] == [1]
    assert result["players"][1] == {
        **{"name": "Ben", "sun": [], "moon": [], "star": [], "complete_rows": None},
        **{"marker_points": 0, "target_bonus": 0, "total": 42, "rank": 1},
    }


@pytest.mark.parametrize(
    ("rows", "ranks"),
    [
        ((5, 4, 3), [1, 2, 3]),
        ((5, 5, 0), [1, 1, 3]),
        ((None, None, None), [1, 1, 1]),
        ((0, None, None), [1, 1, 1]),
        ((4, None, 5), [3, 1, 1]),
    ],
)
def test_a_tie_is_shared_with_whoever_gave_no_rows(rows, ranks):
    game = game_of(*(total(seat, 42, each) for seat, each in enumerate(rows)), seats=3)
    assert [player.rank for player in game.result.players] == ranks


@pytest.mark.parametrize(("seats", "most"), [(2, 591), (3, 543), (4, 495)])
def test_the_highest_total_is_that_of_a_full_sheet(seats, most):
    column = [16] * (14 - seats)
    full = {"type": "sheet", "player": 0, "sun": column, "moon": column, "star": column}
    game = game_of(full, total(1, most), seats=seats)
    assert [player.score for player in game.result.players[:2]] == [most, most]
    with pytest.raises(Refusal, match="total_range"):
        game_of(total(1, most + 1), seats=seats)


@pytest.mark.parametrize(
    ("events", "code"),
    [
        ([total(0, -1)], "total_range"),
        ([total(0, 42, 13)], "rows_range"),
        ([total(0, 42, -1)], "rows_range"),
        ([ROW, total(0, 42)], "total_not_alone"),
        ([total(0, 42), ROW], "total_not_alone"),
        ([total(0, 42), total(0, 42)], "total_not_alone"),
        ([total(0, 42), {"type": "marker", "player": 0, "symbol": "sun"}], "total_not_alone"),
    ],
)
def test_what_is_refused(events, code):
    with pytest.raises(Refusal) as refused:
        game_of(*events)
    assert (refused.value.code, refused.value.index) == (code, len(events) - 1)


def test_the_csv_leaves_empty_what_is_not_known():
    text = b"".join(write_csv([game_of(ROW, total(1, 42), FINISH)])).decode("utf-8-sig")
    columns = ("sun", "complete_rows", "marker_points", "target_bonus", "total")
    cells = [[row[column] for column in columns] for row in csv.DictReader(io.StringIO(text))]
    assert cells == [["4", "1", "9", "0", "21"], ["", "", "", "", "42"]]


@pytest.fixture
def my_sheet(client):
    game = client.start("luminos", "Anna", "Ben", "Cleo", keep="sheet")
    client.enter(game, **ROW)
    client.enter(game, **{**ROW, "symbols": "sun"})
    return game


def finish(client, game, ben, cleo, **more):
    return client.enter(
        game, "finish", totals="true", **{"p1-score": ben, "p2-score": cleo}, **more
    )


def test_only_my_sheet_is_shown_until_the_finish(client, my_sheet):
    assert "Ben" not in words(client.get(my_sheet)) + words(client.get("/"))
    assert "Ben 9" not in words(client.get("/history"))
    asked = words(client.get(f"{my_sheet}?panel=finish"))
    assert "4 + 4 + 412 3 markers × 3 + 9 Target row+ 0 Total21" in asked
    assert "Cleo" in asked
    assert "reached" not in asked


def test_the_finish_and_the_totals_are_one_step(client, my_sheet):
    for _repeat in range(2):
        assert finish(client, my_sheet, 42, 0, id="the-finish").status_code == 303
    assert [event["type"] for event in client.events(my_sheet)[2:]] == ["total", "total", "finish"]
    client.enter(my_sheet, "undo", target="the-finish")
    assert len(client.events(my_sheet)) == 2


@pytest.mark.parametrize(("ben", "doubted"), [(20, False), (30, True)])
def test_a_second_phones_finish_is_a_copy_only_with_the_same_totals(
    client, guest, my_sheet, ben, doubted
):
    finish(client, my_sheet, 20, 5)
    finish(guest, my_sheet, ben, 5, hold="if-early")
    doubt = "In doubt: “Game finished, with totals of 30 and 5”"
    assert (doubt in words(client.get(my_sheet))) == doubted
    assert client.events(my_sheet)[2]["total"] == 20


def test_after_an_undo_the_finish_offers_the_totals_again(client, my_sheet):
    finish(client, my_sheet, 42, 20, id="the-finish")
    client.enter(my_sheet, "undo", target="the-finish")
    assert 'name="p2-score" value="20"' in client.get(f"{my_sheet}?panel=finish").text


def test_no_screen_leaves_a_seat_without_its_total(client):
    game = client.start("luminos", "Anna", "Ben")
    for seat in 0, 1:
        client.enter(game, "total", id=f"the-total-{seat}", player=seat, total=42)
    assert 'name="removal"' not in client.get(f"{game}?replaces=the-total-1").text
    client.enter(game, "undo", target="the-total-1")
    asked = client.get(f"{game}?panel=finish").text
    assert ('name="p0-score"' in asked, 'name="p1-score"' in asked) == (False, True)


@pytest.mark.parametrize(("anna", "twice"), [(21, True), (22, False)])
def test_one_game_on_two_sheets_is_pointed_out_until_one_is_deleted(client, my_sheet, anna, twice):
    finish(client, my_sheet, 9, 30)
    bens = client.start("luminos", "Ben", "anna", "Cleo", keep="sheet")
    finish(client, bens, anna, 30)
    for game in my_sheet, bens:
        assert ("Delete this copy" in client.get(game).text) == twice
    client.send(f"{bens}/delete")
    assert "Delete this copy" not in client.get(my_sheet).text


def test_a_bad_total_names_its_player_and_keeps_the_others(client, my_sheet):
    refused = finish(client, my_sheet, 42, 544)
    assert "Cleo: “544” is not a number from 0 to 543." in words(refused)
    assert 'value="42"' in refused.text
    assert len(client.events(my_sheet)) == 2


def test_nothing_is_made_up_about_the_other_sheets(client, my_sheet):
    finish(client, my_sheet, 21, 20)
    page = words(client.get(my_sheet))
    assert "Level on 21 points. Without the complete rows to decide, the win is shared." in page
    assert "Nobody reached" not in page
    assert "How it went" not in page
    with closing(pypdfium2.PdfDocument(client.get(f"{my_sheet}/result.pdf").data)) as document:
        pdf = document[0].get_textpage().get_text_bounded()
    assert (page.count("Total only"), pdf.count("Total only"), pdf.count("–")) == (2, 2, 10)
    for path in "/stats", "/stats/player?player=ben", "/history":
        assert "Ben" in words(client.get(path))


def test_the_rematch_is_my_sheet_again(client, my_sheet):
    finish(client, my_sheet, 42, 20)
    assert client.record(client.send(f"{my_sheet}/rematch").location)["options"] == {
        "my_sheet": True
    }
