import pytest

from companion.engine.refusal import Refusal
from companion.store.history.players import NameTaken, SharedGame
from companion.store.tables.rebuild import rebuild_seats
from tests.exchange.samples import luminos_game, random_game, runes_game
from tests.store.shelving import add

GAMES = [
    luminos_game({"Anna": 5, "Ben": 3}, day=0),
    runes_game({"anna ": 4, "Ju\u0308rgen": 0}, day=1),
    luminos_game({"Jürgen": 5, "Cleo": 3, "cleo": 1}, day=2),
]


@pytest.fixture(autouse=True)
def _three_games(store):
    add(store, GAMES[1], GAMES[2], GAMES[0])


def days(store, kind=None, player=None, skip=0, most=9):
    return [int(game.id[-1]) for game in store.history.games(kind, player, skip, most)]


def players(store):
    return [store.games.load(game.id).game.players for game in GAMES]


def test_newest_first_filtered_and_paged(store):
    assert days(store) == [2, 1, 0]
    assert days(store, skip=1, most=1) == [1]
    assert days(store, kind="luminos") == [2, 0]
    assert days(store, player="jürgen") == [2, 1]
    assert days(store, kind="runes", player="anna") == [1]
    assert days(store, player="cleo") == []


def test_the_last_start_in_a_span_leaves_out_its_end_and_deleted_games(store):
    first, second, third = (game.started_at for game in GAMES)
    assert store.history.last_start_between(first, third) == second
    store.history.delete(GAMES[1].id)
    assert store.history.last_start_between(first, third) == first
    assert store.history.last_start_between(second, third) is None


def test_an_unfinished_game_is_listed_as_such(store):
    unfinished = random_game(1, steps=3)
    add(store, unfinished)
    listed = store.history.games(None, None, 0, 9)
    assert [game.id for game in listed if not game.finished] == [unfinished.id]


def test_deleting_and_undoing_each_raise_the_version_once(store):
    game_id = GAMES[1].id
    for _ in range(2):
        store.history.delete(game_id)
    assert days(store) == [2, 0]
    assert [game.id for game in store.history.deleted(9)] == [game_id]
    assert (store.games.load(game_id).deleted, store.games.load(game_id).version) == (True, 2)
    for _ in range(2):
        store.history.bring_back(game_id)
    assert days(store) == [2, 1, 0]
    assert (store.games.load(game_id).deleted, store.games.load(game_id).version) == (False, 3)


def test_regulars_are_those_with_a_game_that_is_not_deleted(store):
    store.history.delete(GAMES[0].id)
    assert store.players.regulars(9) == {"anna": "anna", "jürgen": "Jürgen"}


def test_a_rename_reaches_every_game_even_one_in_memory_or_deleted(store):
    store.history.delete(GAMES[0].id)
    players(store)
    store.players.rename("anna", " Anne  Marie")
    assert players(store)[:2] == [("Anne Marie", "Ben"), ("Anne Marie", "Ju\u0308rgen")]
    assert (days(store, player="anna"), days(store, player="anne marie")) == ([], [1])


def test_a_player_can_be_respelled(store):
    store.players.rename("anna", "ANNA")
    assert [names[0] for names in players(store)] == ["ANNA", "ANNA", "Jürgen"]


def test_a_merge_joins_the_figures(store):
    with pytest.raises(NameTaken):
        store.players.rename("ben", "Jürgen")
    assert store.players.name("ben") == "Ben"
    store.players.rename("ben", "Jürgen", merge=True)
    figures = store.statistics.figures("luminos", 0, 9)
    assert [(row.name, row.plays, row.wins) for row in figures] == [
        ("Anna", 1, 1),
        ("Jürgen", 2, 1),
    ]


@pytest.mark.parametrize(("player", "name", "day"), [("anna", "BEN", 0), ("jürgen", "Cleo", 2)])
def test_two_who_shared_a_game_are_not_merged(store, player, name, day):
    before = players(store)
    with pytest.raises(SharedGame) as refused:
        store.players.rename(player, name, merge=True)
    assert refused.value.game.id == GAMES[day].id
    assert players(store) == before


def test_a_deleted_game_does_not_stop_a_merge(store):
    store.history.delete(GAMES[0].id)
    store.players.rename("anna", "Ben")
    assert players(store)[:2] == [("Anna", "Ben"), ("Ben", "Ju\u0308rgen")]


def test_a_new_name_keeps_the_limit(store):
    with pytest.raises(Refusal, match="name_too_long"):
        store.players.rename("anna", "A" * 41)


def undo_latest(store, player):
    store.players.undo(player, store.players.renamings(player)[0].number)


def test_undoing_a_merge_restores_each_spelling_and_leaves_later_games(store):
    before = players(store)
    store.players.rename("jürgen", "Ben2")
    undo_latest(store, "ben2")
    store.players.rename("ben", "Jürgen", merge=True)
    add(store, luminos_game({"Jürgen": 1, "Dev": 2}, day=3))
    undo_latest(store, "jürgen")
    assert players(store) == before
    assert (days(store, player="ben"), days(store, player="jürgen")) == ([0], [3, 2, 1])
    assert store.players.renamings("jürgen") == store.players.renamings("ben") == []


@pytest.mark.parametrize("first", ["Ben", "Jürgen"])
def test_a_merge_and_a_later_rename_can_be_undone_in_either_order(store, first):
    store.players.rename("ben", "Jürgen", merge=True)
    store.players.rename("jürgen", "Jo")
    numbers = {each.old_name: each.number for each in store.players.renamings("jo")}
    store.players.undo("jo", numbers[first])
    undo_latest(store, "jo" if first == "Ben" else "jürgen")
    assert players(store) == [game.players for game in GAMES]


def test_an_undo_leaves_a_seat_that_has_since_gone_to_somebody_else(store):
    store.players.rename("anna", "Anne")
    store.games.rename(GAMES[0].id, {0: "Dev"})
    assert store.players.renamings("dev") == []
    undo_latest(store, "anne")
    assert [names[0] for names in players(store)[:2]] == ["Dev", "anna "]


def test_rebuilding_the_summary_follows_new_keys_and_passes_over_damage(store):
    with store.database.write() as connection:
        sound = connection.execute("SELECT * FROM seats").fetchall()
        connection.execute("UPDATE seats SET player = 'old key', suns = NULL WHERE game != 1")
        connection.execute("UPDATE lines SET event = '{' WHERE game = 1")
        rebuild_seats(connection)
        assert connection.execute("SELECT * FROM seats").fetchall() == sound
