"""A finished game as a PDF."""

from datetime import date

import pytest

from companion.engine import GAMES
from companion.exchange.records import from_record
from companion.i18n import LANGUAGES, in_language
from companion.pdf import render_result
from tests.pdf.paper import metadata, pages, text

DAY = date(2025, 3, 14)
FINISH = {"type": "finish", "early": True}


def game(kind, players, *events):
    record = {"format": 1, "game": kind, "players": players, "events": list(events)}
    return from_record(record)


def sheet(player, sun, moon, star, used=()):
    columns = {"sun": sun, "moon": moon, "star": star}
    return {"type": "sheet", "player": player, **columns, "markers_used": list(used)}


def test_luminos_shows_the_sheets_and_the_sum():
    anna = sheet(0, [2, 4, 1, 1, 1, 1, 1, 1, 13], [3, 5], [6, 7, 11], ["moon"])
    data = render_result(game("luminos", ["Anna", "Ben"], anna, FINISH), DAY)
    words = text(data)
    assert metadata(data)["Title"] == "Luminos result"
    assert "Anna wins The highest total: 39 points." in words
    assert "Sun 6 0 Moon 8 0 Star 13 0 Unused markers 6 9 Target row 6 0 Total 39 9" in words
    assert "font lacks" not in words
    assert "2 4 1 1 1 1 1 1 13 6 3 5 8 6 7 11 13" in words


def test_runes_shows_the_trays_in_german():
    line = {"type": "formation", "player": 1, "shape": "line"}
    finished = game("runes", ["Ελένη", "李"], line, {"type": "tray", "player": 0, "coins": 0})
    with in_language("de"):
        words = text(render_result(finished, DAY))
    assert "März 2025 Ελένη gewinnt" in words
    assert "1 Formation 35 Münzen" in words
    assert "weil der Schrift Zeichen fehlen: Spieler 2" in words


CROWDED = [
    *((kind, GAMES[kind].seats[end], []) for kind in GAMES for end in (0, -1)),
    ("luminos", 2, [sheet(seat, [16] * 12, [16] * 12, [16] * 11) for seat in range(2)]),
    ("luminos", 4, [sheet(seat, [16] * 10, [16] * 10, [16] * 9) for seat in range(4)]),
]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(("kind", "seats", "events"), CROWDED)
def test_a_shared_win_of_long_names_fits_one_page(kind, seats, events, code):
    finished = game(kind, ["W" * 38 + f"{seat}李" for seat in range(seats)], *events, FINISH)
    with in_language(code):
        (page,) = pages(render_result(finished, DAY, "letter"))
    assert page.size == (215.9, 279.4)
    assert page.margin >= 6
    assert not page.collisions
    assert all(page.text.count(f"… ({seat + 1})") >= 3 for seat in range(seats))
