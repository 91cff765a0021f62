import html
import re

import pytest

from companion.store import Store
from companion.web.history import games as history
from companion.web.result.chart import MOST_STEPS, chart_of
from tests.exchange.samples import luminos_game, random_game, runes_game
from tests.phones import words
from tests.store.shelving import add

FIRST = luminos_game({"Anna": 5, "<b>Ben": 3})
SECOND = runes_game({"anna": 4, "Cleo": 0}, day=1)


def listed(page):
    return re.findall(r'<li class="\w+"><a href="/games/([\w-]+)"', page.text)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [SECOND, FIRST]),
        ("game=luminos", [FIRST]),
        ("player=CLEO+", [SECOND]),
        ("game=luminos&player=cleo", []),
        ("player='%00--", []),
        ("game=chess&page=-1", [SECOND, FIRST]),
        ("page=two", [SECOND, FIRST]),
        ("page=" + "9" * 30, []),
    ],
)
def test_the_list_is_filtered(store, client, query, expected):
    add(store, FIRST, SECOND)
    page = client.get(f"/history?{query}")
    assert (page.status_code, listed(page)) == (200, [game.id for game in expected])


def test_a_row_has_the_date_the_scores_and_the_winner(store, client):
    add(store, FIRST)
    page = client.get("/history?lang=de")
    assert "Luminos 01.03.2025, 18:30 UTC Gewonnen hat: Anna 16 <b>Ben 14" in words(page)
    assert '<time datetime="2025-03-01T18:30:00Z"' in page.text
    assert "<b>Ben" not in page.text


def test_players_are_listed_by_place_and_a_number_does_not_run_into_a_score(store, client):
    add(store, luminos_game({"Mia": 1, "": 16, "Ben": 5}))
    assert "Winner: Player 2: 27 Ben: 16 Mia: 12" in words(client.get("/history"))


def test_deleting_is_on_the_games_own_page_and_only_for_the_household(store, client, guest):
    add(store, FIRST)
    action = f'action="/games/{FIRST.id}/delete"'
    assert action not in client.get("/history").text
    assert action in client.get(f"/games/{FIRST.id}").text
    assert action not in guest.get(f"/games/{FIRST.id}").text


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE lines SET event = replace(event, 'sheet', 'sheep') WHERE game = 1",
        "UPDATE games SET kind = 'lumin0s' WHERE number = 1",
        "UPDATE games SET started_at = '2o25' WHERE number = 1",
        "UPDATE games SET players = '[\"Ann' WHERE number = 1",
    ],
)
def test_a_damaged_game_stops_no_page_and_can_be_deleted(store, client, damage):
    add(store, FIRST, SECOND)
    with store.database.write() as connection:
        connection.execute(damage)
    assert FIRST.id in listed(client.get("/history"))
    assert client.send("/stats/rename?player=anna", name="Anne").status_code == 303
    assert client.get("/stats").status_code == 200
    assert client.get("/stats/player?player=anne").status_code == 200
    assert listed(client.get(client.send(f"/games/{FIRST.id}/delete").location)) == [SECOND.id]
    assert store.statistics.figures("luminos", 0, 9) == []


def test_pages_keep_the_filter(store, client, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    add(store, FIRST, SECOND)
    assert (
        'rel="next" href="/history?player=anna&amp;page=2"'
        in client.get("/history?player=anna").text
    )
    last = client.get("/history?player=anna&page=2")
    assert listed(last) == [FIRST.id]
    assert 'rel="next"' not in last.text


@pytest.mark.parametrize(
    ("seen", "kept"),
    [
        ("game=luminos&player=anna", "&game=luminos&player=anna"),
        ("game=runes", ""),
        ("player=cleo", ""),
    ],
)
def test_deleting_returns_to_the_filter_that_the_game_was_found_with(store, client, seen, kept):
    add(store, FIRST, SECOND)
    client.get(f"/history?{seen}")
    back = client.send(f"/games/{FIRST.id}/delete").location
    assert back == f"/history?deleted={FIRST.id}{kept}"
    erase = html.unescape(re.search(r'href="([^"]*/erase[^"]*)"', client.get(back).text)[1])
    assert client.send(erase).location == f"/history?erased=1&show=deleted{kept}"


def test_an_unfinished_game_shows_its_standing_and_no_winner(client):
    luminos, runes = client.start("luminos", "Anna", "Ben"), client.start("runes", "Cy", "Di")
    assert "Anna Ben Not finished" in words(client.get("/history"))
    client.enter(luminos, "score", player=1, symbols=["sun", "moon", "star"], value=3)
    client.enter(runes, "formation", player=1, shape="line")
    page = words(client.get("/history"))
    assert "UTC Ben 18 Anna 9 Not finished" in page
    assert "UTC Di 35 Cy 40 Not finished" in page


def test_deleting_can_be_undone(store, client, guest):
    add(store, FIRST, SECOND)
    page = client.get(client.send(f"/games/{FIRST.id}/delete").location)
    assert listed(page) == [SECOND.id]
    assert "Game deleted" in words(page)
    assert guest.get(f"/games/{FIRST.id}").status_code == 404
    page = client.get(client.send(f"/games/{FIRST.id}/undelete").location)
    assert listed(page) == [SECOND.id, FIRST.id]


@pytest.mark.parametrize("action", ["delete", "undelete"])
def test_only_the_household_deletes(store, client, guest, action):
    add(store, FIRST)
    assert guest.send(f"/games/{FIRST.id}/{action}").status_code == 403
    assert client.post(f"/games/{FIRST.id}/{action}").status_code == 400
    assert client.send(f"/games/no-such-game-anywhere/{action}").status_code == 404
    assert store.games.load(FIRST.id).version == 1


@pytest.mark.parametrize(
    "path",
    [
        "history",
        "stats",
        "stats/player",
        "stats/rename",
        "stats/merge",
        "backups",
        "backups/backup.json",
        "backups/results.csv",
    ],
)
def test_the_past_needs_the_household(guest, path):
    assert guest.get(f"/{path}").status_code == 403


def test_a_link_holder_hears_of_a_record_but_not_whose_it_was(store, client, guest):
    better = luminos_game({"Cleo": 9, "Dev": 8}, day=1)
    add(store, FIRST, better)
    assert "Highest total: 20, Cleo. Before: 16, Anna." in words(client.get(f"/games/{better.id}"))
    page = guest.get(f"/games/{better.id}")
    assert "A new household record! Highest total: 20, Cleo." in words(page)
    assert "Anna" not in page.text
    assert "Before:" not in page.text
    assert "household record" not in client.get(f"/games/{FIRST.id}").text


def test_the_bg_stats_link_leaks_no_game_id(store, guest):
    add(store, FIRST)
    link = re.search(r"<a [^>]*bgstatsapp[^>]*>", guest.get(f"/games/{FIRST.id}").text)[0]
    assert 'rel="noreferrer"' in link
    assert FIRST.id not in link


@pytest.mark.parametrize("seed", range(8))
def test_the_chart_runs_from_the_start_to_the_result(store, guest, seed):
    game = random_game(seed)
    add(store, game)
    chart, final = chart_of(game), [player.score for player in game.result.players]
    assert len(set(chart.course[0])) == 1
    assert chart.course[chart.entries] == final
    assert len(chart.course) <= MOST_STEPS + 1
    assert max(map(max, chart.course.values())) <= chart.levels[-1]
    page = guest.get(f"/games/{game.id}")
    assert " ".join(map(str, [chart.entries, *final, "Send to the BG Stats app"])) in words(page)


def test_typed_in_sheets_have_no_chart():
    assert chart_of(FIRST) is None


@pytest.mark.parametrize("stored", [b"luminos[", b"2025-03-01T18:30"])
def test_a_bad_byte_in_an_indexed_column_does_not_block_deleting(tmp_path, stored):
    with Store(tmp_path) as store:
        add(store, FIRST, SECOND)
    path = store.database.path
    path.write_bytes(path.read_bytes().replace(stored, b"3" + stored[1:], 1))
    with Store(tmp_path) as store:
        for game in FIRST, SECOND:
            store.history.delete(game.id)
        assert store.history.games(None, None, 0, 9) == []


def test_erasing_asks_first_and_can_be_sent_twice(store, client):
    add(store, FIRST, SECOND)
    client.send(f"/games/{FIRST.id}/delete")
    link = re.search(r'href="([^"]*/erase)"', client.get("/history").text)[1]
    assert "Erase this game for good? Luminos" in words(client.get(link))
    assert store.history.has(FIRST.id)
    for _twice in range(2):
        page = client.get(client.send(link).location)
        assert ("Game erased for good" in words(page), listed(page)) == (True, [SECOND.id])
    assert "Recently deleted" not in words(page)
    assert client.get(link).location == "/history"  # Back
    assert client.send(f"/games/{FIRST.id}/undelete").status_code == 404


def test_only_the_household_erases_and_only_a_deleted_game(store, client, guest):
    add(store, FIRST)
    link = f"/games/{FIRST.id}/erase"
    refused = client.send(link)
    assert (refused.status_code, "delete it again first" in words(refused)) == (422, True)
    store.history.delete(FIRST.id)
    assert (guest.get(link).status_code, guest.send(link).status_code) == (403, 403)
    assert store.history.has(FIRST.id)
