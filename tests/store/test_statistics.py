import unicodedata
from collections import defaultdict
from statistics import mean

import pytest

from companion.engine.entering import enter
from companion.engine.log import Step, Undone
from companion.exchange.records import from_record, to_result
from companion.luminos.insight import columns as columns_of
from companion.luminos.rules.constants import SYMBOLS
from companion.runes.pages import RunesPages
from companion.store.history.career import Career
from tests.exchange.samples import luminos_game, random_game, runes_game
from tests.store.shelving import add


def recount(games, kind):
    """From the published results alone."""
    seats = defaultdict(list)
    for result in map(to_result, games):
        if result["status"] != "finished" or result["game"] != kind:
            continue
        keys = [unicodedata.normalize("NFC", p["name"]).strip().lower() for p in result["players"]]
        for seat, (key, player) in enumerate(zip(keys, result["players"], strict=True)):
            if key and keys.count(key) == 1:
                columns = [player.get(symbol, []) for symbol in ("sun", "moon", "star")]
                lost = sum(sum(column[min(map(len, columns)) :]) for column in columns)
                score = player["total" if kind == "luminos" else "tray"]
                seats[key].append((seat in result["winners"], score, lost))
    columns = {key: list(zip(*rows, strict=True)) for key, rows in seats.items()}
    return {
        key: (len(won), sum(won), max(scores), *map(pytest.approx, map(mean, (scores, lost))))
        for key, (won, scores, lost) in columns.items()
    }


@pytest.mark.parametrize("kind", ["luminos", "runes"])
def test_figures_equal_a_plain_recount(store, kind):
    games = [random_game(seed, steps=400 if seed % 5 else 9) for seed in range(80)]
    add(store, *games)
    for game in games[:9]:
        store.history.delete(game.id)
    store.history.bring_back(games[8].id)
    figures = {row.player: row[2:7] for row in store.statistics.figures(kind, 0, 99)}
    assert figures == recount(games[8:], kind)
    assert len(figures) == 7


def test_a_shared_win_is_a_win_for_each(store):
    add(store, luminos_game({"Anna": 5, "Ben": 5}), luminos_game({"Anna": 1, "Ben": 2}, day=1))
    figures = store.statistics.figures("luminos", 0, 9)
    assert [(row.name, row.win_rate) for row in figures] == [("Ben", 1), ("Anna", 0.5)]


def test_a_reopened_game_no_longer_counts(store):
    game = runes_game({"Anna": 5, "Ben": 0})
    add(store, game)
    undo = Undone(id="undo-the-end", at=game.started_at, target=game.entries[-1].id)
    store.games.change(game.id, lambda current: enter(current, Step(undo)))
    assert store.statistics.figures("runes", 0, 9) == []


def test_records_and_the_games_that_broke_them(store):
    games = [
        luminos_game({"Anna": 5, "Ben": 3}, day=0),
        luminos_game({"Anna": 6, "Ben": 7}, day=1),
        luminos_game({"Anna": 7, "Ben": 1}, day=2),
        luminos_game({"": 16, "Ben": 1}, day=3),
        runes_game({"Anna": 9, "Ben": 3, "Cleo": 0}, day=4),
    ]
    add(store, *reversed(games))

    def broken(game):
        found = store.statistics.beaten_by(store.games.load(game.id))
        return found and (found.new.name, found.new.value, found.old.name, found.old.value)

    assert list(map(broken, games)) == [None, ("Ben", 18, "Anna", 16), None, None, None]
    record = store.statistics.record("luminos")
    assert (record.name, record.value, record.game.id) == ("Ben", 18, games[1].id)
    assert store.statistics.record("runes") is None
    store.history.delete(games[1].id)
    assert store.statistics.record("luminos").name == "Anna"


def test_head_to_head_equals_a_plain_recount(store):
    games = [random_game(seed) for seed in range(40)]
    add(store, *games)
    ahead = behind = level = 0
    for result in map(to_result, games):
        seats = [(p["name"].strip().lower(), p["rank"]) for p in result["players"]]
        anna, ben = ([rank for name, rank in seats if name == who] for who in ("anna", "ben"))
        if result["status"] == "finished" and len(anna) == len(ben) == 1:
            ahead, behind, level = (
                ahead + (anna < ben),
                behind + (anna > ben),
                level + (anna == ben),
            )
    rivals = {rival.player: rival[2:] for rival in Career(store.database, "anna").rivals(99)}
    assert rivals["ben"] == (ahead, behind, level) != (0, 0, 0)
    assert "anna" not in rivals


@pytest.mark.parametrize(
    ("sheets", "weakest"),
    [
        ([(9, 4, 6), (5, 3, 3), (2, 9, 9)], ["moon"]),
        ([(9, 4, 4), (5, 5, 5)], ["moon", "star"]),
        ([(5, 5, 5)], []),
        ([(1, 2, 2), (2, 1, 2), (2, 2, 1)], []),
    ],
)
def test_the_weakest_column_is_the_one_most_often_shortest(store, sheets, weakest):
    for number, lengths in enumerate(sheets):
        columns = {symbol: [1] * n for symbol, n in zip(SYMBOLS, lengths, strict=True)}
        events = [{"type": "sheet", "player": 0, **columns}, {"type": "finish", "early": True}]
        add(store, game_of("luminos", number, events))
    assert columns_of(Career(store.database, "anna", kind="luminos").endings()).weakest == weakest


def test_runes_games_are_told_apart_by_formations_and_the_best_has_fewest_coins(store):
    line = {"type": "formation", "player": 0, "shape": "line"}
    annas, bens = ({"type": "tray", "player": seat, "coins": 0} for seat in (0, 1))
    stone = {"type": "stone", "player": 1, "colour": "grey", "matches": 1}
    only_counted = [bens]
    games = [only_counted, [stone, bens], [line, bens], [line, line, annas]]
    for number, events in enumerate(games):
        add(store, game_of("runes", number, events))
    career = Career(store.database, "anna", kind="runes")
    assert RunesPages().insight(career.endings()) == [(2, 1), (1, 0)]
    assert career.latest_scores(2) == [(35, False), (0, True)]
    assert [game.id[-1] for game in career.best_games(3)] == ["3", "2", "0"]


def game_of(kind, number, events):
    head = {"format": 1, "id": f"made-to-order-game-{number}", "started_at": "2025-03-01"}
    return from_record({**head, "game": kind, "players": ["Anna", "Ben"], "events": events})
