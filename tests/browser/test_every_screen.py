"""Each screen and panel, checked with axe and for its fit, on several kinds of display."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.table import Player

DISPLAYS = {  # the width, the height, and the size of the text
    "narrow": (320, 568, 16),
    "landscape": (640, 360, 16),
    "tablet": (768, 1024, 16),
    "laptop": (1366, 768, 16),
    "200% text": (360, 640, 32),
}
WHOLE_PANEL = 360, 1000
"""To axe, a control that has to be scrolled out from under Save is too small."""
BEFORE_PLAY = [
    *("/", "/new/luminos", "/new/runes?variant=explorer", "/nowhere", "/save-file?path=/a.pdf"),
    "/first-game",
    "/first-game?game=luminos&players=4&square=3&symbols=sun&value=3&players-0=Anna",
    "/first-game?game=runes&players=5&back=0123456789abcdef",
    "/first-game?game=runes&variant=explorer",
    *("/tally", "/tally?count=2", "/tally?count=4&p0-sun=2"),
    "/tally?count=2&tally=1&p0-sun=2&p0-moon=1&p0-star=1&players-1=Maximiliane-Alexandra",
    "/tally?count=2&tally=1&p0-sun=&p0-sun=3",
    "/result?game=runes&count=5",
    "/result?game=luminos&count=2&players-1=Maximiliane-Alexandra&p0-score=42&p1-score=42",
]
NAMES = [
    "Maximiliane-Alexandra von Hohenberg",
    "Maximiliane-Alexandra von Hohenburg",
    "李",
    "",
    "🦄",
]
PANELS = {
    "luminos": ["score&symbols=sun", "score&same_tile=true&markers=sun", "square", "marker"],
    "runes": [
        *("opening", "stone", "overbuild&ritual=true&owner=1", "formation", "ritual"),
        *("extra_coins", "replace_coins", "trays"),
    ],
}
SHARED_PANELS = ["menu", "log", "invite", "names", "finish", "manage"]
ENTRIES = {
    "luminos": [
        ("sheet", {"player": 0, "sun": [2] * 7, "moon": [3, 4], "star": [1]}),
        ("score", {"player": 0, "symbols": "moon", "value": 3}),
        ("score", {"player": 0, "symbols": "moon", "value": 2, "markers": "star"}),
    ],
    "runes": [
        ("formation", {"player": 1, "shape": "line"}),
        ("stone", {"player": 1, "colour": "gold", "matches": 2}),
        ("overbuild", {"player": 0, "owner": 1, "coins": 4, "colour": "black", "matches": 3}),
        *[("stone", {"player": 0, "colour": "black", "matches": 1})] * 3,
    ],
}
BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".unseen, .address")) continue;
        for (const word of texts.currentNode.data.matchAll(/[a-zß-ÿœ]{2,}/gi)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
SPILLS = """() => [...document.querySelectorAll("body *:not(svg *, .unseen, .unseen *, option)")]
    .filter((element) => element.getBoundingClientRect().right > document.body.clientWidth + 1)
    .filter((element) => element.checkVisibility())
    .map((element) => element.outerHTML.slice(0, 80))
    .concat(document.documentElement.scrollWidth > innerWidth ? ["the page"] : [])"""


def screens_of(client, kind, seats):
    """The paths of a game in play with each of its panels, and of a finished one."""
    game, over = client.start(kind, *NAMES[:seats]), client.start(kind, *NAMES[:seats])
    for each in game, over:
        for number, (entry, fields) in enumerate(ENTRIES[kind]):
            entered = client.enter(each, entry, id=f"an-entry{number}", **fields)
            assert entered.status_code == 303, (entry, fields)
    assert client.enter(over, "finish", early="true").status_code == 303
    entry, fields = ENTRIES[kind][1]
    assert client.enter(over, entry, **fields, hold="always").status_code == 422
    paths = [over, game, *(f"{game}?replaces=an-entry{number}" for number in (0, 1, 2))]
    paths += [f"{game}?player=0&panel={panel}" for panel in PANELS[kind] + SHARED_PANELS]
    return [*paths, f"{game}?me=2", client.start(kind, count=3)]


def screens_with_totals(client):
    """Just my sheet, in play and finished; and a result of long ago, before and after Undo."""
    game, over = (client.start("luminos", *NAMES[:3], keep="sheet") for _each in range(2))
    client.enter(over, "total", id="a-bare-total", player=1, total=42, complete_rows=4)
    client.enter(over, "finish", totals="true", **{"p2-score": 42})
    scores = {"game": "luminos", "count": 2, "p0-score": 104, "p1-score": 57}
    old, reopened = (client.send("/result", scores, played="2024-05-04").location for _ in range(2))
    client.enter(reopened, "undo", target=client.record(reopened)["events"][-1]["id"])
    panels = [f"{game}?panel=finish", f"{over}?replaces=a-bare-total", f"{old}?panel=reopen"]
    return [game, over, reopened, *panels]


def axe_faults(page, **options):
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}} | options
    violations = Axe().run(page, options=options).response["violations"]
    return {found["id"]: [node["html"][:120] for node in found["nodes"]] for found in violations}


class Inspector:
    """Has a page in French, which is the longest, and dark; and one in English and light."""

    def __init__(self, phone, **options):
        self.page = phone(locale="fr-FR", color_scheme="dark", is_mobile=False, **options)
        self.other = phone(locale="en-GB", color_scheme="light", size=WHOLE_PANEL, **options)
        self.devtools = self.page.context.new_cdp_session(self.page)

    def faults(self, url):
        self.show_at(*WHOLE_PANEL, 16)
        for page in self.page, self.other:
            page.goto(url)
        assert self.page.locator("dialog").is_visible() == ("panel=" in url or "replaces=" in url)
        # Only these two rules depend on the colours and on the length of the words.
        found = axe_faults(self.other, runOnly=["color-contrast", "target-size"])
        found |= axe_faults(self.page)
        for name, (width, height, text) in DISPLAYS.items():
            self.show_at(width, height, text)
            found[name] = self.page.evaluate(SPILLS)[:3]
            if text == 16 or "/games/" not in url:
                found[name] += self.page.evaluate(BROKEN_WORDS)
        return {name: faults for name, faults in found.items() if faults}

    def show_at(self, width, height, text):
        self.page.set_viewport_size({"width": width, "height": height})
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        assert self.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"


@pytest.mark.parametrize(("kind", "seats"), [("luminos", 4), ("runes", 5), (None, 0)])
def test_each_screen_is_accessible_and_fits(phone, server, client, kind, seats):
    client.start("luminos", "Donaudampfschifffahrtskapitänswitwe", "Ben")
    inspector, paths = Inspector(phone), screens_of(client, kind, seats) if kind else BEFORE_PLAY
    found = {path: inspector.faults(server.url + path) for path in paths}
    assert {path: faults for path, faults in found.items() if faults} == {}


def test_so_are_the_screens_with_totals(phone, server, client):
    inspector = Inspector(phone)
    found = {path: inspector.faults(server.url + path) for path in screens_with_totals(client)}
    assert {path: faults for path, faults in found.items() if faults} == {}


def test_so_is_the_page_for_a_visitor_without_the_key(phone, server):
    assert Inspector(phone, household=False).faults(server.url) == {}


def test_a_word_that_is_too_long_for_its_button_neither_spills_nor_breaks(phone):
    player = Player(phone(locale="de-DE"))
    page = player.page
    game = player.start("luminos", "Donaudampfschifffahrtskapitän", "Ben", "Cleo", "Dev")
    for _ in range(8):  # one tile more than the last round allows
        player.score(0, "sun", 1)
        player.saved("Sonne 1")
    page.wait_for_selector(".notice")
    too_narrow = (
        "(all) => all.filter((b) => b.scrollWidth > b.clientWidth).map((b) => b.textContent)"
    )
    spills = page.locator(".notice .button").evaluate_all(too_narrow)
    page.goto(f"{game}?panel=menu")
    assert (spills, page.evaluate(BROKEN_WORDS)) == ([], [])
