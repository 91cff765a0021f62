import json
import sqlite3
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.pocket import stored
from tests.browser.pocket.next_release import NEWS, derive, with_other_scripts
from tests.browser.pocket.phone import SLOW_MS

TRY_TO_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((changed) => { worker.onstatechange = changed });
}"""


@pytest.fixture(scope="session")
def newer(built, once):
    return once("newer", lambda folder: derive(built, folder))


@pytest.fixture
def in_mid_game(pocket):
    pocket.game = pocket.player.start("luminos", "Anna", "Ben")
    pocket.player.score(0, "sun", 3)
    pocket.player.saved("Sun 3")
    return pocket


@pytest.fixture
def playing(newer, in_mid_game, host):
    """A phone in mid-game, whose host has just got the next release."""
    host.publish(newer)
    host.start()
    return in_mid_game


def wait_for_news(phone):
    """Opening the home page is all that it takes."""
    note = "navigator.serviceWorker.oncontrollerchange = () => { window.updated = true }"
    phone.page.add_init_script(note)
    phone.visit().wait_for_function("() => window.updated", timeout=SLOW_MS)
    assert NEWS in phone.get("")


def test_an_update_waits_for_the_end_of_the_game_and_fetches_what_changed(playing, host, tmp_path):
    playing.page.evaluate(TRY_TO_UPDATE)
    playing.player.score(1, "moon", 4)
    playing.player.saved("Moon 4")
    playing.kill()
    playing.switch_on()
    playing.visit().evaluate(TRY_TO_UPDATE)
    assert NEWS not in playing.get("")

    playing.post(f"{playing.game}/events", {"id": "the-finish", "type": "finish", "early": "true"})
    record = playing.get(f"{playing.game}/record.json")
    wait_for_news(playing)
    assert [path.split("/")[-1][:4] for path in host.asked if "/packs/" in path] == ["app-"]

    host.stop()
    playing.stop_worker()
    expect(playing.visit().locator("main")).to_contain_text(NEWS)
    assert playing.get(f"{playing.game}/record.json") == record
    assert len(json.loads(record)["events"]) == 3
    (tmp_path / "copy").write_bytes(stored.read(playing)["file"])
    with closing(sqlite3.connect(tmp_path / "copy")) as database:
        assert database.execute("SELECT * FROM added_later").fetchall() == []
    cached = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    assert playing.page.evaluate(cached) == 8  # seven packs and the snapshot


def test_a_release_that_cannot_open_the_games_does_not_take_over(pocket, host, built, tmp_path):
    game = pocket.post("games", {"game": "luminos", "count": 2})["url"]
    pocket.post(f"{game}/events", {"id": "the-finish", "type": "finish", "early": "true"})
    host.publish(derive(built, tmp_path / "wrong", "CREATE UNIQUE INDEX wrong ON seats (game);"))
    host.start()
    pocket.page.evaluate(TRY_TO_UPDATE)
    assert any("/packs/app-" in path for path in host.asked)
    assert "Unofficial" in pocket.get("")


def test_half_an_update_changes_nothing_and_a_whole_one_starts_offline(playing, host):
    host.broken = ["packs/"]
    playing.visit().evaluate(TRY_TO_UPDATE)
    playing.stop_worker()
    page = playing.visit()
    expect(page.locator("main")).not_to_contain_text(NEWS)
    page.evaluate(TRY_TO_UPDATE)
    expect(page.locator("#update")).to_be_hidden()

    host.broken = ()
    playing.visit()
    expect(page.locator("#update")).to_be_visible()
    host.stop()
    other_tab = playing.visit(playing.game, playing.context.new_page())
    with other_tab.expect_navigation(timeout=SLOW_MS):
        playing.player.press("Update now")
    expect(page.locator("body")).to_contain_text(NEWS)
    playing.stop_worker()
    expect(playing.visit().locator("body")).to_contain_text(NEWS)
    playing.visit(playing.game)
    playing.player.saved("Sun 3")


def test_a_page_that_asks_for_a_file_of_another_release_is_loaded_anew(pocket):
    with pocket.page.expect_navigation():
        pocket.page.evaluate("() => { new Image().src = 'static/0123456789/icons/icon.svg' }")


def test_an_update_with_new_scripts_asks_for_a_connection(in_mid_game, host, built, tmp_path):
    playing = in_mid_game
    host.publish(with_other_scripts(built, tmp_path / "other"))
    host.start()
    page = playing.visit()
    expect(page.locator("#update")).to_be_visible()
    host.stop()
    with suppress(Error):  # an attempt that is still under way would succeed, if it is asked for
        page.evaluate(TRY_TO_UPDATE)
    playing.player.press("Update now")
    expect(page.get_by_text("This update needs a connection")).to_be_visible()

    host.start()
    playing.visit(playing.game).evaluate(TRY_TO_UPDATE)
    assert NEWS not in playing.get("")
    playing.visit()
    playing.player.press("Update now")
    expect(page.locator("body")).to_contain_text(NEWS, timeout=SLOW_MS)
