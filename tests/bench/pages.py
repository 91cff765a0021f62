"""The play screen in Chromium: its weight, a cold load on a slow line, and opening a panel."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.baseline import baseline
from tests.bench.wire import SEATS, USUAL_LENGTH, Wire, ms
from tests.browser.table import HOST, launch
from tests.servers import Server

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 2e5}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
OPENER = {"luminos": "#sun-0", "runes": "#seat-0"}
FINGER_DOWN_MS = 80
LOADS, TAPS = 7, 4
# From the finger's lifting until the frame with the panel has been laid out and painted.
TIME_THE_TAP = """() => addEventListener("click", (click) => {
    window.opened = new Promise((done) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now() - click.timeStamp);
        channel.port2.postMessage(0);
    }));
})"""


def cold_load(browser, url):
    """Bytes on the wire, headers included, and seconds until the page's scripts have run."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        devtools, sizes = context.new_cdp_session(page), []
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_LINE)
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.goto(url)
        usable = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
        page.wait_for_timeout(400)  # for the icon and the first poll
        return sum(sizes), usable / 1000


def opening(browser, url, opener, taps):
    """The time of each tap after one load."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.wait_for_timeout(1500)  # a new window's own toolbar keeps a core busy at first
        page.goto(url)
        return time_taps(page, opener, taps)


def time_taps(page, opener, taps):
    page.evaluate(TIME_THE_TAP)
    box, devtools = page.locator(opener).bounding_box(), page.context.new_cdp_session(page)
    finger, times = [{"x": box["x"] + 20, "y": box["y"] + 20}], []
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    for _ in range(taps):
        page.wait_for_timeout(400)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
        page.wait_for_timeout(FINGER_DOWN_MS)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(250)
        times.append(page.evaluate("window.opened") / 1000)
        page.keyboard.press("Escape")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return times


def measure(folder):
    with Server(folder / "data") as server, baseline(folder) as other, sync_playwright() as tool:
        browser = launch(tool, whole=True)
        bare = median(cold_load(browser, f"http://{HOST}:{other.port}/row")[1] for _ in range(3))
        for kind in SEATS:
            url = f"http://{HOST}:{server.port}{Wire(server).start(kind, USUAL_LENGTH)}"
            loads, title = [cold_load(browser, url) for _ in range(5)], kind.title()
            size, usable = max(load[0] for load in loads), median(load[1] for load in loads)
            yield f"{title}: first load", f"{size / 1000:.1f} kB", "", "30 kB", size <= 30_000
            yield f"{title}: cold load on a slow line", ms(usable), ms(bare), "1 s", usable < 1
            runs = [opening(browser, url, OPENER[kind], TAPS) for _ in range(LOADS)]
            first = median(run[0] for run in runs)
            usual = median(time for run in runs for time in run[1:])
            met = max(usual, first) < 0.05
            measured = f"{ms(usual)}; the first {ms(first)}"
            yield f"{title}: tap to open panel, CPU slowed 4×", measured, "", "50 ms", met
