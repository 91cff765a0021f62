import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.table import Player

BACK = "a-game-that-is-not-stored"


@pytest.fixture
def lookup(phone, server):
    def open_at(query="", **options):
        page = phone(household=False, **options)
        page.goto(f"{server.url}/rules?{query}")
        return page

    return open_at


def first(page):
    return page.locator("article").first


def test_results_follow_the_typing_and_outlast_a_reload(lookup):
    page = lookup()
    box = page.get_by_role("searchbox")
    box.press_sequentially("is the star wild")
    expect(first(page)).to_have_id("runes-joker")
    expect(first(page).locator("h2 mark")).to_have_text(["star", "joker"])
    expect(box).to_be_focused()
    expect(page).to_have_url(re.compile("q=is.the.star.wild"))
    page.reload()
    expect(first(page)).to_have_id("runes-joker")
    box.fill("pizza")
    expect(page.get_by_role("status")).to_contain_text("Nothing found")
    page.get_by_role("link", name="Overbuilding").tap()
    expect(page.locator("#runes-overbuild h2")).to_be_in_viewport()


def test_the_game_and_the_language_can_change_under_a_question(lookup):
    page = lookup()
    page.get_by_role("searchbox").fill("who starts")
    page.get_by_role("radio", name="Luminos").tap()
    expect(page).to_have_url(re.compile("game=luminos"))
    Player(page).switch_to("Deutsch")
    expect(first(page).locator("h2")).to_have_text("Vorbereitung")
    expect(page.get_by_role("searchbox")).to_have_value("who starts")


def test_a_lost_connection_and_a_long_question_are_named(lookup):
    page = lookup()
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("gold")
    expect(page.get_by_role("status")).to_contain_text("No connection")
    page.context.set_offline(False)
    page.get_by_role("searchbox").fill("x" * 201)
    expect(page.get_by_role("status")).to_contain_text("200 characters at most")
    expect(page.get_by_role("searchbox")).to_have_value("x" * 201)


@pytest.mark.parametrize("script", [True, False])
def test_from_a_game_to_a_rule_and_back_in_one_tap(phone, script):
    page = phone(java_script_enabled=script)
    game = Player(page).start("luminos", count=3)
    page.get_by_role("link", name="Rules").tap()
    expect(page.get_by_text("With your 3 players: row 8.").first).to_be_in_viewport()
    page.get_by_role("searchbox").fill("when is it over")
    page.get_by_role("button", name="Search").tap()
    expect(first(page)).to_have_id("luminos-end")
    expect(first(page)).to_contain_text("row 8.")
    page.get_by_role("link", name="Back to the game").tap()
    expect(page).to_have_url(game)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_game_stays_one_step_back_whatever_is_tapped(phone, server, lang):
    page = phone()
    game = Player(page).start("luminos", count=3)
    player = Player(page)
    player.tap(page.get_by_role("link", name="Rules"))
    player.tap("a.yours")
    expect(page.locator("#luminos-end h2")).to_be_in_viewport()
    if lang == "de":
        player.switch_to("Deutsch")
        page.wait_for_url("**/*lang=de")
    page.get_by_role("searchbox").fill("Fernrohr")
    expect(first(page)).to_have_id("luminos-round")
    server.kill()
    player.tap("#entries > .button")
    expect(page.locator("#outcome")).to_have_class("problem")
    player.tap("[data-back]")
    expect(page).to_have_url(game)
    expect(page.locator("#play")).to_be_visible()


def test_the_way_back_stays_in_view_and_does_not_hide_a_linked_rule(lookup):
    page = lookup(f"game=runes&back={BACK}#runes-formations")
    way_back, rule = page.locator(".way-back"), page.locator("#runes-formations")
    expect(way_back).to_be_in_viewport(ratio=1)
    expect(rule.locator("h2")).to_be_in_viewport(ratio=1)
    bar = way_back.bounding_box()
    assert bar["y"] + bar["height"] <= rule.bounding_box()["y"]


@pytest.mark.parametrize(
    ("query", "scheme"),
    [
        ("q=pizza", "light"),
        ("q=can+i+borrow+a+card", "light"),
        ("q=3+suns+3+moons+5+stars", "light"),
        ("q=overbuild+gold", "dark"),
        (f"lang=de&game=runes&players=3&variant=explorer&back={BACK}", "dark"),
    ],
)
def test_it_is_accessible_and_fits_a_small_phone_with_large_text(lookup, query, scheme):
    page = lookup(query, size=(320, 568), color_scheme=scheme)
    assert Axe().run(page).response["violations"] == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
