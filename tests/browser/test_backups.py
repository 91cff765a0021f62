import json
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.exchange.backups import write_backup
from tests.exchange.samples import luminos_game, runes_game

GAMES = [luminos_game({"Anna": 5, "W" * 40: 3}), runes_game({"Jürgen": 4, "Ben": 0}, day=1)]
BACKUP = b"".join(write_backup(GAMES))
RECORDS = json.loads(BACKUP)["games"]
EARLIER = {"format": 1, "games": [game | {"events": game["events"][:1]} for game in RECORDS]}


def restore(page, content):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    with page.expect_navigation():
        page.locator("form[enctype] button").press("Enter")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).press("Enter")
    return Path(started.value.path()).read_bytes()


def test_a_later_backup_is_taken_and_both_downloads_arrive_over_plain_http(phone, server):
    page = phone()
    page.goto(f"{server.url}/backups")
    restore(page, json.dumps(EARLIER).encode())
    restore(page, BACKUP)
    page.get_by_role("button", name="Take all from the file").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("2 games replaced.")
    page.goto(f"{server.url}/backups")
    assert download(page, "Download a backup") == BACKUP
    assert "Jürgen" in download(page, "Results for a spreadsheet").decode()


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("fr-FR", "dark")])
def test_the_choice_is_accessible_and_fits_a_narrow_phone(phone, server, locale, scheme):
    page = phone(size=(320, 568), locale=locale, color_scheme=scheme, bypass_csp=True)
    page.goto(f"{server.url}/backups")
    restore(page, json.dumps(EARLIER).encode())
    restore(page, BACKUP)
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_back_after_a_restore_is_the_backup_page(phone, server):
    page = phone()
    page.goto(f"{server.url}/backups")
    restore(page, BACKUP)
    page.goto(f"{server.url}/history")
    assert page.go_back().status == 200
    expect(page.get_by_role("link", name="Download a backup")).to_be_visible()
