"""Keeping just the result, and just my sheet, by tapping."""

from playwright.sync_api import expect

from tests.browser.table import Player

NAMES = "Anna", "Ben", "Cleo", "Dev"


def boxes(player):
    return player.page.locator(".final-scores input").filter(visible=True)


def typed(player):
    return boxes(player).evaluate_all("(boxes) => boxes.map((box) => box.value)")


def test_four_totals_take_twelve_taps(phone):
    anna = Player(phone())
    anna.start("luminos", *NAMES, keep="result")
    anna.type_scores("42576138")
    assert anna.fits()
    anna.press("Save as a game")
    expect(anna.page.locator(".tally .total")).to_have_text(["61", "57", "42", "38"])
    assert anna.taps == 12


def test_the_keys_wait_where_a_score_may_go_on_and_a_reload_keeps_it(phone):
    anna = Player(phone())
    anna.start("luminos", *NAMES, keep="result")
    anna.type_scores("104", "9", "next", "45", "erase", "6", "0")
    assert typed(anna) == ["104", "9", "46", "0"]
    anna.tap("[name=p1-score]")
    anna.type_scores("213")
    anna.page.reload()
    assert typed(anna) == ["104", "213", "46", "0"]


def test_only_a_tie_for_the_lead_asks_for_rows(phone):
    anna = Player(phone())
    anna.start("luminos", *NAMES, keep="result")
    anna.type_scores("42574238")
    expect(boxes(anna)).to_have_count(4)
    anna.tap("[name=p3-score]")
    anna.type_scores("57", "next", "4", "5")
    expect(boxes(anna)).to_have_count(6)
    anna.press("Save as a game")
    expect(anna.page.locator(".winner")).to_contain_text("Dev wins")


def test_five_trays_fit_on_the_screen(phone):
    anna = Player(phone())
    anna.start("runes", *NAMES, "Eli", keep="result")
    anna.type_scores("7", "0", "12", "2", "next", "25")
    assert anna.fits()
    anna.press("Save as a game")
    expect(anna.page.locator(".tray .left")).to_contain_text(["0", "2", "7", "12", "25"])


def test_my_sheet_from_the_first_square_to_a_corrected_total(phone):
    anna = Player(phone())
    page = anna.page
    anna.start("luminos", *NAMES[:3], keep="sheet")
    expect(page.locator(".pad")).to_have_count(1)
    page.context.set_offline(True)
    anna.score(0, "sun", 4, "moon", "star")
    expect(page.locator(".column em")).to_have_text(["4", "4", "4"])
    page.context.set_offline(False)
    anna.saved("4 each")
    assert anna.fits()
    anna.tap("#finish")
    anna.type_scores("20", "21", "2")
    anna.press("Finish and tally")
    expect(page.locator(".winner")).to_contain_text("more complete rows decide: 2 against 1")

    page.context.set_offline(True)
    anna.tap("#undo")
    expect(page.locator(".pad .total")).to_have_text(["21"])
    anna.tap("[data-step=redo]")
    page.context.set_offline(False)
    anna.saved("Game finished")

    anna.tap(page.locator(".bare .change").last)
    anna.type_scores("30")
    anna.press("Save")
    expect(page.locator(".winner")).to_contain_text("Ben wins")


def test_owners_with_similar_names_keep_their_numbers_after_a_renaming(phone):
    anna = Player(phone(size=(320, 568)))
    anna.start("runes", "Anna", "Maximiliane von Hohenberg", "Cleo")
    anna.tap("#seat-0")
    anna.tap("[name=colour][value=gold]")
    anna.press("Menu")
    anna.press("Change names")
    anna.page.fill('[name="players-2"]', "Maximiliane von Hohenburg")
    anna.press("Save")
    expect(anna.page.locator("#seat-2")).to_contain_text("Hohenburg")
    anna.tap("#seat-0")
    numbers = anna.page.locator("dialog .seats bdi + span")
    expect(numbers).to_have_text(["(2)", "(3)"])
    expect(numbers.last).to_be_in_viewport(ratio=1)
