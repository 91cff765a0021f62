"""PDFs over plain http, where Chrome blocks them as downloads."""

import pytest
from playwright.sync_api import expect

from companion.pdf import PRINTABLES
from tests.browser.table import Player, launch


@pytest.fixture(scope="module")
def browser(driver):
    with launch(driver, whole=True) as chromium:
        yield chromium


def open_pdf(page, control):
    """Taps, and gives the address once the browser has opened the PDF and not downloaded it."""
    control.tap()
    page.wait_for_url("**/*.pdf*")
    assert page.evaluate("document.contentType") == "application/pdf"
    return page.url


def test_each_printable_opens_and_back_returns(phone, server):
    page = phone(household=False)
    page.goto(f"{server.url}/print")
    for name in PRINTABLES:
        button = page.locator(f"form[aria-labelledby={name}] button")
        assert f"/{name}.pdf" in open_pdf(page, button)
        page.go_back()


def test_back_from_a_pdf_keeps_the_typed_names(phone, server):
    page = phone(household=False)
    page.goto(f"{server.url}/print")
    form = page.locator("form[aria-labelledby=luminos-pad]")
    form.locator("summary").press("Enter")
    form.get_by_label("Name of player 2").fill("Oma")
    open_pdf(page, form.get_by_role("button"))
    page.go_back()
    expect(form.get_by_label("Name of player 2")).to_be_visible()
    expect(form.get_by_label("Name of player 2")).to_have_value("Oma")


def test_a_result_opens_in_the_phones_zone_and_warns_of_names(phone):
    page = phone(timezone_id="Asia/Kolkata")
    Player(page).start("luminos", "Anna", "李明")
    page.wait_for_selector("#play")
    page.evaluate("""() => fetch(`${location.pathname}/events`, {
        method: "POST",
        body: new URLSearchParams({
            csrf_token: document.getElementById("play").dataset.token,
            id: "the-finish", type: "finish", early: "true",
        }),
    })""")
    expect(page.get_by_text("other scripts are left out")).to_be_visible()
    link = page.get_by_role("link", name="The result as a PDF")
    assert open_pdf(page, link).endswith("/result.pdf?utc_offset=330")


def test_a_refusal_goes_once_the_form_is_mended(phone, server):
    page = phone(household=False)
    page.goto(f"{server.url}/print/luminos-pad.pdf?players=2&name=A&name=B&name=C")
    expect(page.get_by_role("alert")).to_contain_text("more names than players")
    page.get_by_label("Number of players").select_option("3")
    expect(page.get_by_role("alert")).to_have_count(0)
    with page.expect_response("**/*players=3*") as answer:
        page.get_by_role("button", name="Open PDF").tap()
    assert answer.value.headers["content-type"] == "application/pdf"
