"""A static host, and a phone whose browser keeps its storage when it is killed."""

import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import psutil
from playwright.sync_api import Error, expect

from companion.pocket.preview import StaticHost
from tests.browser.table import HOST, Player, launch_options

CHECKOUT = Path(__file__).parents[3]
SLOW_MS = 90_000
ORIGIN = "http://pocket.localhost"
"""It counts as secure. Each phone finds its own host there, so a profile fits any host's port."""
QUICK_START = ("--js-flags=--liftoff-only --wasm-lazy-validation",)
"""A test is over before optimising WebAssembly pays off. This takes a third off Python's start."""

POST = """async ([root, url, fields]) => {
  const form = await (await fetch(`${root}new/luminos`)).text();
  const body = new URLSearchParams(fields);
  body.set("csrf_token", form.match(/name="csrf_token" value="([^"]+)"/)[1]);
  const response = await fetch(url, { method: "POST", body });
  return { status: response.status, url: response.url };
}"""


def build(target, checkout=CHECKOUT):
    command = [sys.executable, "-m", "companion.pocket.build", target]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    return target


class Host:
    """Serves `folder` on loopback. `asked` has the paths; those in `broken` are cut off halfway."""

    def __init__(self, folder):
        self.folder, self.asked, self.broken = folder, [], ()
        self.port, self.server = 0, None
        folder.mkdir(exist_ok=True)

    def publish(self, built, path="games night/companion"):
        """Returns its address."""
        link = self.folder / path
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(built)
        return f"{ORIGIN}/{path}/".replace(" ", "%20")

    def start(self):
        host = self

        class Handler(StaticHost):
            def copyfile(self, source, target):
                host.asked.append(self.path)
                data = source.read()
                cut = any(part in self.path for part in host.broken)
                with suppress(ConnectionError):
                    target.write(data[: len(data) // 2] if cut else data)

        handler = partial(Handler, directory=str(self.folder))
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_exception):
        self.stop()


class Phone:
    def __init__(self, chromium, profile, host, *, quick=True, **options):
        """Unless `quick`, it is the whole browser with its usual settings, as benchmarks need."""
        usual = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        self.options = {**usual, "locale": "en-GB", **options}
        self.chromium, self.profile, self.host = chromium, profile, host
        self.quick, self.complaints = quick, []
        self.root = ""

    def switch_on(self):
        ours = (f"MAP {name} 127.0.0.1:{self.host.port}" for name in ("pocket.localhost", HOST))
        rules = f"--host-resolver-rules={', '.join(ours)}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = [rules, "--no-proxy-server", *(QUICK_START if self.quick else ())]
        options = {**launch_options(whole=not self.quick), "args": flags, **self.options}
        self.context = self.chromium.launch_persistent_context(self.profile, **options)
        self.context.set_default_timeout(30_000)
        self.context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        self.context.on("console", self._note)
        self.page = self.context.pages[0]
        if not self.quick:  # quick_clock.js then leaves the page's clock alone
            self.page.add_init_script("window.quickClock = true")
        self.player, self.devtools = Player(self.page), None

    def _note(self, message):
        if "Content Security Policy" in message.text or "Traceback" in message.text:
            self.complaints.append(message.text)

    def install(self, root):
        self.root = root
        self.page.goto(root)
        self.says("Works offline now")
        self.player.press("Open the app")
        self.page.wait_for_selector(".covers")

    def says(self, heading):
        expect(self.page.get_by_role("heading", name=heading)).to_be_visible(timeout=SLOW_MS)

    def visit(self, path="", page=None):
        """Returns when the app's own page is there, after any waking."""
        page = page or self.page
        page.goto(urljoin(self.root, path), wait_until="commit")
        page.wait_for_selector(".sprite", state="attached", timeout=SLOW_MS)
        page.wait_for_load_state()
        return page

    def visit_without_python(self):
        """An answer of the worker itself, from where the storage can be reached."""
        self.page.goto(f"{self.root}pocket/job")

    def first_words(self, url):
        """What the screen says first when `url` is opened."""
        note = "sessionStorage.words ??= document.body.innerText"
        self.page.add_init_script(f"addEventListener('DOMContentLoaded', () => {{ {note} }})")
        return self.visit(url).evaluate("sessionStorage.words")

    def get(self, path):
        script = "async (url) => (await fetch(url)).text()"
        return self.page.evaluate(script, urljoin(self.root, path))

    def post(self, path, fields):
        return self.page.evaluate(POST, [self.root, urljoin(self.root, path), fields])

    def download(self, control):
        self.page.locator(control).scroll_into_view_if_needed()  # `tap` goes by where it is now
        with self.page.expect_download() as waiting:
            self.player.tap(control)
        return waiting.value.suggested_filename, waiting.value.path().read_bytes()

    def restore(self, data):
        self.visit("backups")
        self.send_backup(data)
        return self.page.locator(".outcome, .problem").last.inner_text(timeout=3 * SLOW_MS)

    def send_backup(self, data):
        file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
        self.page.set_input_files("#file", file)
        # By the keyboard, since two restores in a row would be a double tap.
        self.page.locator("form:has(#file) button.primary").press("Enter", no_wait_after=True)

    def stop_worker(self):
        """As the browser does when it likes."""
        devtools = self.context.new_cdp_session(self.page)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
        devtools.detach()

    def limit_storage(self, size):
        """To so many bytes, or with None to what the disk allows."""
        self.devtools = self.devtools or self.context.new_cdp_session(self.page)
        quota = {"origin": ORIGIN, **({"quotaSize": size} if size else {})}
        self.devtools.send("Storage.overrideQuotaForOrigin", quota)

    def kill(self):
        """The browser and its helpers, with no chance to write anything."""
        ours = f"--user-data-dir={self.profile}"
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if ours in process.cmdline():
                    for each in [process, *process.children(recursive=True)]:
                        with suppress(psutil.Error):
                            each.kill()
        with suppress(Error):
            self.context.close()

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *_exception):
        self.context.close()
