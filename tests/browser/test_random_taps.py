"""Seeded taps through every panel, at human speeds, with and without a connection. Two laws hold:

1. What a panel showed before it was saved is what is stored.
2. What the board showed while entries waited is what it shows once they are saved.
"""

import random

import pytest
from playwright.sync_api import expect

from companion.engine.log import Version
from companion.luminos.rules.constants import SYMBOLS
from companion.luminos.wording import rarest_are
from tests.browser.table import Player

MOVES = 30
GAPS_MS = [200, 350, 450, 900]
BOARD = """() => {
  const texts = (selector, within) => [...within.querySelectorAll(selector)]
    .map((each) => parseInt((each.querySelector("em") ?? each).textContent))
    .filter((number) => number >= 0);
  const pads = [...document.querySelectorAll("#board .pad")].map((pad) => [
    [...pad.querySelectorAll(".column")].map((column) => texts(":scope > :not(.unseen)", column)),
    [...pad.querySelectorAll(".markers i")].map((marker) => marker.matches(".spent")),
  ]);
  return [pads, texts("#board .left", document)];
}"""
FIELDS = """() => {
  const fields = {};
  for (const input of document.querySelectorAll("dialog :is(:checked, [type=number]):enabled"))
    if (input.name && input.value) (fields[input.name] ??= []).push(input.value);
  return fields;
}"""


class Wanderer(Player):
    """Chooses at random, but only what the rules allow, since a refusal draws its own notice."""

    def __init__(self, page, store, seed):
        super().__init__(page)
        self.store, self.chance, self.online = store, random.Random(seed), True
        self.laws = []
        """Each is checked, once the entry is saved, on the game as it was just after the entry."""

    def game(self):
        return self.store.games.load(self.page.url.split("/")[-1]).game

    def offered(self, selector):
        return self.page.locator(selector).filter(visible=True).all()

    def quickly(self, *selectors):
        """Taps within one panel, none of which may be lost."""
        with self.hurrying(self.chance.choice(GAPS_MS)):
            for selector in selectors:
                self.tap(f"dialog {selector}")

    def save(self, selector, law):
        shown = self.page.evaluate(FIELDS)
        self.tap(f"dialog {selector}")
        expect(self.page.locator("dialog")).to_have_count(0)
        self.laws.append(lambda game, entry: law(game, entry, shown))

    def step_back_or_forward(self):
        for button in self.chance.choices(["Undo", "Redo"], [2, 1], k=self.chance.randint(1, 3)):
            if self.online:
                self.saved("")
            for control in self.offered(f".dock .bar button:enabled:text-is('{button}')"):
                self.tap(control)

    def wander(self):
        for _ in range(MOVES):
            if self.chance.random() < (0.25 if self.online else 0.15):
                self.go_offline() if self.online else self.come_back()
            if self.online:
                self.saved("")
            self.chance.choice(self.moves())()
        self.come_back()
        self.check_what_is_stored()

    def go_offline(self):
        self.saved("")
        self.page.context.set_offline(True)
        expect(self.page.locator("#offline")).to_contain_text("No connection")
        self.online = False

    def come_back(self):
        if not self.online:
            while_waiting = self.page.evaluate(BOARD)
            self.page.context.set_offline(False)
            self.online = True
            self.saved("")
            assert self.page.evaluate(BOARD) == while_waiting
        self.saved("")
        expect(self.page.locator(".refused")).to_have_count(0)

    def check_what_is_stored(self):
        game = self.game()
        lines = enumerate(game.lines, start=1)
        ends = [end for end, line in lines if isinstance(line, Version) and not line.part_of]
        start = game.set_up(game.id, game.started_at, game.rules, game.players, game.options)
        for end, law in zip(ends, self.laws, strict=True):
            then = start.with_lines(*game.lines[:end])
            law(then, then.entries[then.index_of(game.lines[end - 1].entry_id)])


class AtLuminos(Wanderer):
    def moves(self):
        new = [self.score_one, self.count_one, self.count_one, self.use_markers]
        return [*new, self.step_back_or_forward, *[self.correct] * self.online]

    def open(self, panel):
        pads, _trays = self.page.evaluate(BOARD)
        roomy = [seat for seat, (columns, _) in enumerate(pads) if max(map(len, columns)) < 5]
        self.seat = self.chance.choice(roomy[:2])
        self.tap(f"#seat-{self.seat}")
        if panel != "Count for me":
            self.press("I'll count")

    def join_the_tile(self):
        if self.chance.random() < 0.4 and self.offered("dialog [name=same_tile]"):
            self.tap("dialog [name=same_tile]")

    def change_mind_about_markers(self):
        boxes = [
            box.get_attribute("value") for box in self.offered("dialog [name=markers]:enabled")
        ]
        taps = self.chance.choices(boxes, k=self.chance.choice([0, 1, 1, 3])) if boxes else []
        before = self.page.evaluate(FIELDS)
        self.quickly(*(f"[name=markers][value={symbol}]" for symbol in taps))
        after = self.page.evaluate(FIELDS)
        changed = set(before.pop("markers", [])) ^ set(after.pop("markers", []))
        assert changed == {symbol for symbol in taps if taps.count(symbol) % 2}
        assert after == before

    def score_one(self):
        self.open("I'll count")
        self.tap(f"dialog [name=symbols][value={self.chance.choice(SYMBOLS)}]")
        self.join_the_tile()
        if self.offered("dialog .show-markers") and self.chance.random() < 0.3:
            self.press("Use marker")
            self.change_mind_about_markers()
        value = self.chance.randint(1, 5)
        self.save(f'.key[value="{value}"]', self.scored(value))

    def scored(self, value):
        def law(_game, entry, shown):
            assert (list(entry.event.symbols), entry.event.value) == (shown["symbols"], value)
            assert list(entry.event.markers) == shown.get("markers", [])

        return law

    def count_one(self):
        self.open("Count for me")
        self.quickly(*(f'[name={name}][value="{self.chance.randint(1, 4)}"]' for name in SYMBOLS))
        self.join_the_tile()
        self.finish_counting()

    def finish_counting(self):
        self.change_mind_about_markers()
        answer = self.page.locator("dialog [role=status]")
        expect(answer).to_contain_text("rarest")
        said = answer.text_content()

        def law(_game, entry, shown):
            assert rarest_are(entry.event) == said
            assert list(entry.event.markers) == shown.get("markers", [])

        self.save(".primary", law)

    def use_markers(self):
        self.open("Count for me")
        if not self.offered("dialog :text-is('Marker only')"):
            return self.tap("dialog .close")
        self.press("Marker only")
        return self.finish_markers()

    def finish_markers(self):
        while "markers" not in self.page.evaluate(FIELDS):
            self.change_mind_about_markers()

        def law(game, entry, shown):
            assert [each.event.symbol for each in game.together_with(entry)] == shown["markers"]

        self.save(".primary", law)

    def correct(self):
        squares = [entry for entry in self.game().entries if entry.event.type != "marker"]
        if not squares:
            return
        entry = self.chance.choice(squares)
        self.press("Menu")
        self.press("All entries")
        self.tap(f'.log [href$="{entry.id}"]')
        expect(self.page.locator("dialog h2")).to_have_text("Correct this entry")
        free = (*self.game().state.sheets[entry.event.player].markers, *entry.event.markers)
        self.page.evaluate(
            "(free) => document.querySelectorAll('dialog [name=markers]')"
            ".forEach((box) => { box.disabled = !free.includes(box.value) })",
            free,
        )
        if entry.event.type == "square":
            self.finish_counting()
        else:
            self.change_mind_about_markers()
            self.save(".primary", self.scored(entry.event.value))


class AtRunes(Wanderer):
    def moves(self):
        if min(self.trays()) < 8:
            return [self.count, self.step_back_or_forward]
        moves = [self.stone_one, self.stone_one, self.formation, self.overbuild, self.extra_coins]
        return [*moves, self.count, self.step_back_or_forward, self.step_back_or_forward]

    def trays(self):
        return self.page.evaluate(BOARD)[1]

    def open(self):
        self.seat = self.chance.randrange(3)
        self.tap(f"#seat-{self.seat}")
        if self.offered("dialog :text-is('It is a later stone')"):
            self.press("It is a later stone")

    def save_as(self, selector, **fields):
        seat = self.seat

        def law(_game, entry, shown):
            expected = {name: values[0] for name, values in shown.items()} | fields
            assert {name: str(getattr(entry.event, name)) for name in expected} == expected
            assert entry.event.player == seat

        self.save(selector, law)

    def lay(self):
        colour, matches = self.chance.choice(["grey", "black", "gold"]), self.chance.choice("123")
        self.save_as(f'[value="colour={colour}&matches={matches}"]', colour=colour, matches=matches)

    def stone_one(self):
        self.open()
        self.lay()

    def formation(self):
        self.open()
        if self.offered("dialog [value='type=break']"):
            self.save_as("[value='type=break']", type="break")
        else:
            self.save_as("[value$=line]", shape="line")

    def with_stones(self):
        """Nobody here has more than one formation."""
        return [seat for seat, coins in enumerate(self.trays()) if coins < 35 - 5 - 2]

    def overbuild(self):
        if owners := self.with_stones():
            self.open()
            self.tap(f"dialog [href*='owner={self.chance.choice(owners)}']")
            self.quickly('[name=coins][value="1"]', '[name=coins][value="2"]')
            self.lay()

    def extra_coins(self):
        owners = self.with_stones()
        self.open()
        if self.seat not in owners:
            return self.tap("dialog .close")
        self.press("Ritual")
        self.press("Extra coins")
        self.quickly('[name=coins][value="2"]')
        roll = self.chance.choice("1256")
        return self.save_as(f'[name=roll][value="{roll}"]', roll=roll)

    def count(self):
        self.open()
        self.press("Count the trays")
        coins = self.chance.choices([20, 20, 20, 21, 27], k=3)
        self.quickly(*(f".tray-keys :text-is('{number}')" for number in coins))
        for row in self.offered("dialog .lost"):
            self.tap(row.locator(f'[value="{self.chance.randrange(2)}"]'))

        def law(game, entry, shown):
            assert [tray.coins for tray in game.state.trays] == coins
            lost = [each.event.player for each in game.together_with(entry)[:-3]]
            assert lost == [seat for seat in range(3) if shown.get(f"p{seat}-breaks") == ["1"]]

        self.save(".primary", law)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("kind", "seats", "at_the_table"), [("luminos", 4, AtLuminos), ("runes", 3, AtRunes)]
)
def test_what_the_screen_shows_is_what_counts(phone, store, kind, seats, at_the_table, seed):
    player = at_the_table(phone(), store, seed)
    player.start(kind, count=seats)
    player.page.wait_for_timeout(500)  # for the answers of Count for me
    player.wander()
