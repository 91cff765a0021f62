"""The whole app on one phone, below a path, with its host stopped."""

import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect

from companion.app import create_app
from companion.exchange.records import from_record
from companion.i18n import LANGUAGES
from companion.pdf import PRINTABLES, render
from companion.pocket.build.site import pages
from companion.pocket.host import Pocket
from tests.browser.pocket.phone import Host
from tests.exchange.test_cases import cases
from tests.pdf import paper
from tests.phones import Phone as Client

pytestmark = pytest.mark.xdist_group("pocket at the table")


@pytest.fixture(scope="module")
def installed(copy_of_phone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    with Host(folder / "host") as host, copy_of_phone(folder, host) as phone:
        yield phone


@pytest.fixture
def pocket(installed):
    installed.complaints.clear()
    installed.visit("?lang=en")
    yield installed
    assert installed.complaints == []


def test_just_my_sheet_and_just_the_result_need_no_other_phone(pocket):
    page, player = pocket.page, pocket.player
    player.start("luminos", "Mia", "Tom", keep="sheet")
    player.score(0, "sun", 4, "moon", "star")
    player.saved("4 each")
    player.tap("#finish")
    player.type_scores("20")
    player.press("Finish and tally")
    expect(page.locator(".tally .total")).to_have_text(["21", "20"])

    pocket.visit("new/luminos")
    expect(page.locator("[name=keep]:checked")).to_have_value("sheet")
    pocket.visit()
    player.start("luminos", "Mia", "Tom", keep="result")
    player.type_scores("4257")
    player.press("Save as a game")
    expect(page.locator(".winner")).to_contain_text("Tom wins")
    pocket.visit()
    player.start("luminos", count=2, keep="moves")  # the other tests share this phone
    expect(page.locator(".pad")).to_have_count(2)


def test_a_game_of_luminos_its_files_and_its_rematch(pocket):
    page, player = pocket.page, pocket.player
    game = player.start("luminos", "Łucja", "Ben")
    player.score(1, "moon", 4)
    player.saved("Moon 4")
    player.tap("#undo")
    player.saved("Undone")
    for value in [1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6]:
        if page.locator("#finish").count():
            break
        player.score(0, "sun", value)
        player.saved(f"Sun {value}")
    player.tap("#finish")
    player.tap("dialog .primary")
    expect(page.locator(".winner h2")).to_contain_text("Łucja")

    _name, data = pocket.download("a[href*='result.pdf']")
    assert "Łucja" in paper.text(data)
    assert page.url == game
    pocket.visit(f"{game}/share")
    expect(page.locator("#picture")).to_have_attribute("src", re.compile("^blob:"))
    assert pocket.download("#save")[1].startswith(b"\x89PNG")
    for path in "history", "stats":
        expect(pocket.visit(path).locator("main")).to_contain_text("Łucja")
    page.get_by_label("Last day").fill("2020-01-01")
    expect(page.get_by_text("no finished games")).to_be_visible()
    pocket.visit(game)
    player.tap("#rematch")
    page.wait_for_url(lambda url: url != game)
    expect(page.locator("#sun-0")).to_be_visible()


def test_a_game_of_runes(pocket):
    page, player = pocket.page, pocket.player
    player.start("runes", "Anna", "Ben", "Cleo", "Dev", "Eli")
    player.tap("#seat-1")
    player.choose("colour", "black")
    player.saved("Ben")
    for left in 19, 13, 7, 1:
        player.stone(0, "gold", 3)
        player.saved("Anna")
        expect(page.locator("#seat-0")).to_contain_text(f"{left} in the tray")
    player.stone(0, "grey", 1)
    expect(page.locator(".winner h2")).to_contain_text("Anna")


def test_nothing_speaks_of_a_server_and_the_screen_stays_awake(pocket):
    page = pocket.context.new_page()
    page.add_init_script("navigator.wakeLock.request = async (kind) => { window.locked = kind }")
    game = pocket.post("games", {"game": "luminos", "count": 2})["url"]
    for path in "", "backups", f"{game}?panel=menu":
        words = pocket.visit(path, page).inner_text("body")
        assert re.findall(r"(?i)invite|I am|server|connection|household key", words) == []
    expect(page.locator("#play")).to_be_attached()
    page.wait_for_function("() => window.locked === 'screen'")
    page.close()


def test_every_page_opens_with_all_its_files_in_each_language(pocket, store):
    paths = [path for path in pages(create_app(store, Pocket("0"))) if "." not in path]
    failed, page = [], pocket.context.new_page()
    page.on(
        "response",
        lambda got: got.status >= (400 if "/static/" in got.url else 500) and failed.append(got),
    )
    for code in LANGUAGES:
        pocket.visit(f"?lang={code}", page)
        for path in paths:
            assert pocket.visit(path, page).locator("html").get_attribute("lang") == code
    page.close()
    assert failed == []


@pytest.mark.parametrize(("code", "question"), [("en", "overbiuld"), ("de", "überbuaen")])
def test_a_search_with_a_typo_finds_what_a_server_finds(pocket, client, code, question):
    page = pocket.visit(f"rules?lang={code}")
    page.fill("[name=q]", question)
    page.keyboard.press("Enter")
    answer = client.get("/rules", query_string={"q": question, "lang": code}).text
    best = re.search(r'<article[^>]* id="(.*?)"', answer)[1]
    expect(page.locator("article").first).to_have_id(best)


@pytest.mark.parametrize("name", PRINTABLES)
def test_each_printable_is_saved_without_leaving_the_page(pocket, name):
    page = pocket.visit("print")
    filename, data = pocket.download(f"form[action$='{name}.pdf'] .primary")
    assert filename.startswith(name)
    assert paper.text(data) == paper.text(render(name))
    assert page.url == f"{pocket.root}print"


def test_a_refused_printable_comes_back_with_the_reason(pocket):
    page = pocket.visit("print")
    page.evaluate("document.querySelector('.brand').href = 'print/luminos-pad.pdf?paper=a9'")
    pocket.player.tap(".brand")
    expect(page.locator(".problem")).to_contain_text("a9")


def test_the_worked_records_come_out_as_on_a_server(pocket, store):
    """tests/exchange/test_cases.py holds this computer's Python to the stated results."""
    app = create_app(store, Pocket("0"))
    app.test_client_class = Client
    native = app.test_client()
    records = [
        {**case.values[0], "id": f"worked-record-{number:04}", "started_at": "2024-01-01T12:00:00Z"}
        for number, case in enumerate(cases("expect"))
    ]
    backup = json.dumps({"format": 1, "games": records}).encode()
    assert f"{len(records)} games added" in pocket.restore(backup)
    for record in records:
        store.games.start(from_record(record))
    for record in records:
        path = f"games/{record['id']}/live"
        assert figures(pocket.get(path)) == figures(native.get(path).text)


def figures(update):
    """The numbers on the board, down to where the page turns to backups."""
    board = json.loads(update)["board"].partition('id="keep"')[0]
    found = re.findall(r"\d+", re.sub(r"<[^>]*>", " ", board))
    assert found
    return found


def test_the_worked_refusals_are_refused(pocket):
    send = """async (text) => {
      const body = new FormData(document.querySelector("form:has(#file)"));
      body.set("file", new File([text], "record.json"));
      return (await fetch(location.href, { method: "POST", body })).status;
    }"""
    page = pocket.visit("backups")
    statuses = {page.evaluate(send, json.dumps(case.values[0])) for case in cases("refused_at")}
    assert statuses == {422}


def test_games_go_home_to_a_server_and_come_back(pocket, client):
    game = pocket.post("games", {"game": "runes", "count": 2, "players-0": "Zoë 🎲"})["url"]
    pocket.post(f"{game}/events", {"id": "the-finish", "type": "finish", "early": "true"})
    pocket.visit("backups")
    assert "Zoë 🎲" in pocket.download("a[href$='results.csv']")[1].decode()
    name, backup = pocket.download("a[href$='backup.json']")
    assert re.fullmatch(r"score-companion-[\d-]+\.json", name)

    client.send("/backups", file=(BytesIO(backup), name))
    assert client.get("/backups/backup.json").data == backup
    at_home = client.start("luminos", "Opa", "Oma")
    assert "1 game added" in pocket.restore(client.get("/backups/backup.json").data)
    assert json.loads(pocket.get(f"{at_home[1:]}/record.json")) == client.record(at_home)
