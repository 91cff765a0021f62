import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.table import HOST, Player


@pytest.fixture
def anna(phone):
    player = Player(phone())
    player.game = player.start("luminos", "Anna", "Ben")
    return player


def go_offline(player):
    player.page.context.set_offline(True)
    expect(player.page.locator("#offline")).to_contain_text("No connection")


def waiting(player):
    return player.page.locator("#outbox b")


def lose_replies(player):
    """From now on entries reach the server, but nothing comes back."""
    statuses = []

    def lose(route):
        if route.request.url.endswith("/events"):
            url, headers = route.request.url.replace(HOST, "127.0.0.1"), route.request.all_headers()
            cookies = "; ".join(f"{c['name']}={c['value']}" for c in player.page.context.cookies())
            statuses.append(route.fetch(url=url, headers={**headers, "cookie": cookies}).status)
        route.abort()

    player.page.route("**/games/*/*", lose)
    return statuses


def test_entries_wait_and_are_sent_in_order(anna):
    go_offline(anna)
    for value in 3, 1, 2:
        anna.score(0, "sun", value)
    expect(waiting(anna)).to_have_text([f"Anna: Sun · {value}" for value in (3, 1, 2)])
    expect(anna.page.locator("#offline")).to_contain_text("do not reload")
    expect(anna.page.locator("#outbox small").first).to_have_text("Waiting, not saved yet.")
    expect(anna.column(0, "sun")).to_have_count(0)
    anna.page.context.set_offline(False)
    anna.saved("Sun 2")
    expect(anna.column(0, "sun")).to_have_text(["3", "1", "2"])
    expect(anna.page.locator("#offline")).to_be_empty()


def test_a_closed_tab_sends_its_entries_when_the_game_is_next_opened(anna, server):
    server.kill()
    anna.score(1, "moon", 4)
    anna.score(1, "moon", 5)
    expect(waiting(anna)).to_have_count(2)
    context = anna.page.context
    anna.page.close()
    server.start()
    context.clear_cookies()  # even with the session gone
    reopened = Player(context.new_page())
    reopened.page.goto(anna.game)
    reopened.saved("Moon 5")
    expect(reopened.column(1, "moon")).to_have_text(["4", "5"])


def test_a_lost_reply_does_not_double_the_entry(anna):
    statuses = lose_replies(anna)
    anna.score(0, "star", 6)
    expect(anna.page.locator("#offline")).to_contain_text("No connection")
    assert statuses == [200]
    anna.page.unroute_all()
    anna.saved("Star 6")
    expect(anna.column(0, "star")).to_have_text(["6"])


def test_an_unsent_entry_is_withdrawn_at_once(anna):
    go_offline(anna)
    anna.score(0, "sun", 1)
    anna.score(0, "sun", 2)
    anna.tap(anna.page.get_by_role("button", name="Withdraw").first)
    expect(waiting(anna)).to_have_text(["Anna: Sun · 2"])
    anna.page.context.set_offline(False)
    anna.saved("Sun 2")
    expect(anna.column(0, "sun")).to_have_text(["2"])


def test_withdrawing_what_may_have_arrived_waits_for_the_server(anna):
    statuses = lose_replies(anna)
    anna.score(0, "star", 6)
    expect(anna.page.locator("#offline")).to_contain_text("No connection")
    anna.press("Withdraw")
    expect(anna.page.locator("#outbox small")).to_contain_text("once the server answers")
    assert statuses == [200]
    anna.page.unroute_all()
    anna.saved("Undone: Anna: Star 6")
    expect(anna.column(0, "star")).to_have_count(0)


def test_a_refused_entry_stays_with_its_reason_and_holds_up_nothing(anna):
    go_offline(anna)
    anna.score(0, "sun", 8, "moon", "star")
    anna.score(1, "sun", 2)
    anna.page.context.set_offline(False)
    anna.saved("Sun 2")
    anna.page.reload()
    expect(anna.page.locator(".refused")).to_contain_text("Refused: A square is too small")
    anna.press("Change")
    anna.choose("value", 4)
    anna.saved("Sun, Moon and Star, 4 each")
    expect(anna.page.locator(".refused")).to_have_count(0)


def test_a_locked_database_leaves_the_entry_waiting(anna, server):
    with closing(sqlite3.connect(server.folder / "companion.sqlite3", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        anna.score(0, "sun", 3)
        expect(anna.page.locator("#offline")).to_contain_text("database is locked")
        expect(waiting(anna)).to_have_count(1)
    anna.saved("Sun 3")


def test_a_lost_session_cookie_does_not_lose_the_entry(anna):
    anna.page.context.clear_cookies()
    anna.score(0, "sun", 3)
    anna.saved("Sun 3")


def test_only_the_first_waiting_stone_is_the_opening(phone):
    player = Player(phone())
    player.start("runes", "Anna", "Ben")
    go_offline(player)
    player.tap("#seat-0")
    player.choose("colour", "grey")
    player.stone(1, "gold", 2)
    player.page.context.set_offline(False)
    player.saved("Gold, 2 matches, 4 coins")


@pytest.mark.parametrize("fate", ["withdrawn", "refused"])
def test_a_tiles_second_square_does_not_join_the_tile_before(anna, fate):
    anna.score(0, "sun", 1)
    anna.saved("Sun 1")
    go_offline(anna)
    anna.score(0, "sun", 8, *(["moon", "star"] if fate == "refused" else []))
    anna.tap("#sun-0")
    anna.choose("same_tile", "true")
    anna.choose("value", 7)
    if fate == "withdrawn":
        anna.tap(anna.page.get_by_role("button", name="Withdraw").first)
    anna.page.context.set_offline(False)
    expect(anna.column(0, "sun")).to_have_text(["1", "7"])


def test_an_entry_that_came_after_the_finish_can_be_tried_again(anna, phone):
    go_offline(anna)
    anna.score(0, "sun", 3)
    ben = Player(phone(household=False))
    ben.page.goto(f"{anna.game}?panel=finish")
    ben.press("Finish and tally")
    ben.saved("finished")
    anna.page.context.set_offline(False)
    expect(anna.page.locator(".refused")).to_contain_text("The game is over")
    anna.press("Undo")
    anna.saved("Undone")
    anna.press("Try again")
    anna.saved("Sun 3")


def test_entries_that_get_no_answer_are_not_retried_in_a_rush(anna):
    tries = []
    anna.page.route("**/events", lambda route: (tries.append(1), route.fulfill(status=502)))
    anna.score(0, "sun", 3)
    for _ in range(2):
        anna.page.wait_for_event("request", lambda request: "/live" in request.url)
    before = len(tries)
    anna.page.wait_for_timeout(500)
    assert len(tries) - before <= 2
