import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.store import Store
from tests.exchange.samples import luminos_game
from tests.store.shelving import add

GAME = luminos_game({"Anna": 5, "Ben": 9})
TEXT = "Luminos: Ben wins\nBen: 20 points\nAnna: 16 points"
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file], ...rest }) => {
  if (%s) throw new DOMException("", "NotAllowedError");
  const { width } = await createImageBitmap(file);
  document.body.dataset.shared = JSON.stringify([file.name, file.type, width, rest]);
};
"""


@pytest.fixture
def page(phone, server):
    with Store(server.folder) as store:
        add(store, GAME)
    return phone(household=False, timezone_id="Pacific/Auckland")


def tap_share(page, server):
    with page.expect_request("**/afterword.js") as asked:
        page.goto(f"{server.url}/games/{GAME.id}")
    page.evaluate("async (url) => void (await import(url))", asked.value.url)
    page.get_by_role("link", name="Share").tap()


def test_on_plain_http_the_picture_is_saved_and_the_line_copied(page, server):
    with page.expect_response("**/result.svg?*drawn=*") as drawn:
        tap_share(page, server)
    assert ">2 Mar 2025<" in page.evaluate(
        "async (url) => (await fetch(url)).text()", drawn.value.url
    )
    expect(page.locator("#save")).to_have_attribute("download", "luminos-2025-03-02.png")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save picture").tap()
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.size) == ("PNG", (1080, 1080))
        assert picture.convert("RGB").getpixel((420, 126)) == (0xFF, 0xC8, 0x3D)  # the sun

    page.get_by_role("button", name="Copy text").tap()
    expect(page.get_by_role("status")).to_have_text("The text is copied.")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.get_by_role("textbox")).to_have_value(TEXT)


def test_a_share_sheet_gets_the_picture_and_the_line_and_nothing_else(page, server):
    page.add_init_script(SHARE_SHEET % "false")
    tap_share(page, server)
    shared = f'["luminos-2025-03-02.png","image/png",1080,{{"text":{json.dumps(TEXT)}}}]'
    expect(page.locator("body")).to_have_attribute("data-shared", shared)
    assert page.url.endswith(GAME.id)


def test_if_the_share_sheet_does_not_open_the_page_does(page, server):
    page.add_init_script(SHARE_SHEET % "true")
    tap_share(page, server)
    expect(page.get_by_role("link", name="Save picture")).to_be_visible()
