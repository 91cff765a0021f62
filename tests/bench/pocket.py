"""The pocket edition in Chromium: its download, waking, a tap, an entry, and Python's memory."""

import gzip
import json
import random
from itertools import chain
from statistics import median
from time import sleep
from urllib.parse import unquote

from playwright.sync_api import sync_playwright

from tests.bench.archive import record
from tests.bench.pages import OPENER, TAPS, time_taps
from tests.bench.wire import NAMES, SEATS, USUAL_LENGTH, ms, nth_event
from tests.browser.pocket.phone import CHECKOUT, Host, Phone, build

WAKES, GAMES, ENTRIES, MANY_GAMES = 7, 3, 6, 1_000

STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
STOCK_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
await loadPyodide();
postMessage("started");"""
TIME_STOCK = """() => new Promise((done) => {
  const began = performance.now(), worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = () => { done(performance.now() - began); worker.terminate() };
})"""
# Waking is two pages, so the times are by the clock, from the start of the first.
NOTE_PAINTS = """if (location.protocol === "http:") {
  sessionStorage.began ??= performance.timeOrigin;
  new PerformanceObserver((paints) => {
    const [paint] = paints.getEntriesByName("first-contentful-paint");
    if (paint) sessionStorage.painted ??= performance.timeOrigin + paint.startTime;
  }).observe({ type: "paint", buffered: true });
}"""
WAKE_TIMES = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const [{ loadEventStart }] = performance.getEntriesByType("navigation");
  if (!paint || !loadEventStart || !sessionStorage.painted) return null;
  const usable = performance.timeOrigin + Math.max(paint.startTime, loadEventStart);
  return [sessionStorage.painted - sessionStorage.began, usable - sessionStorage.began];
}"""
# From the tap on the value until the frame after the game's stored version has changed the dock.
TIME_THE_ENTRY = """() => {
  window.drawn = new Promise((done) => {
    let tapped;
    addEventListener("click", (tap) => { tapped = tap.timeStamp }, { capture: true, once: true });
    const undo = () => document.querySelector("#dock [name=target]")?.value, before = undo();
    const observer = new MutationObserver(() => {
      if (undo() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - tapped)));
    });
    observer.observe(document.getElementById("dock"), { childList: true, subtree: true });
  });
}"""

LAST_POST = """() => performance.getEntriesByType("resource")
  .findLast((request) => request.name.endsWith("/events")).duration"""


def start(phone, entries):
    names = {f"players-{seat}": NAMES[seat] for seat in range(SEATS["luminos"])}
    game = phone.post("games", {"game": "luminos", "count": len(names), **names})["url"]
    for n in range(entries):
        event = nth_event("luminos", n)
        fields = {**event, "symbols": event["symbols"][0], "id": f"bench-entry-{n}"}
        assert phone.post(f"{game}/events", fields)["status"] == 200
    return game


def entries(phone, root):
    """For each of a game's last entries, by tapping: its whole time, and its request's."""
    first, times, phone.root = USUAL_LENGTH - ENTRIES, [], root
    phone.visit()
    page = phone.visit(start(phone, first))
    for event in (nth_event("luminos", n) for n in range(first, USUAL_LENGTH)):
        phone.player.tap(f"#{event['symbols'][0]}-{event['player']}")
        page.wait_for_timeout(600)
        page.evaluate(TIME_THE_ENTRY)
        # Playwright's own tap would run scripts in the page meanwhile.
        key = phone.player.box(f'dialog [name=value][value="{event["value"]}"]')
        page.touchscreen.tap(key["x"] + key["width"] / 2, key["y"] + key["height"] / 2)
        sleep(0.6)
        times.append([page.evaluate(each) / 1000 for each in ("window.drawn", LAST_POST)])
    return times


def wakes(phone, game, stock):
    """In turns with stock Pyodide, so that a slow spell of the machine slows both."""
    page, runs = phone.page, []
    page.add_init_script(NOTE_PAINTS)
    for _ in range(WAKES):
        page.goto(stock)
        phone.stop_worker()
        empty = page.evaluate(TIME_STOCK)
        page.wait_for_timeout(1000)
        page.evaluate("sessionStorage.clear()")
        phone.visit(game)
        runs.append([*page.wait_for_function(WAKE_TIMES).json_value(), empty])
    return [time / 1000 for time in medians(runs)]


def medians(runs):
    return [median(times) for times in zip(*runs, strict=True)]


def stock_site(folder):
    folder.mkdir()
    (folder / "pyodide").symlink_to(CHECKOUT / "node_modules/pyodide")
    (folder / "index.html").write_text("<!doctype html><title>Stock Pyodide</title>")
    (folder / "worker.js").write_text(STOCK_WORKER)
    return folder


def downloaded(host):
    """What the host has sent so far, by path, if it gzips what is not packed already."""
    paths = (host.folder / unquote(path).lstrip("/") for path in host.asked)
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    return [(path.name, min(path.stat().st_size, gzipped(path))) for path in files]


def gzipped(path):
    return len(gzip.compress(path.read_bytes(), 6))


def first_visit(phone, host, root):
    phone.install(root)
    sizes = downloaded(host)
    whole = sum(size for _name, size in sizes)
    first = whole - sum(size for name, size in sizes if name.startswith(("rest-", "pictures-")))
    stock = sum(gzipped(CHECKOUT / "node_modules/pyodide" / name) for name in STOCK_FILES)
    for what, size, goal in ("a game can be scored", first, 5), ("all works offline", whole, 7):
        measured, baseline = f"{size / 1e6:.2f} MB", f"{stock / 1e6:.2f} MB"
        yield f"pocket: bytes until {what}", measured, baseline, f"{goal} MB", size <= goal * 1e6


def first_tap(phone, game):
    runs = [time_taps(phone.visit(game), OPENER["luminos"], TAPS) for _ in range(WAKES)]
    first, usual = median(run[0] for run in runs), median(chain(*(run[1:] for run in runs)))
    what = "pocket: the first tap to its panel, CPU slowed 4×"
    return what, ms(first), f"{ms(usual)} for later taps", "50 ms", first < 0.05


def measure(folder):
    built = build(folder / "built")
    with (
        sync_playwright() as tool,
        Host(folder / "host") as host,
        Phone(tool.chromium, folder / "phone", host, quick=False) as phone,
    ):
        roomy, crowded = host.publish(built), host.publish(built, "crowded")
        yield from first_visit(phone, host, roomy)

        game = start(phone, USUAL_LENGTH)
        phone.visit(game)
        phone.get("rules?q=overbiuld")
        assert phone.get("print/luminos-pad.pdf").startswith("%PDF")
        heap = json.loads(phone.get("pocket/wake"))["heapBytes"]
        what = "pocket: Python's heap after a game, a search and a PDF"
        yield what, f"{heap / 1e6:.0f} MB", "", "100 MB", heap < 100e6

        stock = host.publish(stock_site(folder / "stock"), "stock")
        painted, usable, empty = wakes(phone, game, stock)
        what, goal = "pocket: from a stopped worker to", "half of stock Pyodide"
        yield f"{what} our own screen", ms(painted), "", "300 ms", painted < 0.3
        yield f"{what} the play screen", ms(usable), ms(empty), goal, usable <= empty / 2
        yield first_tap(phone, game)

        phone.install(crowded)
        chance = random.Random(MANY_GAMES)
        backup = {"format": 1, "games": [record(n, chance) for n in range(MANY_GAMES)]}
        assert "games added" in phone.restore(json.dumps(backup).encode())
        runs = [entries(phone, root) for _ in range(GAMES) for root in (roomy, crowded)]
        (few, request), (many, _) = (medians(chain(*runs[first::2])) for first in (0, 1))
        alone = f"{ms(request)} for the request"
        yield "pocket: an entry, stored and drawn", ms(few), alone, "50 ms", few < 0.05
        what, goal = f"pocket: an entry among {MANY_GAMES:,} games", "twice the baseline"
        yield what, ms(many), f"{ms(few)} among a few", goal, many <= 2 * few
