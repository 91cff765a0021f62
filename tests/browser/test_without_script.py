import pytest
from playwright.sync_api import expect

from tests.browser.table import Player


@pytest.fixture
def player(phone):
    return Player(phone(java_script_enabled=False))


def test_a_whole_game_of_luminos(player):
    page = player.page
    player.start("luminos", "Anna", "Ben", "Cleo", "Dev")
    for value in range(1, 7):
        before = player.taps
        player.score(0, "sun", value)
        player.saved(f"Sun {value}")
        assert player.taps - before == 2

    player.tap("#seat-0")
    for symbol, count in ("sun", 0), ("moon", 4), ("star", 4):
        player.choose(symbol, count)
    player.press("Score it")
    player.saved("4 moons and 4 stars are rarest")
    player.tap("#sun-0")
    player.press("I'll count")
    player.press("9–16")
    player.press("Use marker")
    player.choose("markers", "sun")
    player.choose("value", 9)
    player.saved("Sun 9, sun marker")
    player.press("Undo")
    player.press("Redo")
    player.tap("#sun-0")
    player.tap(page.locator(".values a").first)
    player.choose("value", 8)
    player.saved("corrected")
    player.press("Finish")
    player.press("Finish and tally")
    expect(page.locator(".tally .total")).to_have_text(["28", "9", "9", "9"])


def test_a_game_of_runes_with_a_refusal(player):
    player.start("runes", "Anna", "Ben")
    player.tap("#seat-0")
    player.choose("colour", "gold")
    player.tap("#seat-1")
    player.press("Anna")
    player.choose("coins", 3)
    player.choose("with", "colour=black&matches=2")
    expect(player.page.locator("dialog .problem")).to_contain_text("only 2")
    player.choose("coins", 2)
    player.choose("with", "colour=black&matches=2")
    player.saved("Anna gets 2 back")
    player.tap("#seat-1")
    player.press("Count the trays")
    expect(player.page.locator("[name=p1-tray]")).to_have_attribute("placeholder", "38")
    player.page.fill("[name=p0-tray]", "40")
    player.page.fill("[name=p1-tray]", "0")
    player.press("Save")
    expect(player.page.locator(".winner h2")).to_have_text("Ben wins")
