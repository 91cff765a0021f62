from playwright.sync_api import expect

from tests.browser.table import Player


def test_a_whole_game_of_five_with_every_kind_of_entry(phone):
    player = Player(phone())
    page = player.page
    player.start("runes", "Anna", "Ben", "Cleo", "Dev", "Eli")

    def entry(seat, *steps, taps, said, trays):
        before = player.taps
        player.tap(f"#seat-{seat}")
        for step in steps:
            player.press(step) if isinstance(step, str) else player.choose(*step)
        player.saved(said)
        assert player.taps - before == taps
        expect(page.locator(".tray .left")).to_have_text([f"{n} in the tray" for n in trays])
        assert player.fits()

    def stone(colour, matches):
        return "with", f"colour={colour}&matches={matches}"

    entry(0, ("colour", "gold"), taps=2, said="opening stone, 2 coins", trays=[23, 25, 25, 25, 25])
    entry(1, stone("gold", 4), taps=2, said="4 matches, 6 coins", trays=[23, 19, 25, 25, 25])
    entry(1, "Line", taps=2, said="Line", trays=[23, 14, 25, 25, 25])
    overbuild = "Ben", ("breaks", 1), ("coins", 6), stone("black", 5)
    entry(2, *overbuild, taps=5, said="Ben gets 11 back", trays=[23, 25, 20, 25, 25])
    overbuild = "Anna", ("coins", 2), stone("grey", 3)
    entry(3, *overbuild, taps=4, said="overbuilds Anna", trays=[25, 25, 20, 22, 25])
    extra = "Ritual", "Extra coins", ("coins", 3), ("roll", 6)
    entry(3, *extra, taps=5, said="rolled 6, 3 coins", trays=[25, 25, 20, 19, 25])
    replace = "Ritual", "Replace coins", ("owner", 2), ("coins", 5)
    entry(4, *replace, taps=5, said="from Cleo", trays=[25, 25, 25, 19, 20])
    steal = "Ritual", "Steal a rune stone", ("owner", 4), ("coins", 5), stone("grey", 5)
    entry(0, *steal, taps=6, said="stolen from Eli", trays=[20, 25, 25, 19, 25])
    entry(0, "Circle", taps=2, said="Circle", trays=[15, 25, 25, 19, 25])
    lost = "Formation lost"
    entry(0, lost, taps=2, said="Formation lost", trays=[20, 25, 25, 19, 25])
    for held in range(1, 5):
        entry(4, stone("black", 4), taps=2, said="Black", trays=[20, 25, 25, 19, 25 - 4 * held])
    expect(page.locator("#seat-4 .held")).to_have_text("4 rituals play or discard one")
    discard = "Ritual", "Another ritual, or discard one"
    entry(4, *discard, taps=3, said="Ritual played", trays=[20, 25, 25, 19, 9])
    expect(page.locator("#seat-4 .held")).to_have_text("3 rituals")
    player.tap("#seat-4")
    count(player, *["Unchanged"] * 4, 6)
    player.saved("Trays counted")
    expect(player.tray(4)).to_have_count(6)

    player.stone(4, "gold", 3)
    expect(page.locator(".winner h2")).to_have_text("Eli wins")
    expect(page.locator(".winner")).to_contain_text("Ben and Cleo have most coins left")


def test_broken_formations_are_offered_only_for_another_owner_who_has_one(phone):
    player = Player(phone())
    player.start("runes", "Anna", "Ben", "Cleo")
    for seat in 0, 1:
        player.tap(f"#seat-{seat}")
        if seat == 0:
            player.press("It is a later stone")
        player.press("Line")
        player.saved("Line")
    player.tap("#seat-0")
    player.press("Cleo")
    coins = player.box("dialog [name=coins]"), player.box("dialog [name=owner]")
    for owner, choices in (0, 1), (1, 2), (2, 1):
        player.choose("owner", owner)
        expect(player.page.locator("dialog [name=breaks]:enabled")).to_have_count(choices)
        assert (player.box("dialog [name=coins]"), player.box("dialog [name=owner]")) == coins


def test_little_explorers_pick_colours_overbuild_their_own_and_stop(phone):
    player = Player(phone())
    page = player.page
    player.tap(".cover.runes")
    expect(page.get_by_text("Allow overbuilding others")).to_be_hidden()
    player.tap('[value="little_explorer"]')
    expect(page.get_by_text("Allow overbuilding others")).to_be_visible()
    page.locator("select").first.select_option("green")
    player.tap('[name=count][value="2"]')
    expect(page.locator("#seat-0.coins-green, #seat-1.coins-blue")).to_have_count(2)

    player.tap("#seat-1")
    player.choose("colour", "black")
    player.saved("opening stone")
    player.tap("#seat-1")
    player.press("Overbuild")
    player.choose("coins", 1)
    player.choose("with", "colour=grey&matches=3")
    player.saved("on own stone")
    player.press("Menu")
    player.press("Play cannot go on")
    player.press("End the game")
    expect(page.locator(".winner h2")).to_have_text("Player 2 wins")


def count(player, *coins):
    player.press("Count the trays")
    player.page.wait_for_selector(".tray-keys")
    with player.hurrying(350):
        for number in coins:
            player.press(str(number))
    player.press("Save")


def test_a_table_that_ignored_the_app_records_its_result_in_one_step(phone):
    player = Player(phone())
    player.start("runes", count=5)
    count(player, 4, 4, 0, 9, 11)
    expect(player.page.locator(".winner h2")).to_have_text("Player 3 wins")
    expect(player.page.locator(".tray .left")).to_contain_text(["0", "4", "4", "9", "11"])
    assert player.taps == 9
    count(player, 0, "Unchanged", 5, 9, 11)
    expect(player.page.locator(".winner h2")).to_have_text("Player 1 wins")
    for _ in range(2):
        player.saved("Trays counted")
        player.press("Undo")
    expect(player.page.locator(".tray .left")).to_have_text(["25 in the tray"] * 5)


def test_the_other_trays_are_counted_after_the_end(phone):
    player = Player(phone())
    player.start("runes", "Anna", "Ben")
    count(player, 2)
    expect(player.page.locator("dialog .problem")).to_have_text("This is still missing: Ben.")
    player.press("Unchanged")
    player.press("Save")
    player.saved("Trays counted")
    player.stone(0, "gold", 1)
    expect(player.page.locator(".winner h2")).to_have_text("Anna wins")
    count(player, 0, 11)
    expect(player.page.locator(".tray .left")).to_contain_text(["0", "11"])
    player.saved("Trays counted")
    player.press("Undo")
    expect(player.page.locator(".tray .left")).to_contain_text(["0", "40"])


def test_a_missed_stone_is_put_right_in_one_tap_and_undone_in_one(phone):
    player = Player(phone())
    player.start("runes", "Anna", "Ben")
    count(player, 39, 40)
    player.saved("Trays counted")
    player.tap("#seat-1")
    player.press("Anna")
    player.choose("coins", 4)
    player.choose("with", "colour=grey&matches=5")
    player.press("The stone is there: count it and carry on")
    player.saved("Anna gets 4 back")
    expect(player.page.locator(".tray .left")).to_contain_text(["39", "35"])
    expect(player.page.locator(".refused, .notice")).to_have_count(0)
    player.press("Undo")
    player.saved("Last: Trays counted")
    expect(player.page.locator(".tray .left")).to_contain_text(["39", "40"])


def test_an_overbuild_is_corrected_into_a_stone(phone):
    player = Player(phone())
    game = player.start("runes", "Anna", "Ben")
    count(player, 30, 40)
    player.saved("Trays counted")
    player.tap("#seat-1")
    player.press("Anna")
    player.choose("coins", 4)
    player.choose("with", "colour=grey&matches=5")
    player.saved("overbuilds")
    player.page.goto(f"{game}?panel=log")
    player.tap(player.page.locator(".log a").first)
    player.press("It was something else")
    player.press("Stone")
    expect(player.page.locator("dialog [name=owner]")).to_have_count(0)
    player.choose("with", "colour=grey&matches=5")
    player.saved("corrected")
    expect(player.page.locator(".tray .left")).to_contain_text(["30", "35"])


def test_a_count_asks_about_a_formation_only_where_coins_have_come_back(phone):
    player = Player(phone())
    player.start("runes", "Anna", "Ben")
    player.tap("#seat-0")
    player.choose("colour", "gold")
    player.tap("#seat-0")
    player.press("Line")
    player.tap("#seat-0")
    count(player, 28, 40)
    player.saved("Trays counted")
    player.tap("#seat-0")
    count(player, 38, 40)
    expect(player.page.locator("dialog .problem")).to_contain_text("Formations that Anna has lost")
    player.choose("p0-breaks", 0)
    player.press("Save")
    expect(player.page.locator("dialog .problem")).to_contain_text("Anna holds 1 formation")

    player.tap("dialog .close")
    player.tap("#seat-0")
    player.press("Formation lost")
    player.saved("Formation lost")
    player.press("Change")
    player.press("Save")
    expect(player.page.locator(".tray .left")).to_have_text(["38 in the tray", "40 in the tray"])
    expect(player.page.locator(".refused, .notice")).to_have_count(0)
