import html
import re

import pytest

from companion.exchange.records import from_record
from companion.web.history import stats
from tests.exchange.samples import THREE_GAMES, luminos_game, runes_game
from tests.phones import words
from tests.store.shelving import add


@pytest.fixture(autouse=True)
def _three_games(store):
    add(store, *THREE_GAMES)


def table(page):
    body = page.text.partition("<tbody>")[2]
    rows = (re.sub(r"<[^>]+>", " ", row) for row in re.findall(r"<tr.*?</tr>", body, flags=re.S))
    return [" ".join(html.unescape(row).split()) for row in rows]


def test_the_table_opens_on_the_game_played_last(store, client):
    assert "Runes Mar 3, 2025 – Mar 3, 2025" in words(client.get("/stats"))
    add(store, luminos_game({"Anna": 1, "Ben": 2}, day=9))
    page = client.get("/stats")
    assert "Luminos Mar 1, 2025 – Mar 10, 2025" in words(page)
    assert table(page) == ["1 <i>Benny 1 1 100% 17.0", "2 Ben 2 1 50% 13.5", "3 Anna 3 1 33% 13.7"]
    assert "Highest total 17 <i>Benny Mar 2, 2025" in words(page)
    assert "<i>Benny" not in page.text
    assert table(client.get("/stats?lang=de"))[1] == "2 Ben 2 1 50 % 13,5"


@pytest.mark.parametrize(
    ("query", "ranking"),
    [
        ("game=luminos", "1 Ann, 2 Bo, 3 Cy, 3 Di"),
        ("game=luminos&sort=nonsense", "1 Ann, 2 Bo, 3 Cy, 3 Di"),
        ("game=luminos&sort=rate", "1 Bo, 2 Ann, 3 Cy, 3 Di"),
        ("game=luminos&sort=mean", "1 Bo, 2 Cy, 2 Di, 4 Ann"),
        ("game=luminos&sort=plays", "1 Ann, 2 Cy, 2 Di, 4 Bo"),
        ("game=runes&sort=mean", "1 Di, 2 Cy, 3 Bo"),
        ("game=&sort=mean", "1 Ann, 2 Bo, 3 Di, 4 Cy"),
    ],
)
def test_each_column_ranks_and_equal_players_share_a_place(store, client, query, ranking):
    add(store, *(luminos_game({"Ann": 2, "Cy": 1, "Di": 1}, day=day) for day in (40, 41)))
    add(store, luminos_game({"Ann": 1, "Bo": 9, "Cy": 8, "Di": 8}, day=42))
    add(store, runes_game({"Bo": 9, "Cy": 3, "Di": 0}, day=43))
    rows = table(client.get(f"/stats?from=2025-04-01&{query}"))
    assert ", ".join(" ".join(row.split()[:2]) for row in rows) == ranking


def test_all_games_together_have_no_mean(client):
    assert "Anna 3 1 33%" in [row.partition(" ")[2] for row in table(client.get("/stats?game="))]


def test_a_half_is_rounded_up():
    assert [*map(stats.decimal, (6.25, 6.35, 0.1 + 0.35, 6.249))] == ["6.3", "6.4", "0.5", "6.2"]
    assert [*map(stats.percent, (1 / 8, 5 / 8, 29 / 200))] == ["13%", "63%", "15%"]


@pytest.mark.parametrize(
    ("spellings", "shown"),
    [("Mia mia", "Mia"), ("mia Mia", "Mia"), ("Mia MIA", "Mia"), ("JJ JJ Jj", "JJ")],
)
def test_one_odd_spelling_renames_nobody(store, client, spellings, shown):
    for day, name in enumerate(spellings.split(), start=10):
        add(store, luminos_game({name: 9, "Ben": 1}, day=day))
    assert table(client.get("/stats"))[0].startswith(f"1 {shown} ")
    assert f"{shown} leads Ben" in words(client.get(f"/stats/player?player={shown}"))


def test_many_players_are_paged_and_keep_their_places(client, monkeypatch):
    monkeypatch.setattr(stats, "PAGE_SIZE", 2)
    pages = [client.get(f"/stats?game=luminos&page={page}") for page in (1, 2, 3)]
    assert [[row[0] for row in table(page)] for page in pages] == [["1", "2"], ["3"], []]
    assert "Page 2" in words(pages[0])


def test_a_name_opens_the_players_page(client):
    assert 'href="/stats/player?player=anna&amp;game=runes"' in client.get("/stats").text
    page = words(client.get("/stats/player?player=ANNA"))
    assert "Win rate 50% Best total 16 Mean total 14.5 Points struck per game 2.0" in page
    assert "<i>Benny leads Anna 1–0 Anna leads Ben 1–0" in page
    assert "The moons and stars hold Anna back Shortest column in 2 of 2 games." in page
    assert "Sun 2.0 boxes per game Moon 1.0 boxes per game" in page
    assert "Best games Luminos Mar 1, 2025, 6:30 PM UTC Winner: Anna 16 Ben 14 Luminos" in page
    assert "Totals in the last 2 games: 16, 13" in client.get("/stats/player?player=anna").text


def test_a_players_page_can_be_narrowed_to_one_game(store, client):
    add(store, runes_game({"Anna": 4, "Ben": 0}, day=3), luminos_game({"Anna": 1, "Ben": 1}, day=4))
    page = words(client.get("/stats/player?player=anna"))
    assert "Anna and Ben are level at 1–1 (1 tie)" in page
    page = words(client.get("/stats/player?player=anna&game=runes"))
    assert "Ben leads Anna 1–0" in page
    assert "Mean total" not in page


@pytest.mark.parametrize(
    ("query", "plays"),
    [
        ("", 3),
        ("from=2025-03-02&to=2025-12-31", 2),
        ("from=2025-03-02&to=2025-03-02", 1),
        ("to=2025-12-31&to_offset=480", 2),
        ("from=2026-01-01&from_offset=480", 1),
        ("to=9999-12-31&to_offset=-720", 3),
        ("to=2025-12-31&to_offset=99999&from_offset=x", 3),
    ],
)
def test_a_season_has_both_its_days_whole_on_the_phones_clock(store, client, query, plays):
    add(store, luminos_game({"Anna": 9, "Ben": 3}, day=305))  # 31 December, 18:30 UTC
    assert f" Anna {plays} " in " ".join(table(client.get(f"/stats?game=luminos&{query}")))
    page = words(client.get(f"/stats/player?player=anna&game=luminos&{query}"))
    assert ("Play 1 " if plays == 1 else f"Plays {plays} ") in page


def test_the_heading_the_record_and_the_links_keep_to_the_season(store, client):
    add(store, luminos_game({"Anna": 1, "Ben": 3}, day=400))
    page = client.get("/stats?from=2026-01-01&to=2026-06-30")
    assert "Luminos Jan 1, 2026 – Jun 30, 2026" in words(page)
    assert "Highest total 14 Ben" in words(page)
    assert "/stats/player?player=ben&amp;from=2026-01-01&amp;to=2026-06-30" in page.text


@pytest.mark.parametrize(
    ("last", "told"),
    [
        ("2020-12-31", "There are no finished games to count."),
        ("2019-12-31", "The first day is after the last."),
        ("soon", "Please enter a date"),
        ("0001-01-01", "too long ago"),
    ],
)
def test_a_season_without_games_says_why_and_keeps_its_days(client, last, told):
    for path in "/stats?", "/stats/player?player=anna&":
        page = client.get(f"{path}from=2020-01-01&to={last}")
        assert told in words(page)
        assert f'name="to" value="{last}"' in page.text


def test_a_seat_with_only_a_total_counts_for_neither_columns_nor_struck_points(store, client):
    events = [{"type": "total", "player": seat, "total": 40 + seat} for seat in (0, 1)]
    head = {"format": 1, "id": "a-game-of-totals-only", "started_at": "2025-04-01"}
    events.append({"type": "finish", "early": True})
    add(
        store,
        from_record({**head, "game": "luminos", "players": ["Anna", "Oma"], "events": events}),
    )
    page = words(client.get("/stats/player?player=anna"))
    assert "Mean total 23.0 Points struck per game 2.0" in page
    assert "Shortest column in 2 of 2 games." in page
    assert "Sun 2.0 boxes per game" in page
    page = words(client.get("/stats/player?player=oma"))
    assert ("Mean total 41.0" in page, "struck" in page, "column" in page) == (True, False, False)
