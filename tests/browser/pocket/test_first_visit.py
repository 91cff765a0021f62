import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from companion.rulebook import topics
from tests.browser.pocket import stored
from tests.browser.pocket.next_release import with_other_pictures
from tests.browser.pocket.phone import ORIGIN, SLOW_MS, Phone
from tests.browser.table import HOST


def test_a_first_visit_that_keeps_breaking_off_says_what_works(new_phone, host, built, tmp_path):
    new_phone.root, page, host.broken = host.publish(built), new_phone.page, ["pyodide.asm"]
    page.add_init_script(
        "navigator.storage.persist = async () => { document.title = 'asked to persist' }"
    )
    page.goto(new_phone.root)
    new_phone.says("The download broke off")
    host.stop()
    with page.expect_event("requestfailed"):
        new_phone.player.press("Try again")
    new_phone.says("The download broke off")

    host.broken = ["libraries"]
    host.start()
    new_phone.player.press("Try again")
    expect(page.locator("main[lang=en] .amount")).to_contain_text(" MB")
    new_phone.says("The download broke off")
    assert 0.5 < float(page.locator("main[lang=en] progress").get_attribute("value")) < 1

    host.broken, host.asked = ["packs/rest"], []
    new_phone.player.press("Try again")
    new_phone.says("Ready to score")
    packs = {path.split("/")[-1].split("-")[0] for path in host.asked if "/packs/" in path}
    assert packs == {"libraries", "app", "static", "rest"}
    expect(page.locator("main:visible")).to_contain_text("Add to Home Screen")
    expect(page).to_have_title("asked to persist")

    host.stop()
    new_phone.player.press("Open the app")
    expect(page.get_by_text("search still need a connection")).to_be_visible()
    backup = (stored.FROZEN / "backup.json").read_text("utf-8")
    assert "3 games added" in new_phone.restore(backup.encode("utf-16"))
    for path in "rules?q=marker", "print":
        page.goto(new_phone.root + path)
        new_phone.says("This page needs a connection")
    new_phone.visit()
    new_phone.player.start("luminos", "Anna", "Ben")
    new_phone.player.score(0, "sun", 3)
    new_phone.player.saved("Sun 3")

    host.broken = ()
    host.publish(with_other_pictures(built, tmp_path / "next"))
    host.start()
    assert new_phone.get("print/luminos-pad.pdf").startswith("%PDF")
    page.goto(new_phone.root + "print")
    new_phone.player.press("Try again")
    expect(page.locator("main img").first).to_be_visible(timeout=SLOW_MS)
    expect(new_phone.visit().get_by_text("Works offline.")).to_be_visible()


def test_the_first_visit_is_small_and_asks_no_other_host(first_visit, host, built):
    root, asked = host.publish(built), json.loads((first_visit / "asked.json").read_bytes())
    assert root in asked
    assert [url for url in asked if not url.startswith((root, "data:"))] == []
    texts = [built / "index.html", built / "worker.js", *built.glob("scripts/*/*")]
    sizes = {path.name.split("-")[0]: path.stat().st_size for path in built.glob("packs/*")}
    whole = sum(sizes.values()) + sum(len(gzip.compress(path.read_bytes(), 6)) for path in texts)
    assert whole - sizes["rest"] - sizes["pictures"] < 5_000_000
    assert whole < 7_000_000


def test_the_rules_and_the_pdfs_need_no_script(browser, tmp_path, host, built):
    with Phone(browser.browser_type, tmp_path / "phone", host, java_script_enabled=False) as phone:
        page = phone.page
        page.goto(f"{host.publish(built)}new/luminos/")
        page.get_by_role("link", name="Rules").click()
        page.get_by_role("link", name="Deutsch").click()
        expect(page.locator("article h2")).to_have_text([t.title for t in topics("de", None, None)])
    folder = built / "reference/de"
    linked = re.findall(r'href="(.+?\.pdf)"', (folder / "print.html").read_text("utf-8"))
    assert "luminos-pad-de-a4.pdf" in linked
    assert {(folder / name).read_bytes()[:5] for name in linked} == {b"%PDF-"}


def test_a_link_to_a_plain_page_works_also_at_the_hosts_root(new_phone, host, built):
    for path in built.iterdir():
        (host.folder / path.name).symlink_to(path)
    link = f"{ORIGIN}/rules?q=marker&lang=de#top"
    page = new_phone.visit(link)
    expect(page.locator("article").first).to_be_visible()
    assert page.url == link
    new_phone.root = f"{ORIGIN}/"
    for spelling in "rules/?q=marker", "rules/index.html?q=marker":
        assert new_phone.visit(spelling).url == f"{ORIGIN}/rules?q=marker"
    new_phone.visit()
    new_phone.player.start("luminos", "Anna", "Ben")
    expect(page.locator("#board")).to_contain_text("Anna")


def test_a_link_to_a_game_works(new_phone, host, built):
    link = f"{host.publish(built)}games/no-such-game-at-all"
    page = new_phone.visit(link)
    expect(page.locator(".empty a.button").first).to_be_visible()
    assert page.url == link


def test_the_home_screen_gets_a_manifest_from_the_host_too(built):
    manifest = json.loads((built / "manifest.webmanifest").read_bytes())
    assert (manifest["start_url"], manifest["display"]) == ("./", "standalone")
    assert [(built / icon["src"]).is_file() for icon in manifest["icons"]] == [True, True]


def test_the_licences_come_along(built):
    text = (built / "licences.txt").read_text("utf-8")
    for words in "Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "ReportLab", "Open Font License":
        assert words.lower() in text.lower()


def test_plain_http_is_explained_in_the_phones_language(browser, tmp_path, host, built):
    with Phone(browser.browser_type, tmp_path / "phone", host, locale="de-AT") as phone:
        phone.page.goto(host.publish(built).replace(ORIGIN, f"http://{HOST}"))
        phone.says("Diese Adresse ist nicht sicher")


@pytest.mark.parametrize(
    ("lacking", "heading"),
    [
        ("window.WebAssembly", "This browser cannot run the app"),
        ("Navigator.prototype.serviceWorker", "This window cannot store the app"),
    ],
)
def test_a_browser_that_lacks_something_is_told(new_phone, host, built, lacking, heading):
    new_phone.page.add_init_script(f"delete {lacking}")
    new_phone.page.goto(host.publish(built))
    new_phone.says(heading)
    expect(new_phone.page.get_by_role("link", name="Rules")).to_be_visible()


def test_too_little_space_is_explained(new_phone, host, built):
    new_phone.root = host.publish(built)
    new_phone.limit_storage(5_000_000)
    new_phone.page.goto(new_phone.root)
    new_phone.says("There is not enough space")
