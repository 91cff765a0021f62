import pytest

from companion.web.history import stats
from tests.exchange.samples import THREE_GAMES, luminos_game, runes_game
from tests.phones import words
from tests.store.shelving import add


@pytest.fixture(autouse=True)
def _three_games(store):
    add(store, *THREE_GAMES)


def test_the_figures_and_records(client):
    page = client.get("/stats")
    luminos = "Anna Plays 2 Wins 1 Win rate 50% Best total 16 Mean total 14.5 Points struck"
    assert f"{luminos} per game 2.0" in words(page)
    assert "Runes Anna Plays 1 Wins 0 Win rate 0% Coins left per game 4.0" in words(page)
    assert "Highest total 17 <i>Benny Mar 2, 2025" in words(page)
    assert "<i>Benny" not in page.text
    assert "Siegquote 50 % Bestwert 16 Schnitt 14,5" in words(client.get("/stats?lang=de"))


def test_many_players_are_paged(client, monkeypatch):
    monkeypatch.setattr(stats, "PAGE_SIZE", 2)
    pages = [words(client.get(f"/stats?page={page}")) for page in (1, 2, 3)]
    assert [page.count("Win rate") for page in pages] == [3, 1, 0]
    assert "Page 2" in pages[0]


def test_a_name_opens_the_players_page(client):
    assert '<h3><a href="/stats/player?player=anna"' in client.get("/stats").text
    page = words(client.get("/stats/player?player=ANNA"))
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
    ("query", "plays", "best"),
    [
        ("", 3, 20),
        ("year=2025", 3, 20),
        ("year=2025&utc_offset=480", 2, 16),
        ("year=2026&utc_offset=480", 1, 20),
        ("year=99999&utc_offset=x", 3, 20),
        ("year=2025&utc_offset=99999", 3, 20),
    ],
)
def test_a_year_begins_at_the_phones_midnight(store, client, query, plays, best):
    add(store, luminos_game({"Anna": 9, "Ben": 3}, day=305))  # 31 December, 18:30 UTC
    for path in "/stats?", "/stats/player?player=anna&game=luminos&":
        page = words(client.get(path + query))
        assert f"Plays {plays} " in page
        assert f"Best total {best} " in page
        assert "All years 20262025" in page


def test_records_and_links_keep_to_the_year(store, client):
    add(store, luminos_game({"Anna": 1, "Ben": 3}, day=400))
    page = client.get("/stats?year=2026")
    assert "Highest total 14 Ben" in words(page)
    assert 'href="/stats/player?player=ben&amp;year=2026"' in page.text
    for path in "/stats?year=1999", "/stats/player?player=anna&year=1999":
        assert "There are no finished games to count." in words(client.get(path))
