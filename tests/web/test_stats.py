import pytest

from companion.web import stats
from tests.exchange.samples import luminos_game, runes_game
from tests.phones import words
from tests.store.shelving import add

GAMES = [
    luminos_game({"Anna": 5, "Ben": 3}),
    luminos_game({"anna ": 2, "<i>Benny": 6}, day=1),
    runes_game({"Anna": 4, "": 0}, day=2),
]


@pytest.fixture(autouse=True)
def _three_games(store):
    add(store, *GAMES)


def versions(store):
    return [store.games.load(game.id).version for game in GAMES]


def test_the_figures_and_records(client):
    page = client.get("/stats")
    luminos = "Anna Plays 2 Wins 1 Win rate 50% Best total 16 Mean total 14.5 Points struck 4"
    assert luminos in words(page)
    assert "Runes Anna Plays 1 Wins 0 Win rate 0% Mean coins left 4.0" in words(page)
    assert "Highest total 17 <i>Benny Mar 2, 2025 Widest lead 4 <i>Benny" in words(page)
    assert "<i>Benny" not in page.text
    assert "Siegquote 50 % Bestwert 16 Schnitt 14,5" in words(client.get("/stats?lang=de"))


def test_many_players_are_paged(client, monkeypatch):
    monkeypatch.setattr(stats, "PAGE_SIZE", 2)
    pages = [words(client.get(f"/stats?page={page}")) for page in (1, 2, 3)]
    assert [page.count("Win rate") for page in pages] == [3, 1, 0]
    assert "Page 2" in pages[0]


def test_a_rename_sent_twice_counts_once(store, client):
    answers = [client.send("/stats/player?player=ben", name="Benno") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [303, 303]
    assert "The name is now Benno" in words(client.get(answers[0].location))
    assert versions(store) == [2, 1, 1]


def test_a_merge_asks_first(store, client):
    question = client.send("/stats/player?player=<i>benny", name="BEN")
    assert "Are <i>Benny and Ben the same person?" in words(question)
    assert versions(store) == [1, 1, 1]
    client.send("/stats/player?player=<i>benny", name="Ben", merge="true")
    assert "Ben Plays 2 Wins 1" in words(client.get("/stats"))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Please enter a name."),
        ("x" * 41, "40 characters at most"),
        ("Anna", "both played in this game: Luminos Mar 1, 2025, 6:30 PM UTC Winner: Anna 16 Ben"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_changes_nothing(store, client, name, reason):
    page = client.send("/stats/player?player=ben", name=name, merge="true")
    assert page.status_code == 422
    assert reason in words(page)
    assert f'name="name" value="{name}"' in page.text
    assert versions(store) == [1, 1, 1]


def test_an_unknown_player_and_a_guest_are_turned_away(store, client, guest):
    assert client.get("/stats/player?player=nobody").status_code == 404
    assert client.send("/stats/player", name="Somebody").status_code == 404
    assert guest.send("/stats/player?player=ben", name="Benno").status_code == 403
    assert versions(store) == [1, 1, 1]
