"""A tour of every control that changes something, on which each tap is a double tap."""

import json
from itertools import cycle
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.table import Player

GAPS = [60, 450, 150, 300]


class Clumsy(Player):
    def __init__(self, page, gaps):
        super().__init__(page)
        self.gaps = cycle(gaps)
        self.posted, self.counted = [], 0
        page.on("request", lambda sent: sent.method == "POST" and self.posted.append(sent.url))

    def tap(self, target):
        self.page.wait_for_load_state()
        self.double_tap(target, next(self.gaps))

    def once(self, *labels, shows):
        """Only the last of these changes anything, and that with one request."""
        for label in labels:
            self.tap(label) if label[0] in "#[." else self.press(label)
        expect(self.page.locator("body")).to_contain_text(shows, use_inner_text=True)
        expect(self.page.locator("dialog, #outbox .bar")).to_have_count(0)
        assert len(self.posted) == self.counted + 1, labels
        self.counted += 1


def play(you):
    you.tap(".cover.runes")
    you.once("First game?", shows="Runes")
    you.page.goto(
        urlsplit(you.page.url)._replace(path="/new/runes", query="", fragment="").geturl()
    )
    for seat, name in enumerate(["Anna", "Ben"]):
        you.page.fill(f'[name="players-{seat}"]', name)
    you.once('[name=count][value="2"]', shows="opening stone")
    you.once("#seat-0", "[name=colour][value=gold]", shows="opening stone, 2 coins")
    you.once("#seat-1", "Line", shows="Line, 5 coins")
    you.once(
        "#seat-1", "Anna", '[name=coins][value="2"]', '[value$="grey&matches=3"]', shows="2 back"
    )
    you.once("Undo", shows="Last: Ben: Line")
    you.once("Redo", shows="Anna gets 2 back")
    you.once("Menu", "All entries", ".log li:first-child a", "Remove", shows="Removed: Ben: Grey")
    you.press("Menu")
    you.press("Count the trays")
    for coins in 0, 7:  # a quick second tap on these keys is meant, for the next tray
        Player.tap(you, f".tray-keys :text-is('{coins}')")
    you.once("Save", shows="Anna wins")
    expect(you.page.locator(".tray .left")).to_contain_text(["0", "7"])
    you.once("Rematch", shows="Wins this evening")
    you.press("Menu")
    you.press("Change names")
    you.page.fill('[name="players-1"]', "Benno")
    you.once("Save", shows="Benno")
    you.once("Menu", "Play cannot go on", "End the game", shows="share the win")


def tally(you):
    you.press("Tally paper sheets")
    you.tap('[name=count][value="2"]')
    for onward in "Next player", "Add it up":
        for _column in range(3):
            you.press("Column done")
        Player.tap(you, you.page.locator('[value="moon"]').filter(visible=True))
        you.press(onward)
    expect(you.page.locator(".tally .total")).to_have_text(["6", "6"])
    you.once("Save as a game", shows="Rematch")


def just_the_result(you):
    you.tap(".cover.luminos")
    you.press("Just the result")
    you.once('[name=count][value="2"]', shows="Played on")
    you.type_scores("45")  # a quick second tap on a digit is meant
    you.once("Save as a game", shows="The highest total: 55 points.")


def look_after(you, url, folder):
    you.press("Change the date")
    you.page.fill("[type=date]", "2024-05-04")
    you.once("Save", shows="2024")
    you.once("Delete game", shows="Game deleted")
    you.once("Undo", shows="2024")
    you.page.goto(f"{url}/stats/rename?player=benno")
    you.page.fill("[name=name]", "Ben")
    you.once("Rename", shows="Merge the two")
    you.once("Merge the two", shows="Undo")
    you.once("Undo", shows="Benno")

    record = {"format": 1, "id": "a-game-from-a-file", "game": "runes", "events": []}
    choices = [("Ida", "1 game added", None), ("Ina", "Ina", "Keep what is stored")]
    for name, shows, choice in [*choices, ("Ira", "Ira", "Take the file's version")]:
        (folder / "game.json").write_text(json.dumps({**record, "players": [name, "Jo"]}))
        you.page.goto(f"{url}/backups")
        you.page.set_input_files("[type=file]", folder / "game.json")
        you.once("Restore", shows=shows)
        if choice:
            you.once(choice, shows="Backup")

    you.page.goto(f"{url}/games/{record['id']}")
    you.once("Menu", "Play cannot go on", "End the game", shows="share the win")
    you.once("Delete game", shows="Game deleted")
    you.page.locator("#recently-deleted summary").tap()  # a second tap would close it again
    you.tap("#recently-deleted a")
    you.once("Erase for good", shows="Game erased for good")


@pytest.mark.parametrize("gaps", [GAPS, GAPS[::-1]], ids=["from 60 ms", "from 300 ms"])
def test_a_double_tap_has_one_effect(app, phone, server, tmp_path, gaps):
    you = Clumsy(phone(household=False), gaps)
    you.page.goto(server.url)
    you.page.fill("[name=key]", server.key)
    you.once("Open", shows="New game")
    play(you)
    you.page.goto(server.url)
    just_the_result(you)
    you.page.goto(server.url)
    tally(you)
    look_after(you, server.url, tmp_path)

    routes = app.url_map.bind("")
    reached = {routes.match(urlsplit(url).path, "POST")[0] for url in you.posted}
    assert reached == {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
