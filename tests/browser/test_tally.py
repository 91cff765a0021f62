"""Copying paper sheets in, with slips, double taps, Back and reloads."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Player


@pytest.fixture
def anna(phone):
    """At the first of two empty sheets."""
    player = Player(phone(timezone_id="Pacific/Auckland"))
    player.press("Tally paper sheets")
    player.tap('[name=count][value="2"]')
    player.page.wait_for_selector(".stepwise")
    return player


def enter(player, *values):
    for value in values:
        player.tap(f'#keys [value="{value}"]')


def copy_sheet(player, *columns):
    for column in columns:
        enter(player, *column)
        player.press("Column done")


def column(player, name):
    """Down to the last box that is filled."""
    boxes = player.page.locator(f'[name="{name}"]').evaluate_all("all => all.map(b => b.value)")
    return " ".join(box or "-" for box in boxes).rstrip(" -")


def test_sheets_are_copied_saved_mended_and_saved_again_as_one_game(anna, server):
    page = anna.page
    copy_sheet(anna, [2, 3], [4], [5, 5])
    anna.tap('[name="p0-markers_used"][value="moon"]')
    anna.press("Next player")
    copy_sheet(anna, [1], [1], [1])
    anna.press("Add it up")
    expect(page.locator(".tally .total")).to_have_text(["17", "12"])
    page.get_by_label("Played on").fill("2025-01-05")
    anna.press("Save as a game")
    page.wait_for_url("**/games/*")
    game = page.url

    page.go_back()
    expect(page.locator(".saving")).to_contain_text("Saving it again replaces that game.")
    anna.press("Change the sheets")
    anna.tap(page.get_by_label("Moon, row 1").first)
    enter(anna, 8)
    anna.press("Next player")
    anna.press("Add it up")
    expect(page.get_by_label("Played on")).to_have_value("2025-01-05")
    anna.press("Save as a game")
    page.wait_for_url(game)
    expect(page.locator(".tally .total")).to_have_text(["21", "12"])
    page.goto(f"{server.url}/history")
    expect(page.locator("main time:visible")).to_have_text(["5 Jan 2025, 12:00"])


def test_the_keys_stay_where_they_are(anna):
    def places():
        return [anna.box(part) for part in ('#keys [value="1"]', "#erase", "#column-done", ".used")]

    at_first = places()
    for value in [1, 2, 3, 4, 5, 6] * 2:
        enter(anna, value)
        assert places() == at_first
    copy_sheet(anna, [], [], [])
    assert places() == at_first
    assert anna.fits()


def test_a_double_tap_skips_neither_a_column_nor_the_markers_nor_a_sheet(anna):
    enter(anna, 2)
    anna.double_tap("#column-done")
    expect(anna.page.locator(".here")).to_have_attribute("name", "p0-moon")
    anna.press("Column done")
    anna.double_tap("#column-done")
    expect(anna.page.get_by_text("Now tick the markers")).to_be_visible()
    expect(anna.page.get_by_text("Sheet 1 of 2")).to_be_visible()
    anna.double_tap(".onward:visible")
    expect(anna.page.locator(".here")).to_have_attribute("name", "p1-sun")


def test_a_low_key_can_be_tapped_twice_and_a_high_one_counts_once(anna):
    anna.double_tap('#keys [value="3"]')
    anna.press("9–16")
    anna.double_tap('#keys [value="12"]')
    assert column(anna, "p0-sun") == "3 3 12"


def test_erase_takes_back_the_mended_box_and_not_the_next(anna):
    enter(anna, 1, 2, 3)
    anna.tap(anna.page.get_by_label("Sun, row 2").first)
    enter(anna, 7)
    anna.press("Erase")
    assert column(anna, "p0-sun") == "1 - 3"
    enter(anna, 8)
    anna.tap(anna.page.get_by_label("Sun, row 3").first)
    anna.press("Erase")
    assert column(anna, "p0-sun") == "1 8"
    anna.press("Erase")
    assert column(anna, "p0-sun") == "1"


def test_a_reload_and_the_language_link_carry_on_at_the_same_box(anna):
    anna.page.fill('[name="players-0"]', "Anna")
    copy_sheet(anna, [2], [], [])
    anna.press("Next player")
    copy_sheet(anna, [4])
    enter(anna, 5)
    anna.page.reload()
    enter(anna, 6)
    anna.switch_to("Deutsch")
    expect(anna.page.get_by_text("Wertungsblatt 2 von 2")).to_be_visible()
    enter(anna, 7)
    assert [column(anna, name) for name in ("players-0", "p0-sun", "p1-sun", "p1-moon")] == [
        *("Anna", "2", "4", "5 6 7")
    ]


def test_the_number_of_players_changes_without_emptying_a_sheet(anna):
    enter(anna, 2, 3)
    anna.page.go_back()
    expect(anna.page.locator("#kept")).to_be_visible()
    anna.tap('[name=count][value="3"]')
    expect(anna.page.get_by_text("Sheet 1 of 3")).to_be_visible()
    assert column(anna, "p0-sun") == "2 3"
    anna.tap('[name="change_count"]:visible')
    anna.tap('[name=count][value="4"]')
    expect(anna.page.get_by_text("Sheet 1 of 4")).to_be_visible()
    assert column(anna, "p0-sun") == "2 3"


def test_without_script_all_sheets_are_on_one_page(phone, server):
    page = phone(java_script_enabled=False)
    page.goto(f"{server.url}/tally?count=2")
    for symbol in "sun", "moon", "star":
        page.locator(f'[name="p1-{symbol}"]').first.fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".tally .total")).to_have_text(["21", "9"])


def test_quick_taps_on_erase_all_count_and_a_full_column_takes_no_more(anna):
    enter(anna, *[1] * 11, 2, 3)
    expect(anna.page.get_by_role("alert")).to_contain_text("This column is full")
    assert column(anna, "p0-sun") == "1 " * 11 + "2"
    with anna.hurrying(200):
        for _ in range(3):
            anna.press("Erase")
    assert column(anna, "p0-sun").split() == ["1"] * 9
