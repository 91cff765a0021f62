import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from companion.exchange.backups import write_backup
from companion.store import Store
from tests.exchange.samples import luminos_game, random_game, runes_game
from tests.store.shelving import add

LONG_NAME = "W" * 40
GAMES = [luminos_game({"Anna": 5, LONG_NAME: 3}), runes_game({"Anni": 4, "Ben": 0}, day=1)]


def stock(server, *games):
    with Store(server.folder) as store:
        add(store, *games)


@pytest.mark.parametrize(
    ("locale", "zone", "shown"),
    [
        ("de-DE", "Europe/Berlin", "01.03.2025, 19:30"),
        ("en-GB", "Pacific/Auckland", "2 Mar 2025, 07:30"),
    ],
)
def test_dates_are_the_phones(phone, server, locale, zone, shown):
    stock(server, GAMES[0])
    page = phone(locale=locale, timezone_id=zone)
    page.goto(f"{server.url}/history")
    expect(page.locator("time")).to_have_text(shown)


def test_restore_filter_delete_merge_and_back_up_without_javascript(phone, server):
    page = phone(java_script_enabled=False)
    page.goto(f"{server.url}/backups")
    backup = b"".join(write_backup(GAMES))
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": backup}
    page.get_by_label("Backup or game record").set_input_files(file)
    page.get_by_role("button", name="Restore").tap()
    expect(page.get_by_role("status")).to_contain_text("2 games added.")

    page.get_by_role("link", name="Show all games").tap()
    page.get_by_label("Player").select_option("Anni")
    page.get_by_role("button", name="Filter").tap()
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("listitem").tap()
    page.get_by_role("button", name="Delete game").tap()
    expect(page.get_by_text("There are no such games.")).to_be_visible()
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_role("listitem")).to_have_count(1)

    page.get_by_role("link", name="Statistics", exact=True).tap()
    page.get_by_role("link", name="Anni").tap()
    page.get_by_role("link", name="Rename").tap()
    page.get_by_label("New name").fill("anna")
    page.get_by_role("button", name="Rename").tap()
    page.get_by_role("button", name="Merge the two").tap()
    expect(page.get_by_text("Anni is now Anna, in every game.")).to_be_visible()

    page.get_by_role("link", name="Statistics").tap()
    page.get_by_role("link", name="Backup").tap()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").tap()
    assert Path(download.value.path()).read_bytes() == backup.replace(b"Anni", b"Anna")


def test_a_second_tap_on_rename_merges_nobody_and_back_after_a_merge_works(phone, server):
    stock(server, *GAMES)
    page = phone(java_script_enabled=False)
    page.goto(f"{server.url}/stats/rename?player=anni")
    page.get_by_label("New name").fill("Anna")
    box = page.get_by_role("button", name="Rename").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 2)
        expect(page.get_by_role("heading")).to_have_text("Are Anni and Anna the same person?")
    page.get_by_role("button", name="Merge the two").tap()
    page.wait_for_url("**/stats/player?*")
    assert page.go_back().ok
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_role("status")).to_have_text("Undone: Anni has these games back.")


def test_back_to_a_refused_name_sends_nothing_again(phone, server):
    stock(server, *GAMES)
    page = phone()
    page.goto(f"{server.url}/stats/rename?player=anni")
    page.get_by_label("New name").fill("Ben")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be merged")
    page.goto(f"{server.url}/history")
    assert page.go_back().status == 200


def test_a_changed_date_and_the_seasons_days_are_the_phones(phone, server):
    stock(server, GAMES[0])
    page = phone(timezone_id="Pacific/Auckland")
    page.goto(f"{server.url}/games/{GAMES[0].id}/date")
    expect(page.get_by_label("Played on")).to_have_value("2025-03-02")
    page.get_by_label("Played on").fill("2024-01-01")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#played time")).to_have_text("1 Jan 2024, 07:30")
    page.goto(f"{server.url}/stats")
    page.get_by_label("Last day").fill("2023-12-31")
    expect(page.get_by_text("no finished games")).to_be_visible()
    page.get_by_label("Last day").fill("2024-01-01")
    expect(page.get_by_role("rowheader")).to_have_count(2)


def test_filters_apply_at_once_and_outlast_sorting_and_back(phone, server):
    stock(server, *GAMES)
    page = phone()
    page.goto(f"{server.url}/stats")
    page.get_by_label("Game", exact=True).select_option("All games")
    expect(page.get_by_role("rowheader")).to_have_count(4)
    page.get_by_role("link", name="Plays").tap()
    expect(page.locator("[aria-sort]")).to_have_text("Plays")
    expect(page.get_by_role("rowheader")).to_have_count(4)
    page.goto(f"{server.url}/history")
    page.get_by_label("Player").select_option("Anni")
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.goto(f"{server.url}/backups")
    page.go_back()
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.context.set_offline(True)
    page.evaluate("performance.now = () => 1e6")  # every_page.js trusts a page that is fresh
    page.get_by_label("Player").select_option("Anna")
    expect(page.get_by_role("alert")).to_contain_text("No connection")


@pytest.mark.parametrize("players", [18, 40])
def test_the_table_prints_on_one_sheet(phone, server, players):
    names = [f"{number:02} Maximiliane von Hohenberg" for number in range(players)]
    stock(server, *(luminos_game({names[n]: 9, names[n + 1]: 1}, n) for n in range(0, players, 2)))
    page = phone(locale="de-DE")
    page.goto(f"{server.url}/stats")
    with PdfDocument(page.pdf(format="Letter")) as printed:
        assert len(printed) == 1
        text = printed[0].get_textpage().get_text_range()
    assert (text.count("Hohenberg"), "drucken" in text) == (
        players + 1,
        False,
    )  # one has the record


def test_a_time_that_the_clocks_skip_stays_on_its_day(phone, server, store):
    stock(server, GAMES[0])
    store.history.move(GAMES[0].id, datetime(2025, 7, 1, 4, 20, tzinfo=UTC), datetime.now(UTC))
    page = phone(timezone_id="America/Santiago")
    page.goto(f"{server.url}/games/{GAMES[0].id}/date")
    page.get_by_label("Played on").fill("2025-09-07")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#played time")).to_have_text(re.compile("7 Sept? 2025, 01:20"))


def test_progress_shows_while_its_page_is_still_loading(phone, server):
    page = phone()
    page.goto(f"{server.url}/backups")
    sheets = page.locator("link[rel=stylesheet]").evaluate_all("all => all.map(l => l.outerHTML)")
    unclosed = f"{''.join(sheets)}<div class=steps><p>first</p><p>second</p>"
    page.evaluate("html => { document.open(); document.write(html); }", unclosed)
    expect(page.locator(".steps")).to_have_css("display", "grid")
    expect(page.get_by_text("second")).to_be_visible()
    page.evaluate("document.close()")
    expect(page.get_by_text("first")).to_be_hidden()


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("fr-FR", "dark")])
def test_the_pages_are_accessible_and_fit_a_narrow_phone(phone, server, locale, scheme):
    charted = random_game(3)
    stock(server, *GAMES, charted, luminos_game({"Anna": 1, "Ben": 2}, day=2))
    page = phone(size=(320, 568), locale=locale, color_scheme=scheme, bypass_csp=True)
    paths = ["history", "stats", "backups", f"stats/merge?player=anni&into={LONG_NAME}"]
    paths += ["stats/player?player=anna", f"stats/rename?player={LONG_NAME}"]
    for path in [*paths, *(f"games/{charted.id}{page}" for page in ("", "/date", "/share"))]:
        assert page.goto(f"{server.url}/{path}").ok
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == [], path
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
