import pytest
from playwright.sync_api import sync_playwright

from tests.browser.serving import Serving
from tests.browser.table import QUICK_CLOCK, launch


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(driver):
    with launch(driver) as chromium:
        yield chromium


@pytest.fixture
def server(app, store):
    serving = Serving(app, store)
    serving.start()
    yield serving
    serving.kill()


@pytest.fixture
def phone(browser, server):
    """Makes phones: pages with cookies of their own. A script or CSP error fails the test."""
    contexts, complaints = [], []

    def note(message):
        # Chromium logs every refusal and lost connection as an error; those are the tests' own.
        if message.type in ("error", "warning") and "Failed to load resource" not in message.text:
            complaints.append(message.text)

    def make(household=True, size=(360, 640), **options):
        viewport = {"width": size[0], "height": size[1]}
        usual = {"viewport": viewport, "has_touch": True, "is_mobile": True, "locale": "en-GB"}
        context = browser.new_context(**{**usual, **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(QUICK_CLOCK)
        context.on("console", note)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        page = context.new_page()
        if household:
            page.goto(f"{server.url}/?key={server.key}")
        return page

    yield make
    for context in contexts:
        context.close()
    assert complaints == []
