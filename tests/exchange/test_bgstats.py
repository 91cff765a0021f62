import json
import re
from urllib.parse import unquote

from companion.exchange.bgstats import ADDRESS, bgstats_link
from companion.i18n.sentences import names_of
from tests.exchange.samples import luminos_game, runes_game


def play(game):
    data = bgstats_link(game, names_of(game.players)).removeprefix(ADDRESS)
    assert re.fullmatch(r"[\w%.~-]+", data, re.ASCII)
    assert game.id not in unquote(data)
    return json.loads(unquote(data))


def test_the_link_holds_the_play():
    sent = play(luminos_game({"Jürgen & Co": 2, "": 5}))
    play_id = sent.pop("sourcePlayId")
    assert [player.pop("sourcePlayerId") for player in sent["players"]] == [
        "jürgen & co",
        f"{play_id}-1",
    ]
    assert sent == {
        "sourceName": "Score Companion",
        "playDate": "2025-03-01 18:30:00",
        "durationMin": 40,
        "game": {
            "name": "Luminos",
            "sourceGameId": "luminos",
            "bggId": 409509,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {"name": "Jürgen & Co", "score": 13, "rank": 2, "winner": False},
            {"name": "Player 2", "score": 16, "rank": 1, "winner": True},
        ],
    }


def test_in_runes_the_fewest_coins_win():
    sent = play(runes_game({"Anna": 3, "Ben": 0}))
    assert sent["game"]["highestWins"] is False
    assert [(player["score"], player["winner"]) for player in sent["players"]] == [
        (3, False),
        (0, True),
    ]


def test_each_game_keeps_its_own_play_id():
    ids = [play(runes_game({"A": 3, "B": 0}, day))["sourcePlayId"] for day in (0, 0, 1)]
    assert ids[0] == ids[1] != ids[2]
