"""One move that two phones have entered."""

import re

import pytest
from werkzeug.datastructures import MultiDict

from companion.engine.rules import Finish
from companion.runes.rules import events as runes
from tests.pdf.paper import text
from tests.phones import words
from tests.web.late_entries import DOUBT, OVERBUILD, grey, send, trays


@pytest.mark.parametrize(("change", "left"), [("correction", 1), ("undo", 3)])
def test_a_second_copy_of_the_winning_move_does_not_replace_it(client, guest, store, change, left):
    game = client.start("runes")
    guest.token()
    send(client, game, runes.TrayShows(0, 3))
    send(client, game, grey(0, 3), id="the-winner")
    send(guest, game, grey(0, 3), id="its-copy", hold="if-early")
    if change == "undo":
        client.enter(game, "undo", target="the-winner")
    else:
        send(client, game, grey(0, 2), replaces="the-winner")
    assert send(guest, game, grey(0, 3), id="its-copy", hold="always").status_code == 303
    assert trays(store, game) == [left, 40]


def test_whatever_shows_a_result_says_that_a_move_may_count_twice(client, guest):
    game = client.start()
    for phone in client, guest:
        phone.enter(game, "score", player=0, symbols="sun", value=3)
    client.enter(game, "finish", early="true")

    def doubted():
        shown = [client.get(game + page).text for page in ("", "/share", "/result.svg")]
        shown[0] = re.sub(r"<template.*?</template>", "", shown[0], flags=re.DOTALL)
        shown.append(client.get("/history").text)
        shown.append(text(client.get(f"{game}/result.pdf").data))
        return ["in doubt" in " ".join(each.split()) for each in shown]

    assert doubted() == [True] * 5
    copy = re.search(r'data-about="(.*?)"', client.get(game).text)[1]
    client.enter(game, "confirm", target=copy)
    assert doubted() == [False] * 5


def test_two_phones_finishing_leave_no_doubt(client, guest):
    game = client.start()
    for phone in client, guest:
        assert send(phone, game, Finish(early=True), hold="if-early").status_code == 303
    assert (len(client.events(game)), DOUBT in client.get(game).text) == (1, False)


def test_a_missed_stone_that_arrives_after_all_is_pointed_out(client, guest, store, clock):
    game = client.start("runes", "Anna", "Ben")
    clock[0] = 100
    send(guest, game, OVERBUILD, missed="true")
    send(client, game, grey(0, 2), waited=60)
    send(client, game, runes.Stone(0, "gold", 2), waited=40)
    page = client.get(game)
    assert "Two phones entered “Anna: Grey, 4 matches" in words(page)
    client.enter(
        game, "undo", target=re.search(r'data-about="(.*?)"', page.text)[1], removal="true"
    )
    assert trays(store, game) == [38, 35]


def answer(phone, game, button):
    """Presses that button of the first question."""
    notice = phone.get(game).text.split('class="notice"')[1]
    form = next(form for form in notice.split("<form") if f">{button}" in form)
    fields = MultiDict(re.findall(r'name="(\w+)" value="(.*?)"', form.partition("</form")[0]))
    assert phone.post(f"{game}/events", data=fields).status_code == 303


AWAY = {"hold": "always", "waited": 30}


@pytest.mark.parametrize("seen", [1, None], ids=["our page", "a program"])
def test_a_move_that_the_other_phone_entered_long_before(client, guest, store, clock, seen):
    game = client.start("runes")
    send(client, game, runes.TrayShows(1, 21))
    send(client, game, runes.Stone(1, "gold", 3))
    clock[0] = 42
    send(guest, game, runes.Stone(1, "gold", 3), **AWAY, seen=seen)
    answer(client, game, "Undo one")
    assert trays(store, game) == [40, 15]


def test_the_same_move_again_is_no_double_from_a_phone_that_saw_the_first(client, guest, clock):
    game = client.start("runes")
    send(client, game, grey(1, 3))
    clock[0] = 90
    send(guest, game, grey(1, 3), **AWAY, seen=1)
    assert "Two phones" not in client.get(game).text


@pytest.mark.parametrize("apart", [0, 5], ids=["all at once", "turn by turn"])
@pytest.mark.parametrize(("button", "left"), [("Undo one", [35, 34]), ("Keep both", [31, 28])])
def test_one_answer_settles_a_stretch(client, guest, store, clock, apart, button, left):
    game = client.start("runes", "Anna", "Ben")
    send(client, game, runes.Opening(0, "grey"))
    moves = [grey(1, 2), grey(0, 3), runes.Stone(1, "gold", 2), grey(0, 1)]
    for number, move in enumerate(moves):
        clock[0] = 13 + number * apart
        send(guest, game, move)
    clock[0] = 100
    for number, move in enumerate(moves):
        send(client, game, move, hold="always", seen=1, waited=99 - number * (apart or 0.1))
    assert "Two phones entered the same 4 moves" in words(client.get(game))
    answer(guest, game, button)
    assert (trays(store, game), 'class="notice"' in client.get(game).text) == (left, False)


@pytest.mark.parametrize("waited", [70, 30], ids=["tapped earlier", "tapped later"])
def test_the_winning_move_from_two_phones_is_a_copy(client, guest, store, clock, waited):
    game = client.start("runes")
    send(client, game, runes.TrayShows(0, 3))
    clock[0] = 50
    send(client, game, grey(0, 3), id="the-winner")
    clock[0] = 100
    copy = {"id": "its-copy", "hold": "always", "seen": 1, "waited": waited}
    assert send(guest, game, grey(0, 3), **copy).status_code == 303
    assert DOUBT not in client.get(game).text
    client.enter(game, "undo", target="the-winner")
    send(guest, game, grey(0, 3), **copy)
    assert trays(store, game) == [3, 40]


def test_an_entry_in_doubt_does_not_hide_the_question(client, guest):
    game = client.start("runes")
    send(client, game, runes.Break(1), hold="always")
    for phone in client, guest:
        send(phone, game, grey(0, 2))
    page = words(client.get(game))
    assert page.index("Two phones entered") < page.index("In doubt")
