import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import Player


@pytest.fixture
def anna(phone):
    player = Player(phone())
    player.start("luminos", "Anna", "Ben", "Cleo")
    return player


@pytest.fixture
def ben(phone, anna):
    player = Player(phone(household=False))
    player.page.goto(anna.page.url)
    return player


def test_the_invitation_scans_to_the_game(anna):
    anna.press("Invite")
    picture = Image.open(io.BytesIO(anna.page.locator(".qr").first.screenshot()))
    assert zxingcpp.read_barcode(picture).text == anna.page.url


def test_an_entry_shows_highlighted_on_the_other_phone_and_leaves_its_panel_alone(anna, ben):
    ben.tap("#moon-1")
    ben.choose("symbols", "star")
    key = ben.page.locator('dialog [value="4"]')
    place = key.bounding_box()
    ben.page.evaluate(
        "addEventListener('animationstart', (e) => (window.lit = e.target.innerText))"
    )
    anna.score(1, "moon", 2)
    expect(ben.column(1, "moon")).to_have_text(["2"])
    ben.page.wait_for_function("() => window.lit === '2'")
    assert key.bounding_box() == place
    ben.choose("value", 4)
    expect(anna.column(1, "moon")).to_have_text(["2", "4"])
    expect(anna.column(1, "star")).to_have_text(["4"])


def test_undo_under_a_finger_takes_back_the_entry_that_it_named(anna, ben):
    ben.score(1, "sun", 1)
    ben.saved("Sun 1")
    ben.page.hover("#undo")
    ben.page.mouse.down()
    with ben.page.expect_response(lambda reply: "Moon 2" in reply.text()):
        anna.score(0, "moon", 2)
    expect(ben.page.locator("#dock .bar")).to_contain_text("Sun 1")
    ben.page.mouse.up()
    anna.saved("Undone: Ben: Sun 1")
    expect(ben.column(0, "moon")).to_have_text(["2"])


def test_the_same_entry_from_two_phones_lands_twice_and_both_say_so(anna, ben):
    for player in anna, ben:
        player.tap("#sun-2")
    for player in anna, ben:
        player.choose("value", 3)
    for player in anna, ben:
        expect(player.page.locator(".notice")).to_contain_text("Two phones entered “Cleo: Sun 3”")
        expect(player.column(2, "sun")).to_have_text(["3", "3"])
    ben.page.context.set_offline(True)
    for player in ben, anna:  # both undo it, and only one goes
        player.press("Undo one")
    ben.page.context.set_offline(False)
    for player in anna, ben:
        player.saved("Removed")
        expect(player.column(2, "sun")).to_have_text(["3"])
        expect(player.page.locator(".notice")).to_have_count(0)


def test_a_phone_chooses_its_player_and_follows_the_rematch_as_that_player(anna, ben):
    ben.press("Menu")
    ben.tap('dialog a[href$="me=1"]')
    expect(ben.page.locator(".mine-first h2")).to_have_text(["Ben", "Cleo", "Anna"])
    assert ben.fits()
    ben.score(0, "sun", 2)
    anna.saved("Sun 2")
    anna.press("Menu")
    anna.press("Finish the game")
    expect(anna.page.locator("dialog h2")).to_have_text("Finish early?")
    anna.press("Finish and tally")
    anna.press("Rematch")
    expect(anna.page.locator(".pad h2")).to_have_text(["Anna", "Ben", "Cleo"])
    expect(ben.page).to_have_url(anna.page.url)
    expect(ben.page.locator(".mine-first h2")).to_have_text(["Ben", "Cleo", "Anna"])


def test_polling_pauses_while_hidden_and_catches_up(anna, ben):
    def hide(hidden):
        ben.page.evaluate(
            "(value) => { Object.defineProperty(document, 'hidden', {value, configurable: true});"
            " document.dispatchEvent(new Event('visibilitychange')) }",
            hidden,
        )

    hide(True)
    ben.page.wait_for_timeout(300)
    asked = []
    ben.page.on("request", lambda request: asked.append(request.url))
    anna.score(0, "sun", 5)
    anna.saved("Sun 5")
    ben.page.wait_for_timeout(500)
    assert asked == []
    hide(False)
    ben.saved("Sun 5")


def test_the_banner_and_notices_move_no_column(anna, ben):
    for _ in range(7):
        anna.score(0, "sun", 1)
        anna.saved("Sun 1")
    places = [player.box("#star-2") for player in (anna, ben)]
    anna.score(0, "sun", 2)
    anna.score(0, "moon", 3)
    expect(anna.page.locator(".notice")).to_contain_text("Was it a forgotten one?")
    ben.saved("Moon 3")
    expect(ben.page.locator(".banner")).to_be_visible()
    assert [player.box("#star-2") for player in (anna, ben)] == places
    anna.press("No, same tile")
    anna.saved("Moon 3, same tile")
