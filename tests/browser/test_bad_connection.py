import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.store import database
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
    return player.page.locator("#outbox :is(li, b)")


def lose_replies(player):
    """From now on entries reach the server, but nothing comes back."""
    statuses, sent = [], []

    def lose(route):
        is_entry = route.request.url.endswith("/events")
        if is_entry:
            sent.append(route)
        url, headers = route.request.url.replace(HOST, "127.0.0.1"), route.request.all_headers()
        cookies = "; ".join(f"{c['name']}={c['value']}" for c in player.page.context.cookies())
        reply = route.fetch(url=url, headers={**headers, "cookie": cookies})
        if is_entry:
            statuses.append(reply.status)
        # A poll that is under way when the entry is sent loses its reply too.
        route.abort() if sent else route.fulfill(response=reply)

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
    expect(anna.page.locator("#sun-0 em")).to_have_text(["3", "1", "2"])
    assert anna.box(".dock")["height"] < 640 / 4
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
    anna.page.unroute_all(behavior="ignoreErrors")  # a resend may be under way
    anna.saved("Star 6")
    expect(anna.column(0, "star")).to_have_text(["6"])


def test_undo_stays_undo_and_goes_on_back_into_what_is_saved(anna):
    anna.score(0, "sun", 1)
    anna.saved("Sun 1")
    go_offline(anna)
    anna.score(0, "sun", 2)
    column, spot = anna.page.locator("#sun-0 :is(.whole, .open)"), anna.box("#outbox button + *")
    for button, values in ("Undo", ["1"]), ("Undo", []), ("Redo", ["1"]):
        anna.press(button)
        expect(column).to_have_text(values)
        assert anna.box("#outbox button + *") == spot
    anna.page.context.set_offline(False)
    anna.saved("Last: Anna: Sun 1")
    expect(column).to_have_text(["1"])


def test_undoing_what_may_have_arrived_waits_for_the_server(anna):
    statuses = lose_replies(anna)
    anna.score(0, "star", 6)
    expect(anna.page.locator("#offline")).to_contain_text("No connection")
    anna.press("Undo")
    expect(waiting(anna).last).to_have_text("Undo: Anna: Star · 6")
    assert statuses == [200]
    anna.page.unroute_all(behavior="ignoreErrors")  # a resend may be under way
    anna.saved("Undone: Anna: Star 6")
    expect(anna.column(0, "star")).to_have_count(0)


@pytest.mark.parametrize("coins", [10, 6], ids=["a move", "the winning move"])
def test_an_undo_that_waits_gives_the_coins_back(phone, server, coins):
    player = runes_table(phone, coins, 40)
    player.stone(0, "gold", 3)
    player.saved("Gold")
    server.kill()
    player.press("Undo")
    expect(player.page.locator("#seat-0 .left")).to_have_text(str(coins))
    player.stone(0, "grey", 4)
    expect(player.page.locator("#seat-0 .left")).to_have_text(str(coins - 4))
    server.start()
    expect(player.page.locator("#seat-0 .left")).to_have_text(f"{coins - 4} in the tray")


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
    expect(anna.column(0, "star")).to_have_text(["4"])
    anna.saved("Sun 2")  # the changed entry has kept its place, before this one
    expect(anna.page.locator(".refused")).to_have_count(0)


def test_a_locked_database_leaves_the_entry_waiting(anna, server, store, monkeypatch):
    monkeypatch.setattr(database, "WRITE_LOCK_TIMEOUT_SECONDS", 0.01)
    store.database.close()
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


def test_a_refused_tiles_second_square_does_not_join_the_tile_before(anna):
    anna.score(0, "sun", 1)
    anna.saved("Sun 1")
    go_offline(anna)
    anna.score(0, "sun", 8, "moon", "star")
    anna.tap("#sun-0")
    anna.choose("same_tile", "true")
    anna.choose("value", 7)
    anna.page.context.set_offline(False)
    expect(anna.column(0, "sun")).to_have_text(["1", "7"])


def test_an_entry_that_came_after_the_finish_is_in_doubt_until_it_fits(anna, phone):
    go_offline(anna)
    ben = Player(phone(household=False))
    ben.page.goto(f"{anna.game}?panel=finish")
    ben.press("Finish and tally")
    ben.saved("finished")
    anna.score(0, "sun", 3)
    anna.page.context.set_offline(False)
    expect(anna.page.locator(".refused")).to_contain_text("The game is over")
    for player in anna, ben:
        expect(player.page.locator(".winner")).to_contain_text("An entry is in doubt")
    anna.press("Undo")
    ben.saved("Sun 3")
    expect(anna.page.locator(".refused")).to_have_count(0)


def test_entries_that_get_no_answer_are_not_retried_in_a_rush(anna):
    tries = []
    anna.page.route("**/events", lambda route: (tries.append(1), route.fulfill(status=502)))
    anna.score(0, "sun", 3)
    for _ in range(2):
        anna.page.wait_for_event("request", lambda request: "/live" in request.url)
    before = len(tries)
    anna.page.wait_for_timeout(500)
    assert len(tries) - before <= 4  # the tests' clock polls five times a second


def runes_table(phone, *coins):
    player = Player(phone())
    player.game = player.start("runes", "Anna", "Ben")
    player.press("Count the trays")
    for number in coins:
        player.press(str(number))
    player.press("Save")
    player.saved("Trays counted")
    return player


def overbuild(player, seat, owner, coins, matches, *breaks):
    player.tap(f"#seat-{seat}")
    player.press(owner)
    for count in breaks:
        player.choose("breaks", count)
    player.choose("coins", coins)
    player.choose("with", f"colour=grey&matches={matches}")


@pytest.mark.parametrize("reloaded", [False, True], ids=["same page", "reloaded"])
def test_two_phones_with_wrong_clocks_keep_the_order_of_play(phone, server, reloaded):
    a, b = runes_table(phone, 6, 36), Player(phone(household=False))
    wrong_clock = (
        "{ const real = Date.now; Date.now = () => real() + Number(sessionStorage.off ?? -9e8) }"
    )
    b.page.add_init_script(wrong_clock)
    with b.page.expect_response("**/live*"):
        b.page.goto(a.game)
    server.kill()
    a.stone(0, "grey", 1)
    b.stone(1, "grey", 1)
    a.stone(0, "grey", 1)
    b.page.evaluate("sessionStorage.off = 36e5")
    overbuild(b, 1, "Anna", 4, 5)
    a.stone(0, "gold", 2)
    b.page.evaluate("sessionStorage.off = -72e5")
    b.page.context.set_offline(True)
    server.start()
    expect(a.page.locator(".winner h2")).to_have_text("Anna wins")
    if reloaded:
        b.page.goto("about:blank")
    b.page.context.set_offline(False)
    if reloaded:
        b.page.goto(a.game)
    for player in a, b:
        expect(player.page.locator(".tray .left")).to_have_text(["4 in the tray", "30 in the tray"])


def test_panels_allow_what_the_waiting_entries_make_possible(phone):
    player = runes_table(phone, 40, 33)
    go_offline(player)
    player.stone(1, "grey", 3)
    player.tap("#seat-1")
    player.press("Line")
    expect(player.page.locator("#seat-1 em")).to_have_text("25")
    overbuild(player, 0, "Ben", 3, 4, 1)
    expect(player.page.locator(".left")).to_have_text(["36", "33 in the tray"])
    player.page.context.set_offline(False)
    expect(player.page.locator(".tray .left")).to_have_text(["36 in the tray", "33 in the tray"])


def test_no_link_takes_the_game_away(anna, server):
    server.kill()
    for path in ["Rules"], ["Luminos"], ["Menu", "First game?"], ["Deutsch"], ["Home page"]:
        for label in path:
            anna.press(label)
        expect(anna.page.locator(".toast")).to_contain_text("No connection")
        anna.page.evaluate("document.querySelector('.toast').remove()")
        assert anna.page.url == anna.game


@pytest.mark.parametrize("way", ["Back", "link"])
def test_the_game_comes_back_from_the_rules_without_the_server(anna, server, way):
    anna.score(0, "sun", 3)
    anna.saved("Sun 3")
    anna.press("Rules")
    anna.page.wait_for_url("**/rules*")
    server.kill()
    anna.page.go_back() if way == "Back" else anna.tap("[data-back]")
    expect(anna.column(0, "sun")).to_have_text(["3"])
    anna.score(0, "sun", 4)
    server.start()
    expect(anna.column(0, "sun")).to_have_text(["3", "4"])


def test_a_full_storage_is_named(anna):
    anna.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    go_offline(anna)
    anna.score(0, "sun", 3)
    expect(anna.page.locator("#offline")).to_contain_text("This browser's storage is full")
    anna.page.context.set_offline(False)
    anna.saved("Sun 3")


def test_a_refused_entry_outlasts_a_correction_made_from_its_panel(anna):
    anna.score(0, "sun", 1)
    anna.saved("Sun 1")
    go_offline(anna)
    anna.score(0, "sun", 8, "moon", "star")
    anna.page.context.set_offline(False)
    anna.press("Change")
    anna.tap(".values a")
    expect(anna.page.locator("dialog h2")).to_have_text("Correct this entry")
    anna.choose("value", 2)
    expect(anna.column(0, "sun")).to_have_text(["2"])
    expect(anna.page.locator(".refused")).to_contain_text("A square is too small")


def test_a_phone_stays_with_the_game_that_its_late_entry_has_reopened(phone):
    a, b = runes_table(phone, 3, 20), Player(phone(household=False))
    b.page.goto(a.game)
    go_offline(b)
    overbuild(b, 1, "Anna", 4, 5)
    a.stone(0, "grey", 3)
    a.press("Rematch")
    expect(a.page).not_to_have_url(a.game)
    b.page.context.set_offline(False)
    expect(b.page.locator(".tray .left")).to_have_text(["4 in the tray", "15 in the tray"])
    for _poll in range(2):
        b.page.wait_for_event("response")
    assert b.page.url == a.game
