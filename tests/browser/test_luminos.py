import pytest
from playwright.sync_api import expect

from tests.browser.table import Player


@pytest.fixture
def anna(phone):
    player = Player(phone())
    player.start("luminos", "Anna", "Ben", "Cleo", "Dev")
    return player


def taps(player, act, *args):
    before = player.taps
    act(*args)
    player.saved("saved")
    return player.taps - before


def test_a_whole_game_from_the_qr_code_to_the_rematch(phone):
    player = Player(phone())
    page = player.page
    assert "key" not in page.url
    first_game = player.start("luminos", count=4)
    assert player.taps == 2
    assert not page.evaluate("isSecureContext")
    page.evaluate("window.neverReloaded = true")

    for value in range(1, 7):
        assert taps(player, player.score, 0, "sun", value) == 2
        assert taps(player, player.score, 1, "moon", 2, "sun", "star") == 4
        assert taps(player, player.score, 2, "star", value, "moon") == 3
        assert player.fits()
    expect(page.locator("#sun-1 .whole")).to_have_count(6)
    expect(page.locator("#sun-0 .whole")).to_have_count(0)

    player.score(0, "sun", 2)
    expect(page.locator(".banner")).to_contain_text("Last round! Row 7: Player 1")
    expect(page.locator("#announcer")).to_contain_text("Last round!")
    player.press("Same tile")
    player.choose("symbols", "sun")
    player.choose("value", 5)
    expect(player.column(0, "sun")).to_have_text(["1", "2", "3", "4", "5", "6", "5", "2"])

    player.press("Finish")
    expect(page.locator(".bonuses li")).to_have_text(
        ["Player 1 +6", "Player 2 not reached", "Player 3 not reached", "Player 4 not reached"]
    )
    player.press("Finish and tally")
    expect(page.locator(".winner h2")).to_have_text("Player 2 wins")
    expect(page.locator(".tally .total")).to_have_text(["45", "15", "9", "9"])
    assert page.evaluate("window.neverReloaded")

    player.press("Undo")
    expect(page.locator(".banner")).to_be_visible()
    player.press("Redo")
    player.press("Rematch")
    expect(page.locator(".pad .total")).to_have_text(["9"] * 4)
    assert page.url != first_game


def test_count_for_me_with_a_marker_and_it_is_remembered(anna):
    anna.tap("#seat-1")
    anna.choose("markers", "sun")
    for symbol, count in ("sun", 1), ("moon", 5), ("star", 4):
        anna.choose(symbol, count)
    anna.press("Score it")
    anna.saved("2 suns are rarest, sun marker")
    expect(anna.page.locator("#seat-1 .total")).to_have_text("6")
    anna.tap("#moon-1")
    expect(anna.page.locator("dialog h2")).to_have_text("Count for Ben")
    anna.press("I'll count")
    anna.press("9–16")
    anna.choose("value", 12)
    anna.saved("Moon 12")


def test_a_marker_alone_and_then_it_is_not_offered(anna):
    for left in 3, 2:
        anna.tap("#sun-0")
        anna.press("Use marker")
        anna.press("Without a square")
        expect(anna.page.locator("dialog [name=markers]:enabled")).to_have_count(left)
        anna.tap(anna.page.locator("dialog [name=markers]:enabled").first)
        anna.press("Save")
        anna.saved("marker used")


def test_a_value_is_corrected_from_its_column_and_removed_from_the_log(anna):
    for value in 3, 4:
        anna.score(0, "sun", value)
        anna.saved(f"Sun {value}")
    anna.tap("#sun-0")
    anna.tap(anna.page.locator(".values a").first)
    anna.choose("player", 1)
    anna.choose("value", 6)
    anna.saved("corrected")
    expect(anna.column(1, "sun")).to_have_text(["6"])
    anna.press("Menu")
    anna.press("All entries")
    anna.tap(anna.page.locator(".log a").first)
    anna.press("Remove")
    anna.saved("Removed: Anna: Sun 4")
    expect(anna.column(0, "sun")).to_have_count(0)
    anna.press("Undo")
    expect(anna.column(0, "sun")).to_have_text(["4"])
    expect(anna.column(1, "sun")).to_have_text(["6"])


def test_a_refusal_reopens_the_panel_as_it_was(anna):
    anna.score(0, "sun", 8, "moon", "star")
    expect(anna.page.locator("dialog .problem")).to_contain_text("score 1 to 5 each")
    expect(anna.page.locator("dialog [name=symbols]:checked")).to_have_count(3)
    anna.choose("value", 5)
    anna.saved("Sun, Moon and Star, 5 each")


def test_a_double_tap_counts_once_wherever_it_lands(anna):
    anna.score(0, "sun", 1)
    anna.saved("Sun 1")
    anna.double_tap("#moon-2")  # the panel's keys come up under this column
    expect(anna.page.locator("dialog h2")).to_have_text("Cleo scores")
    anna.double_tap('dialog [value="3"]')
    anna.saved("Moon 3")
    anna.double_tap("#undo")
    anna.saved("Undone: Cleo: Moon 3")
    expect(anna.page.locator(".column [data-mark]")).to_have_text(["1"])


def test_reload_back_and_a_restart_return_to_the_same_game(anna, server):
    anna.score(3, "star", 7)
    anna.saved("Star 7")
    anna.press("Rules")
    anna.page.wait_for_url("**/rules*")
    server.kill()
    server.start()
    anna.page.go_back()
    anna.page.reload()
    anna.score(3, "star", 2)
    expect(anna.column(3, "star")).to_have_text(["7", "2"])


def test_names_are_changed_during_play_and_offered_next_time(anna, server):
    anna.press("Menu")
    anna.press("Change names")
    anna.page.fill('[name="players-1"]', "Bérénice 🦄")
    anna.press("Save")
    expect(anna.page.locator("#seat-1 h2")).to_have_text("Bérénice 🦄")
    anna.page.goto(server.url)
    anna.tap(".cover.runes")
    anna.press("Dev")
    anna.press("Bérénice 🦄")
    anna.tap('[name=count][value="2"]')
    expect(anna.page.locator(".tray h2")).to_have_text(["Dev", "Bérénice 🦄"])


def test_an_entry_and_its_undo_by_keyboard_alone(anna):
    page = anna.page
    page.focus("#seat-0")
    for key in [
        "Tab",
        "Enter",
        "Tab",
        "Tab",
        "Enter",
        "Tab",
        "Space",
        "Tab",
        "Tab",
        "Tab",
        "Enter",
    ]:
        page.keyboard.press(key)
    anna.saved("Sun and Moon, 2 each")
    expect(page.locator("#sun-0")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Sun and Moon, 2 each")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.press("#undo", "Enter")
    anna.saved("Undone")
    expect(page.locator("#redo")).to_be_focused()


def test_back_closes_a_panel_and_stays_in_the_game(anna):
    game = anna.page.url
    anna.tap("#sun-0")
    expect(anna.page.locator("#play[inert]")).to_have_count(1)
    anna.page.go_back()
    expect(anna.page.locator("dialog")).to_have_count(0)
    assert anna.page.url == game


def test_a_missing_count_is_named(anna):
    anna.tap("#seat-0")
    anna.choose("sun", 2)
    anna.press("Score it")
    expect(anna.page.locator("dialog .problem")).to_have_text("This is still missing: Moon.")


def count(player, *counts):
    for symbol, number in zip(["sun", "moon", "star"], counts, strict=True):
        player.choose(symbol, number)


def test_count_for_me_tries_the_markers_and_moves_nothing(anna):
    anna.tap("#seat-0")
    count(anna, 3, 4, 4)
    answer, previews = anna.page.locator(".answer"), anna.page.locator(".lay small")
    expect(answer).to_have_text("Suns are rarest: 3.")
    expect(previews).to_have_text(["Sun, Moon and Star, 4 each", "Sun 3", "Sun 3"])
    places = [anna.box(part) for part in (".lay", ".counts", ".save")]
    for said in "4 each", "Suns are rarest: 3.", "4 each":
        anna.choose("markers", "sun")
        expect(answer).to_contain_text(said)
        assert [anna.box(part) for part in (".lay", ".counts", ".save")] == places
    anna.press("Score it")
    expect(anna.page.locator("#seat-0 .total")).to_have_text("18")

    anna.tap("#sun-0")
    anna.tap(".values a")
    anna.page.wait_for_selector(".was")
    anna.choose("markers", "sun")
    anna.press("Save")
    anna.saved("3 suns are rarest")
    expect(anna.page.locator("#seat-0 .total")).to_have_text("9")


def test_a_marker_on_a_tiles_second_square_counts_in_its_first(anna):
    anna.tap("#seat-0")
    count(anna, 3, 4, 4)
    anna.press("Score it")
    anna.press("Same tile")
    count(anna, 2, 5, 4)
    anna.choose("markers", "sun")
    anna.press("Score it")
    expect(anna.page.locator("#seat-0 .total")).to_have_text("18")
    anna.press("Same tile")
    count(anna, 1, 5, 4)
    expect(anna.page.locator(".answer")).to_have_text("Suns are rarest: 2.")


def test_a_correction_is_saved_with_save_and_not_dropped_in_silence(phone):
    anna = Player(phone(size=(320, 568)))
    anna.start("luminos", "Anna", "Ben")
    anna.score(0, "sun", 3)
    anna.saved("Sun 3")
    for button in "dialog .close", "dialog .primary":
        anna.tap("#sun-0")
        anna.tap(".values a")
        anna.choose("player", 1)
        expect(anna.page.locator("dialog .primary")).to_be_in_viewport(ratio=1)
        anna.tap(button)
        expect(anna.page.locator(".toast")).to_contain_text("Closed without saving")
    expect(anna.column(1, "sun")).to_have_text(["3"])
    anna.tap("#seat-0")
    expect(anna.page.locator("dialog .primary")).to_be_in_viewport(ratio=1)


def test_one_back_leaves_the_game_and_does_not_bounce_to_its_rematch(anna):
    game = anna.page.url
    anna.press("Menu")
    anna.press("Finish the game")
    anna.press("Finish and tally")
    anna.press("Rematch")
    anna.page.wait_for_url(lambda url: url != game)
    anna.page.go_back()
    expect(anna.page.locator("#rematch")).to_have_text("Go to the rematch")
    for _poll in range(2):
        anna.page.wait_for_event("response")
    assert anna.page.url == game
    anna.page.go_back()
    anna.page.wait_for_url("**/new/luminos*")


def test_ticked_markers_are_saved_without_a_square_and_undone_together(anna):
    anna.tap("#sun-0")
    anna.press("Use marker")
    anna.choose("markers", "sun")
    anna.choose("markers", "star")
    anna.press("Without a square")
    anna.press("Save")
    anna.saved("Sun marker and star marker used")
    expect(anna.page.locator("#seat-0 .total")).to_have_text("3")
    anna.press("Undo")
    expect(anna.page.locator("#seat-0 .total")).to_have_text("9")


def test_a_correction_keeps_its_marker_in_view_and_its_controls_still(anna):
    for seat in 1, 0:
        anna.tap(f"#sun-{seat}")
        anna.press("Use marker")
        anna.choose("markers", "sun")
        anna.choose("value", 2)
        anna.saved("sun marker")
    anna.tap("#sun-0")
    anna.tap(".values a")
    anna.choose("player", 1)
    anna.choose("value", 2)
    expect(anna.page.locator("dialog .problem")).to_contain_text("has been used already")
    anna.page.locator(".same-tile").scroll_into_view_if_needed()
    before = anna.box("dialog [name=player]"), anna.box("dialog .key")
    anna.choose("markers", "sun")
    assert (anna.box("dialog [name=player]"), anna.box("dialog .key")) == before
    anna.choose("value", 2)
    expect(anna.column(1, "sun")).to_have_text(["2", "2"])


@pytest.mark.parametrize(("size", "text"), [((640, 360), 16), ((360, 640), 32)])
def test_the_markers_and_the_last_round_are_in_view(phone, size, text):
    player = Player(phone(size=size, is_mobile=False))
    page = player.page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    player.start("luminos", count=4)
    for _ in range(7):
        player.score(3, "star", 1)
        player.saved("Star 1")
    expect(page.locator(".banner b")).to_be_in_viewport(ratio=1)
    player.tap("#sun-0")
    player.press("Use marker")
    expect(page.locator("dialog .token").first).to_be_in_viewport(ratio=0.95)


def test_finish_lies_over_neither_undo_nor_rematch(anna):
    anna.press("Menu")
    anna.press("Finish the game")
    expect(anna.page.locator("dialog h2")).to_have_text("Finish early?")
    finish = anna.box("dialog .primary")
    anna.press("Finish and tally")
    anna.saved("finished")
    assert finish["bottom"] <= anna.box("#rematch")["top"] < anna.box("#undo")["top"]
