import pytest

from tests.phones import words


@pytest.fixture
def game(client):
    return client.start("runes", "Anna", "Ben", "Cleo")


@pytest.fixture
def trays(store, game):
    def now():
        state = store.games.load(game.split("/")[-1]).game.state
        return [(tray.coins, tray.formations) for tray in state.trays]

    return now


@pytest.fixture
def count(client, game):
    def enter(*coins, lost=(), **fields):
        fields |= {f"p{seat}-tray": number for seat, number in enumerate(coins)}
        fields |= {f"p{seat}-breaks": number for seat, number in enumerate(lost)}
        return client.enter(game, "trays", whole="true", **fields)

    return enter


@pytest.fixture
def _line(client, game):
    """Anna has 23 coins left, and a formation."""
    client.enter(game, "opening", player=0, colour="grey")
    client.enter(game, "stone", player=0, colour="gold", matches=3)
    client.enter(game, "formation", player=0, shape="line", id="annas-line")


@pytest.mark.parametrize(
    ("coins", "reason"),
    [((0, 0, 4), "Only one tray can be empty"), ((3, "", 4), "still missing: Coins in the tray")],
)
def test_a_count_that_cannot_be_is_explained(client, game, count, coins, reason):
    assert reason in words(count(*coins))
    assert client.events(game) == []


@pytest.mark.usefixtures("_line")
def test_it_mends_a_lost_formation_in_the_same_step(client, game, count, trays):
    assert "Formations that Anna has lost unnoticed" in words(client.get(f"{game}?panel=trays"))
    for _ in range(2):
        count(28, 35, 35, lost=[1], id="the-count")
    assert trays() == [(28, 0), (35, 0), (35, 0)]
    stone = {"player": 1, "owner": 0, "coins": 6, "colour": "grey", "matches": 4}
    assert client.enter(game, "overbuild", **stone, id="overbuilt").status_code == 303
    assert trays()[0] == (34, 0)
    for target in "overbuilt", "the-count":
        client.enter(game, "undo", target=target)
    assert trays()[0] == (23, 1)


@pytest.mark.usefixtures("_line")
def test_a_tray_that_is_too_full_names_the_formation_and_blames_nobody_else(client, game, count):
    refused = words(count(33, 35, 35, hold="if-early"))
    assert "from 0 to 30 coins. That is because Anna holds 1 formation." in refused
    assert "In doubt: “Trays counted”" in refused


@pytest.mark.usefixtures("_line")
def test_a_refused_count_can_be_changed_after_its_cause_is_gone(client, game, count, trays):
    count(33, 35, 35, hold="if-early", id="the-count")
    client.enter(game, "undo", target="annas-line", removal="true")
    assert count(34, 30, 35, replaces="the-count").status_code == 303
    assert trays() == [(34, 0), (30, 0), (35, 0)]


@pytest.mark.usefixtures("_line")
def test_a_corrected_count_loses_no_formation_twice(client, game, count, trays):
    count(28, 35, 35, lost=[1], id="the-count")
    assert 'name="p0-breaks" value="1" checked' in client.get(f"{game}?replaces=the-count").text
    count(27, 35, 35, lost=[1], replaces="the-count")
    assert trays()[0] == (27, 0)
    count(26, 35, 35, lost=[0], replaces="the-count")
    assert (trays()[0], len(client.events(game))) == ((26, 1), 6)


@pytest.mark.parametrize(("coins", "shown"), [((4, 4, 0), "Cleo wins"), ((4, 4, 2), "reopened")])
def test_a_results_own_count_mends_the_count_that_ended_the_game(client, game, count, coins, shown):
    count(4, 0, 9, id="the-count")
    assert count(*coins, replaces="the-count").status_code == 303
    assert [event["coins"] for event in client.events(game)] == list(coins)
    assert shown in words(client.get(game))
