"""WebKitGTK on a screen of its own, driven through its WebDriver."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection

import pytest

from tests.browser.table import QUICK_CLOCK
from tests.servers import free_port

TIMEOUT_SECONDS = 30
LAUNCH_SECONDS = 5, 5, 10, 10, 30, 30
SIZE = [360, 640]

needs_webkit = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))),
    reason="WebKitWebDriver or Xvfb is not installed",
)


class DriverError(Exception):
    pass


def eventually(attempt, seconds=TIMEOUT_SECONDS):
    """The first true answer. Pages come and go while the driver looks, so its errors are a no."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            answer = attempt()
        except (DriverError, ConnectionError) as error:
            answer, reason = None, error
        else:
            reason = f"still {answer!r}"
        if answer:
            return answer
        assert time.monotonic() < deadline, reason
        time.sleep(0.03)


class WebKit:
    def __init__(self, port):
        self.port = port
        self.session = ""

    def call(self, method, path, seconds=TIMEOUT_SECONDS, /, **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=seconds)
        try:
            connection.request(
                method, self.session + path, json.dumps(body) if method == "POST" else None
            )
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise DriverError(path, body, value)
        return value

    def run(self, script, *args):
        return self.call("POST", "/execute/sync", script=script, args=args)

    def visit(self, url):
        self.call("POST", "/url", url=url)

    def find(self, selector):
        script = """return document.readyState === "complete" &&
            [...document.querySelectorAll(arguments[0])].find((e) => e.getClientRects().length)"""
        try:
            return eventually(lambda: self.run(script, selector))
        except AssertionError as error:
            raise AssertionError(f"{selector} is not on the page") from error

    def tap(self, selector):
        """A real click; to the page, a second has passed since the one before."""
        element = self.find(selector)
        self.run(QUICK_CLOCK)
        self.call("POST", f"/element/{next(iter(element.values()))}/click")

    def type(self, selector, text):
        self.call("POST", f"/element/{next(iter(self.find(selector).values()))}/value", text=text)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def shrink_to_phone(self):
        inside = self.run("return [innerWidth, innerHeight]")
        window = self.call("GET", "/window/rect")
        width, height = window["width"] - inside[0], window["height"] - inside[1]
        self.call("POST", "/window/rect", width=SIZE[0] + width, height=SIZE[1] + height)


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(port, home, direct=()):
    """With `port` as its proxy, it reaches only that and the `direct` hosts, under any name."""
    theme = home / ".config" / "gtk-3.0" / "gtk.css"
    theme.parent.mkdir(parents=True)
    # The browser's toolbar would keep the window wider than a phone.
    theme.write_text("* { min-width: 0; padding: 0; margin: 0 }", encoding="utf-8")
    with ExitStack() as stack:
        xvfb = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1600x24")
        display = int(
            stack.enter_context(_running(*xvfb, stdout=subprocess.PIPE)).stdout.readline()
        )
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{display}",
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
        }
        proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{port}", "noProxy": [*direct]}
        browser = _launch(stack, environment, proxy)
        stack.callback(browser.call, "DELETE", "")
        browser.shrink_to_phone()
        yield browser


def _launch(stack, environment, proxy):
    """About one driver in ten never answers the request for a session. Then another is tried."""
    for seconds in LAUNCH_SECONDS:
        browser = WebKit(free_port())
        driver = ("WebKitWebDriver", "--host=127.0.0.1", f"--port={browser.port}")
        stack.enter_context(_running(*driver, env=environment))
        eventually(partial(browser.call, "GET", "/status"))
        with suppress(TimeoutError):
            made = browser.call(
                "POST", "/session", seconds, capabilities={"alwaysMatch": {"proxy": proxy}}
            )
            browser.session = f"/session/{made['sessionId']}"
            return browser
    raise DriverError("WebKit does not start")
