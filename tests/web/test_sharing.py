from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from companion.engine.entering import Receipt
from companion.engine.log import Step
from companion.i18n.seats import SeatName
from companion.web.result.fitting import cut_to
from companion.web.result.sharing import result_text
from tests.exchange.samples import luminos_game, random_game, runes_game
from tests.phones import words
from tests.store.shelving import add

GAME = luminos_game({"Anna": 5, "Ben": 9, "<Mia> &\uffff": 1})


def texts(response):
    picture = ElementTree.fromstring(response.data)
    known = {f"#{element.get('id')}" for element in picture.iter()}
    assert {use.get("href") for use in picture.iterfind(".//{*}use")} <= known
    return [text.text for text in picture.iterfind(".//{*}text")]


def test_the_line_and_the_picture_give_the_places_and_no_link(store, guest):
    add(store, GAME)
    text = "Luminos: Ben wins Ben: 20 points Anna: 16 points <Mia> &: 12 points"
    assert text in words(guest.get(f"/games/{GAME.id}/share"))
    picture = guest.get(f"/games/{GAME.id}/result.svg")
    assert picture.mimetype == "image/svg+xml"
    assert texts(picture)[:8] == ["LUMINOS", "Ben wins", "Ben", "20", "9", "1", "1", "+ 9"]
    assert "<Mia> &" in texts(picture)
    assert GAME.id not in picture.text


def test_the_picture_is_in_the_phones_language_and_has_its_date(store, guest):
    game = runes_game({"Anna": 1, "": 0})
    add(store, game)
    path = f"/games/{game.id}/result.svg?lang=de"
    assert {"Spieler 2 gewinnt", "01.03.2025"} <= set(texts(guest.get(path)))
    assert "<2 Mar 2025" in texts(guest.get(f"{path}&day=<2+Mar%002025"))


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (
            runes_game({"Mia": 2, "Ben": 0}),
            ["Runes: Ben wins", "Ben: 0 coins left", "Mia: 2 coins left"],
        ),
        (
            luminos_game({"Mia": 2, "Ben": 2}),
            [
                "Luminos: Mia and Ben share the win",
                "Level on 13 points and on complete rows (1), so the win is shared.",
                "Mia: 13 points",
                "Ben: 13 points",
            ],
        ),
    ],
)
def test_the_text_names_the_game_the_winner_and_what_became_of_a_tie(game, lines):
    assert result_text(game).splitlines() == lines


@pytest.mark.parametrize("sign", ["👨‍👩‍👧", "🇩🇪", "👍🏽", "❤️", "1️⃣", "🏳️‍🌈", "कि"])
def test_a_name_is_cut_between_whole_signs(sign):
    for ems in range(3, 15):
        cut = cut_to(ems, SeatName("A" + sign * 20, 1, shared=False, alike=False))
        assert cut.replace(sign, "") == "A…"


def test_names_that_are_cut_short_can_still_be_told_apart(store, guest):
    game = runes_game({"W" * 39 + "a": 1, "W" * 39 + "b": 0})
    add(store, game)
    shown = texts(guest.get(f"/games/{game.id}/result.svg"))
    assert [text[-6:] for text in shown if text.endswith(")")] == ["W… (2)", "W… (1)"]


def test_the_line_and_the_picture_say_when_an_entry_is_in_doubt(store, guest):
    add(store, GAME)
    held = Step(GAME.lines[0])
    store.games.change(GAME.id, lambda game: Receipt(replace(game, held=(held,)), held.line.id))
    assert "An entry is in doubt" in texts(guest.get(f"/games/{GAME.id}/result.svg"))[2]
    assert "12 points An entry is in doubt" in words(guest.get(f"/games/{GAME.id}/share"))


@pytest.mark.parametrize("page", ["share", "result.svg"])
def test_there_is_nothing_to_share_before_the_end(store, guest, page):
    game = random_game(1, steps=3)
    add(store, game)
    assert guest.get(f"/games/{game.id}/{page}").location == f"/games/{game.id}"
    assert guest.get(f"/games/no-such-game-anywhere/{page}").status_code == 404
