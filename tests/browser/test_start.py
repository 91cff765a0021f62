"""The home page, setting up, the first game's lesson, and saving files from a home screen app."""

import re

from playwright.sync_api import expect

from tests.browser.table import Player

HOME_SCREEN_APP = "navigator.standalone = true"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  document.title = [file.name, file.type, (await file.text()).slice(0, 4)].join(" ");
};"""


def test_names_outlive_the_lesson_back_a_reload_and_the_language_link(phone):
    anna = Player(phone())
    page, name = anna.page, anna.page.locator('[name="players-0"]')
    anna.tap(".cover.runes")
    name.fill("Anna")
    page.get_by_label("Coin colour of player 1").select_option("green")
    anna.press("First game?")
    page.wait_for_url("**/first-game*")
    page.go_back()
    expect(name).to_have_value("Anna")
    anna.press("First game?")
    anna.press("Little Explorer")
    expect(page.get_by_text("stay in the box")).to_be_visible()
    anna.press("Back to the set-up")
    page.fill('[name="players-1"]', "Ben")
    page.reload()
    anna.switch_to("Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    anna.tap('[name=count][value="2"]')
    page.wait_for_url("**/games/*")
    record = page.evaluate("fetch(location.pathname + '/record.json').then((r) => r.json())")
    assert record["players"] == ["Anna", "Ben"]
    assert record["options"]["variant"] == "little_explorer"
    assert record["options"]["coin_colours"] == ["green", "blue"]


def test_back_to_a_refused_form_is_that_forms_page(phone, server):
    guest = Player(phone(household=False))
    guest.page.goto(server.url)
    guest.page.fill("#key", "not the key")
    guest.press("Open")
    expect(guest.page.get_by_text("That is not the household key")).to_be_visible()
    guest.page.wait_for_url(f"{server.url}/")
    guest.page.goto(f"{server.url}/rules")
    guest.page.go_back()
    expect(guest.page.get_by_label("Household key")).to_be_visible()


def test_back_from_a_new_game_offers_to_carry_on(phone):
    anna = Player(phone())
    game = anna.start("luminos", "Anna", "Ben")
    anna.page.go_back()
    anna.tap(".resume")
    anna.page.wait_for_url(game)


def test_the_practice_square_answers_in_place(phone, server):
    anna = Player(phone(household=False, locale="de-DE"))
    page, verdict = anna.page, anna.page.locator("#verdict")
    page.goto(f"{server.url}/first-game?game=luminos&square=2#practice")
    keys = anna.box(".points")
    anna.press("Sonne")
    anna.press("1")
    expect(verdict).to_contain_text("Ein Symbol, das fehlt")
    expect(page.locator("#square .ring")).to_have_count(4)
    assert anna.box(".points") == keys
    anna.press("Stern")
    anna.press("4")
    expect(verdict).to_contain_text("Richtig!")
    anna.press("Nächstes Quadrat")
    expect(page.locator("#square .ring, #practice :checked")).to_have_count(0)
    for choice in "Sonne", "Stern", "3":
        anna.press(choice)
    expect(verdict).to_contain_text("Richtig!")
    page.context.set_offline(True)
    anna.press("6")
    expect(verdict).to_contain_text("Ohne Verbindung")


def test_a_home_screen_app_saves_a_file_through_the_share_sheet(phone, server):
    anna = Player(phone())
    anna.page.add_init_script(f"{HOME_SCREEN_APP}; {SHARE_SHEET}")
    anna.page.goto(f"{server.url}/print", wait_until="networkidle")
    anna.tap(anna.page.locator('[action$="luminos-pad.pdf"] .primary'))
    anna.press("Save, print or send")
    expect(anna.page).to_have_title(re.compile(r"luminos-pad.*\.pdf application/pdf %PDF"))
    anna.press("Back")
    anna.page.wait_for_url("**/print")


def test_without_a_share_sheet_it_gives_the_address_for_safari(phone, server):
    anna = Player(phone())
    anna.page.add_init_script(HOME_SCREEN_APP)
    anna.page.goto(f"{server.url}/history")
    anna.press("Backup")
    anna.page.wait_for_load_state("networkidle")
    anna.tap('a[href$="backup.json"]')
    expect(anna.page.locator("#address")).to_contain_text(re.compile(r"^http://.*backup\.json$"))
    expect(anna.page.get_by_text("open it in Safari")).to_be_visible()
