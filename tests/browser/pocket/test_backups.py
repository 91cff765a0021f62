"""Saving a backup and restoring one, as far as the page and the worker do it."""

import json
import os
import random
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.bench.archive import record
from tests.browser.pocket.phone import ORIGIN, SLOW_MS, Host

pytestmark = pytest.mark.xdist_group("pocket backups")

IPHONE = """navigator.standalone = false;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.refusal) throw new DOMException("", window.refusal);
  window.shared = await file.text();
};"""


@pytest.fixture(scope="module")
def installed(copy_of_phone, tmp_path_factory):
    folder, far_east = tmp_path_factory.mktemp("backups"), {**os.environ, "TZ": "Etc/GMT-14"}
    with Host(folder / "host") as host, copy_of_phone(folder, host, env=far_east) as phone:
        yield phone


@pytest.fixture
def pocket(installed):
    """Every game so far is in a backup."""
    installed.complaints.clear()
    installed.visit("backups")
    installed.download("a[href$='backup.json']")
    expect(installed.page.locator("#backup-says")).to_contain_text("Backup saved")
    yield installed
    assert installed.complaints == []


def finished_game(pocket, name="Anna"):
    game = pocket.post("games", {"game": "luminos", "count": 2, "players-0": name})["url"]
    pocket.post(f"{game}/events", {"id": "the-finish", "type": "finish", "early": "true"})
    return game


def test_a_result_offers_a_backup_and_says_at_once_that_it_is_saved(pocket):
    page = pocket.visit(finished_game(pocket, "Zoe"))
    expect(page.locator("#keep .primary")).to_be_in_viewport(ratio=1)
    expect(page.locator("#backup-state")).to_have_text("1 game is in no backup yet.")
    name, data = pocket.download("#keep .primary")
    expect(page.locator("#backup-state")).to_have_text(f"Backup saved: {name}")
    assert b"Zoe" in data
    named = datetime.strptime(f"{name}+1400", "score-companion-%Y-%m-%d-%H%M.json%z")
    assert abs(datetime.now(UTC) - named) < timedelta(hours=1)
    expect(pocket.visit().locator("#reminder")).to_have_count(0)


def test_persistent_storage_needs_no_offer(pocket):
    game, devtools = finished_game(pocket), pocket.context.new_cdp_session(pocket.page)
    devtools.send("Browser.grantPermissions", {"origin": ORIGIN, "permissions": ["durableStorage"]})
    expect(pocket.visit(game).locator("#keep")).to_have_count(0)
    devtools.send("Browser.resetPermissions")
    expect(pocket.visit(game).locator("#keep")).to_have_count(1)


@pytest.mark.parametrize("from_home_screen", ["false", "true"])
def test_on_an_iphone_it_counts_once_the_share_sheet_has_taken_it(pocket, from_home_screen):
    finished_game(pocket, "Yara")
    page = pocket.context.new_page()
    page.add_init_script(IPHONE.replace("false", from_home_screen))
    pocket.visit("", page)
    for refusal, said in [
        ("AbortError", "No backup was saved."),
        ("NotAllowedError", "The backup is ready. Tap again to save it."),
        ("NotAllowedError", "The backup could not be saved. Please try again."),
    ]:
        page.evaluate("(name) => { window.refusal = name }", refusal)
        page.get_by_role("link", name="Save a backup").press("Enter")
        expect(page.locator("#backup-state")).to_have_text(f"{said} 1 game is in no backup yet.")
        assert "in no backup" in pocket.get("backups")
    page.evaluate("window.refusal = null")
    page.get_by_role("link", name="Save a backup").press("Enter")
    expect(page.locator("#backup-state")).to_contain_text("Backup saved")
    assert "Yara" in page.evaluate("shared")
    assert "in no backup" not in pocket.get("backups")
    page.close()


def test_a_long_restore_shows_progress_and_holds_no_request_open(pocket):
    chance = random.Random(1)
    games = [record(number, chance) for number in range(500)]
    page, other = pocket.visit("backups"), pocket.context.new_page()
    pocket.send_backup(json.dumps({"format": 1, "games": games}).encode())
    expect(page.locator(".job")).to_contain_text("of 500")
    assert "Opening your games" in other.goto(f"{pocket.root}history").text()
    expect(page.locator(".outcome")).to_contain_text("500 games added", timeout=SLOW_MS)
    expect(other.get_by_role("heading", name="History")).to_be_visible()
    other.close()
    page.reload()
    expect(page.locator("h1")).to_have_text("Backup")
    expect(page.locator(".outcome")).to_have_count(0)
    expect(page.locator("#not-backed-up")).to_be_empty()


def test_a_restore_that_breaks_off_says_so(pocket):
    page = pocket.context.new_page()
    forgetful = "url.endsWith('/job') ? Promise.resolve(Response.json({})) : usual(url, options)"
    page.add_init_script(f"const usual = fetch; window.fetch = (url, options) => {forgetful}")
    pocket.visit("backups", page)
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    page.locator("form:has(#file) .primary").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That broke off")
    page.close()
