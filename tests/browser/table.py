"""Playing on a phone by tapping."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

HOST = "table.test"
QUICK_CLOCK = Path(__file__).with_name("quick_clock.js").read_text("utf-8")

expect.set_options(timeout=15_000)


def launch(playwright, *, whole=False):
    return playwright.chromium.launch(**launch_options(whole=whole))


def launch_options(*, whole=False):
    """The system's Chromium. It knows one made-up host, as localhost would hide http's limits.

    Its headless shell takes less than half the processor time, but is not the `whole` browser:
    it shows no PDF, for example.
    """
    names = [os.environ.get("CHROMIUM", ""), "" if whole else "chromium-headless-shell"]
    names += ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is missing. Install it, or name its program in CHROMIUM."
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {"executable_path": path, "args": [rules, "--no-proxy-server"]}


class Player:
    """Taps on one page, and counts the taps."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        page.add_init_script(QUICK_CLOCK)
        page.evaluate(QUICK_CLOCK)

    def tap(self, target):
        """A selector, or a locator. To the page, a second has passed since the tap before."""
        self.taps += 1
        (self.page.locator(target) if isinstance(target, str) else target).tap()

    @contextmanager
    def hurrying(self, milliseconds):
        """To the page, each tap but the first comes exactly so long after the one before."""
        self.page.evaluate("(gap) => { sessionStorage.tapGaps = `1000 ${gap}` }", milliseconds)
        yield
        self.page.evaluate("delete sessionStorage.tapGaps")

    def double_tap(self, target, milliseconds=150):
        """The second tap lands on whatever is in that spot by then."""
        control = self.page.locator(target) if isinstance(target, str) else target
        control.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        box = control.bounding_box()
        self.page.evaluate("(gap) => { sessionStorage.tapGaps = `1000 ${gap} 1000` }", milliseconds)
        for _ in range(2):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(30)

    def press(self, text):
        """The control with exactly these words, in the open panel if there is one."""
        controls = self.page.locator(
            "dialog :is(a, button, label, summary),"
            " body:not(:has(dialog)) :is(a, button, label, summary)"
        ).filter(visible=True)
        named = self.page.get_by_text(text, exact=True)
        self.tap(controls.and_(named).or_(controls.filter(has=named)).last)

    def switch_to(self, language):
        self.tap(".languages summary")
        self.press(language)

    def choose(self, name, value):
        self.tap(f'dialog [name="{name}"][value="{value}"]')

    def start(self, game, *names, count=None, keep=None):
        self.tap(f".cover.{game}")
        if keep:
            self.tap(f"[name=keep][value={keep}]")
        for seat, name in enumerate(names):
            self.page.fill(f'[name="players-{seat}"]', name)
        self.tap(f'[name=count][value="{count or len(names)}"]')
        self.page.wait_for_url("**/result?*" if keep == "result" else "**/games/*")
        return self.page.url

    def type_scores(self, *keys):
        """Each is some digits, "next" or "erase"."""
        for typed in keys:
            for key in typed if typed.isdigit() else [typed]:
                self.tap(f'.score-keys [value="{key}"]')

    def score(self, seat, symbol, value, *tied):
        self.tap(f"#{symbol}-{seat}")
        for other in tied:
            self.choose("symbols", other)
        self.choose("value", value)

    def stone(self, seat, colour, matches):
        self.tap(f"#seat-{seat}")
        self.choose("with", f"colour={colour}&matches={matches}")

    def saved(self, words):
        """Waits until nothing is waiting, and the bar has these words."""
        expect(self.page.locator("#outbox .bar, dialog")).to_have_count(0)
        expect(self.page.locator("#dock .bar")).to_contain_text(words)

    def box(self, selector):
        """Found and measured in one step, since an update may replace the element."""
        measure = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
        return self.page.evaluate(measure, selector)

    def column(self, seat, symbol):
        return self.page.locator(f"#{symbol}-{seat} [data-mark]")

    def tray(self, seat):
        return self.page.locator(f"#seat-{seat} .stacks b")

    def fits(self):
        """Nothing has to be scrolled to, in either direction."""
        return self.page.evaluate(
            "(size) => document.documentElement.scrollHeight <= size.height"
            " && document.documentElement.scrollWidth <= size.width",
            self.page.viewport_size,
        )
