"""What was shown as saved is there, once, whatever happens to the worker or the browser."""

import json
import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.pocket import stored
from tests.browser.table import Player
from tests.store import damage
from tests.store.test_migrations import BACKUP, FROZEN

KEEP_ENTERING = """async ([game, round]) => {
  window.saved = [];
  const csrf_token = document.getElementById("play").dataset.token;
  for (let n = 0; ; n++) {
    const id = `round-${round}-entry-${n}`;
    const entry = { csrf_token, id, type: "tray", player: n % 2, coins: 10 + (n % 7) };
    const options = { method: "POST", headers: { "X-Companion": "script" } };
    const send = () => fetch(`${game}/events`, { ...options, body: new URLSearchParams(entry) });
    while (!(await send().then((answer) => answer.ok, () => false)));
    saved.push(id);
  }
}"""


def events(pocket, game):
    return json.loads(pocket.get(f"{game}/record.json"))["events"]


def test_a_tap_after_a_stop_is_kept_and_opening_the_app_shows_its_own_screen(pocket):
    page, player = pocket.page, pocket.player
    game = player.start("luminos", "Anna", "Ben")
    pocket.stop_worker()
    player.score(0, "sun", 3)
    player.saved("Sun 3")

    pocket.visit("rules?lang=de")
    page.goto("about:blank")
    pocket.stop_worker()
    assert "Deine Partien werden geöffnet" in pocket.first_words(game)
    player.saved("Sonne 3")
    assert len(events(pocket, game)) == 1


def test_a_page_in_view_keeps_python_awake(pocket):
    pocket.page.clock.install()
    pocket.visit("rules")
    pocket.stop_worker()
    with pocket.page.expect_response("**/pocket/wake") as waking:
        pocket.page.clock.run_for(10_000)
    assert waking.value.ok
    assert "Opening your games" not in pocket.page.goto(pocket.root).text()


def test_stops_and_kills_amid_entries_lose_and_double_nothing(pocket, tmp_path):
    game, confirmed = pocket.player.start("runes", "Anna", "Ben"), []
    for turn in range(2):
        page = pocket.page
        page.evaluate(f"(given) => {{ ({KEEP_ENTERING})(given) }}", [game, turn])
        page.wait_for_function("() => saved.length > 5")
        pocket.stop_worker()
        page.wait_for_function("(n) => saved.length > n + 5", arg=page.evaluate("saved.length"))
        confirmed += page.evaluate("saved")
        pocket.kill()
        pocket.switch_on()
        pocket.visit(game)
        ids = [event["id"] for event in events(pocket, game)]
        assert [each for each in ids if each in confirmed] == confirmed
    (tmp_path / "copy").write_bytes(stored.read(pocket)["file"])
    with closing(sqlite3.connect(tmp_path / "copy")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_tabs_agree(pocket):
    game = pocket.player.start("luminos", "Anna", "Ben")
    other = Player(pocket.context.new_page())
    pocket.visit(game, other.page)
    other.score(1, "moon", 5)
    other.saved("Moon 5")
    pocket.page.bring_to_front()
    pocket.player.score(0, "sun", 2)
    for player in pocket.player, other:
        player.page.bring_to_front()
        expect(player.column(1, "moon")).to_have_text(["5"])
        expect(player.column(0, "sun")).to_have_text(["2"])


def test_full_storage_is_said_and_writes_nothing_and_the_entry_waits(pocket):
    game = pocket.player.start("luminos", "Anna", "Ben")
    pocket.kill()  # a running browser remembers for a while that there was room
    pocket.switch_on()
    pocket.limit_storage(1)
    page, player = pocket.visit(game), pocket.player
    before = stored.read(pocket)
    player.score(0, "sun", 3)
    expect(page.locator(".dock")).to_contain_text("storage is full")
    assert stored.read(pocket) == before
    assert events(pocket, game) == []

    pocket.visit("backups")
    (backed_up,) = json.loads(pocket.download("a[href$='backup.json']")[1])["games"]
    assert [event["value"] for event in backed_up["events"]] == [3]
    assert stored.read(pocket)["file"] == before["file"]
    assert events(pocket, game) == []

    pocket.limit_storage(None)
    pocket.visit(game)
    player.saved("Sun 3")
    assert len(events(pocket, game)) == 1


def test_two_copies_on_one_host_keep_their_games_apart(pocket, host, built, tmp_path):
    """One lies below the other, whose worker is asked for its pages at first."""
    both = shutil.copytree(built, tmp_path / "both")
    (both / "second").symlink_to(built)
    roots = {"Anna": host.publish(both), "Ben": f"{pocket.root}second/"}
    pocket.player.start("luminos", "Anna", "Cleo")
    host.start()
    pocket.install(roots["Ben"])
    pocket.player.start("luminos", "Ben", "Cleo")
    host.stop()
    pocket.stop_worker()
    for name, root in roots.items():
        pocket.root = root
        pocket.visit()
        games = json.loads(pocket.get("backups/backup.json"))["games"]
        assert [game["players"][0] for game in games] == [name]


def test_evicted_files_are_fetched_again_and_the_games_stay(pocket, host):
    game = pocket.player.start("luminos", "Anna", "Ben")
    pocket.visit("rules").evaluate("async () => caches.delete((await caches.keys())[0])")
    pocket.stop_worker()
    pocket.page.goto(game)
    pocket.says("The download broke off")
    host.start()
    pocket.player.press("Try again")
    expect(pocket.page.locator("#board")).to_contain_text("Anna", timeout=60_000)


def test_python_starts_from_its_snapshot_and_also_without_a_sound_one(asleep):
    pocket = asleep
    pocket.visit_without_python()
    find = """const cache = await caches.open((await caches.keys())[0]);
      const snapshot = (await cache.keys()).find((key) => key.url.includes("/snapshot/"));"""
    spoil = f"async () => {{ {find} await cache.put(snapshot.url, new Response('spoilt')) }}"
    assert pocket.page.evaluate(f"async () => {{ {find} return Boolean(snapshot) }}")
    pocket.page.evaluate(spoil)
    expect(pocket.visit().locator(".covers")).to_be_visible()
    assert pocket.page.evaluate(f"async () => {{ {find} return snapshot }}") is None


def test_the_frozen_storage_of_a_phone_opens_whole(asleep):
    """The files in frozen/ are what this edition's first release stored. Never regenerate them."""
    pocket = asleep
    stored.write(pocket, **stored.frozen())
    page = pocket.visit()
    assert page.locator("html").get_attribute("lang") == "de"
    assert "2 Partien sind noch in keiner Sicherung" in pocket.visit("backups").inner_text("main")
    expected = json.loads((stored.FROZEN / "backup.json").read_bytes())
    assert json.loads(pocket.get("backups/backup.json")) == expected

    waiting = json.loads((stored.FROZEN / "local-storage.json").read_bytes())
    page.evaluate("(items) => { Object.assign(localStorage, items) }", waiting)
    game = json.loads(pocket.download("a[href$='backup.json']")[1])["games"][-1]
    assert [event["value"] for event in game["events"]] == [2, 5]
    pocket.visit(f"games/{game['id']}")
    pocket.player.saved("Mond 5")
    assert events(pocket, f"games/{game['id']}") == game["events"]


def test_a_lost_block_costs_only_its_games_and_the_mended_file_is_stored(asleep, tmp_path):
    pocket, file = asleep, damage.fill(tmp_path / "data").read_bytes()
    stored.write(pocket, file, notes="")
    middle = file.rindex(b"line-0010", 0, len(file) * 3 // 4) // stored.BLOCK_BYTES
    stored.tamper(pocket, f"blocks.delete({middle}); states.clear()")
    page = pocket.visit("backups")
    pocket.player.press("Download a backup")
    expect(page.locator("main")).to_contain_text("cannot be saved")
    pocket.visit()
    pocket.player.press("Mend the storage")
    pocket.player.press("Mend it now")
    pocket.says("The storage is mended")
    kept = json.loads(pocket.get("backups/backup.json"))["games"]
    assert 10 <= len(kept) < 20
    expect(page.locator("main")).to_contain_text(f"{len(kept)} games were kept")

    pocket.post("games", {"game": "runes", "count": 2})
    (tmp_path / "copy").write_bytes(stored.read(pocket)["file"])
    assert damage.query(tmp_path / "copy", "PRAGMA integrity_check") == [("ok",)]
    assert damage.query(tmp_path / "copy", "SELECT count(*) FROM games") == [(len(kept) + 1,)]


def test_an_empty_app_restores_from_its_home_page_and_outlives_being_emptied(pocket, tmp_path):
    with pocket.page.expect_file_chooser() as choosing:
        pocket.player.press("Restore a backup")
    choosing.value.set_files(stored.FROZEN / "backup.json")
    expect(pocket.page.locator(".outcome")).to_contain_text("3 games added")

    stored.tamper(pocket, "blocks.clear(); states.clear()")
    assert pocket.post("games", {"game": "runes", "count": 2})["status"] == 200
    (tmp_path / "copy").write_bytes(stored.read(pocket)["file"])
    assert damage.query(tmp_path / "copy", "PRAGMA integrity_check") == [("ok",)]
    assert damage.query(tmp_path / "copy", "SELECT count(*) FROM games") == [(4,)]


def test_an_older_database_is_migrated_and_a_newer_one_is_left_alone(asleep, tmp_path):
    pocket, path = asleep, tmp_path / "old"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((FROZEN / "format-1.sql").read_text("utf-8"))
    stored.write(pocket, path.read_bytes(), notes="")
    pocket.visit()
    assert json.loads(pocket.get("backups/backup.json")) == json.loads(BACKUP)

    path.write_bytes(stored.read(pocket)["file"])
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone()[0] > 1
        database.execute("PRAGMA user_version = 999")
    stored.write(pocket, path.read_bytes(), notes="")
    pocket.page.goto(pocket.root)
    pocket.says("Your games are from a newer version")
    assert stored.read(pocket)["file"] == path.read_bytes()
