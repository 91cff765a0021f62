"""Whole games in Safari's engine. Debian's packages are webkit2gtk-driver and xvfb."""

import pytest

from tests.browser.table import HOST
from tests.browser.webkit import SIZE, eventually, needs_webkit, webkit
from tests.servers import Server

pytestmark = needs_webkit


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    home = tmp_path_factory.mktemp("webkit")
    with Server(home / "data") as server, webkit(server.port, home) as browser:
        yield browser, f"http://{HOST}:{server.port}/?key={server.key}"


@pytest.fixture
def page(opened):
    browser, link = opened
    browser.visit(link)
    assert browser.run("return [innerWidth, innerHeight, isSecureContext]") == [*SIZE, False]
    return browser


def start(page, game, *names):
    page.tap(f".cover.{game}")
    for seat, name in enumerate(names):
        page.type(f'[name="players-{seat}"]', name)
    page.tap(f'[name=count][value="{len(names)}"]')
    page.find("#board")
    page.run("window.neverReloaded = true")


def enter(page, opener, *choices, said):
    """A choice is a selector within the panel."""
    page.tap(opener)
    for choice in choices:
        page.tap(f"dialog {choice}")
    eventually(lambda: said in page.texts("#dock .bar")[0] and not page.texts("#outbox .bar"))


def fits(page):
    size = "const all = document.documentElement; return [all.scrollWidth, all.scrollHeight]"
    return page.run(size) == SIZE


def test_luminos(page):
    start(page, "luminos", "Anna", "Ben", "Cleo", "Dev")
    enter(
        page, "#moon-1", "[name=symbols][value=sun]", '.key[value="3"]', said="Sun and Moon, 3 each"
    )
    enter(page, "#star-1", ".show-high", '.key[value="12"]', said="Star 12")
    counts = ['[name=sun][value="1"]', '[name=moon][value="5"]', '[name=star][value="4"]']
    marker = ["[name=markers][value=sun]"]
    enter(page, "#seat-2", *marker, *counts, ".primary", said="2 suns are rarest, sun marker")
    enter(page, "#undo", said="Undone")
    enter(page, "#redo", said="saved")
    for value in range(1, 8):
        assert fits(page)
        enter(page, "#sun-0", f'.key[value="{value}"]', said=f"Sun {value}")
    page.tap("#finish")
    page.tap("dialog .primary")
    page.find(".winner")
    assert page.texts(".winner h2") == ["Ben wins"]
    assert page.texts(".tally .total") == ["27", "15", "9", "6"]
    assert page.run("return window.neverReloaded")
    page.tap("#rematch")
    eventually(lambda: page.texts(".pad .total") == ["9"] * 4)


def test_runes(page):
    start(page, "runes", "Anna", "Ben", "Cleo", "Dev", "Eli")
    enter(page, "#seat-1", "[name=colour][value=black]", said="saved")
    enter(page, "#seat-2", "[value$=circle]", said="Cleo")
    for left in 19, 13, 7, 1:
        enter(page, "#seat-0", '[value="colour=gold&matches=3"]', said="Anna")
        trays = [f"{coins} in the tray" for coins in (left, 24, 20, 25, 25)]
        eventually(lambda trays=trays: page.texts(".tray .left") == trays)
        assert fits(page)
    enter(page, "#seat-0", '[value="colour=grey&matches=1"]', said="Anna")
    page.find(".winner")
    assert page.texts(".winner h2") == ["Anna wins"]
    assert page.run("return window.neverReloaded")


def test_the_menu_stays_still_under_a_finger(page):
    start(page, "runes", "Anna", "Ben")
    enter(page, "#seat-1", "[name=colour][value=gold]", said="saved")
    page.tap("[href*='panel=menu']")
    assert page.run("return arguments[0].offsetHeight", page.find("dialog [href*='me=0']")) == 44
    page.tap("dialog [href*='panel=log']")
    page.find(".log")


def test_paper_sheets(page):
    page.tap('[href="/tally"]')
    page.tap('[name=count][value="2"]')
    for sheet in ([2, 3], [4], [5]), ([1], [1], [1]):
        for column in sheet:
            for value in column:
                page.tap(f'#keys [value="{value}"]')
            page.tap("#column-done")
        page.tap("[value=moon]")
        page.tap(".onward")
    page.find(".winner")
    assert page.texts(".tally .total") == ["17", "9"]
