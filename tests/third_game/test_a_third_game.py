"""Adding a game to the one list is all that the shared code needs."""

import io
from contextlib import ExitStack
from unittest.mock import patch

import pytest

import companion.app
from companion.engine import GAMES
from companion.i18n.sentences import WORDINGS
from companion.pdf.result import FINAL_DRAWINGS
from companion.rulebook.index import Index
from companion.rulebook.topics import RULE_TEXTS
from companion.web.play.game_pages import PAGES
from tests.pdf.paper import text
from tests.phones import words
from tests.third_game.comet import COMET


@pytest.fixture(autouse=True)
def _in_the_list(monkeypatch):
    with ExitStack() as stack:
        for mapping in GAMES, WORDINGS, PAGES, RULE_TEXTS, FINAL_DRAWINGS:
            stack.enter_context(patch.dict(mapping))
        monkeypatch.setattr(companion.app, "TITLES", [*companion.app.TITLES, COMET])
        monkeypatch.setattr("companion.rulebook.index.index", Index)
        COMET.register()
        yield


@pytest.fixture
def won(client):
    game = client.start("comet", "Anna", "Ben")
    for player, pips in (0, 6), (1, 3), (0, 4):
        client.enter(game, "roll", player=player, pips=pips)
    return game


def test_it_is_offered_taught_and_looked_up(client):
    assert "Comet 2 to 3 players" in words(client.get("/"))
    assert "Who is playing?" in words(client.get("/new/comet"))
    assert "The first comet to fly ten wins." in words(client.get("/first-game?game=comet"))
    assert "The first comet to fly 10 wins." in words(client.get("/rules?q=how+far+comet"))


def test_it_is_played_refused_corrected_and_undone(client):
    game = client.start("comet", "Anna", "Ben")
    assert "A die shows 1 to 6." in words(client.enter(game, "roll", player=0, pips=7))
    client.enter(game, "roll", player=0, pips=2, id="first-roll")
    assert "Correct this entry" in words(client.get(f"{game}?replaces=first-roll"))
    client.enter(game, "roll", player=1, pips=5, replaces="first-roll", id="corrected")
    assert "Anna: 0 Ben: 5" in words(client.get(game))
    client.enter(game, "undo", target="corrected")
    assert "Anna: 2 Ben: 0" in words(client.get(game))


def test_its_result_is_shown_everywhere(client, won):
    assert "Anna wins The first to fly 10." in words(client.get(won))
    assert "Winner: Anna 10 Ben 3" in words(client.get("/history?game=comet"))
    for path in "/stats", "/stats/player?player=ben", f"{won}/result.svg":
        assert "comet" in client.get(path).text.lower()
    assert "Distance" in text(client.get(f"{won}/result.pdf").data)


def test_it_is_exported_and_imported(client, won):
    header, anna, _ben = client.get("/backups/results.csv").text.splitlines()
    assert (header.split(",")[-1], anna.split(",")[-1]) == ("distance", "10")
    record, backup = client.record(won), client.get("/backups/backup.json").data
    elsewhere = backup.replace(record["id"].encode(), b"the-same-game-elsewhere")
    client.send("/backups", file=(io.BytesIO(elsewhere), "backup.json"))
    assert client.record("/games/the-same-game-elsewhere")["events"] == record["events"]
