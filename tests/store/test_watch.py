"""What the store tells a host about changes and trouble."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from companion.store import Store, StoreError
from tests.exchange.samples import EVENING, THREE_GAMES, random_game
from tests.store.damage import fill, misspell
from tests.store.shelving import add

FIRST, SECOND, THIRD = (game.id for game in THREE_GAMES)
NEW = random_game(0, 0)


def delete_and_bring_back(store):
    store.history.delete(FIRST)
    store.history.bring_back(FIRST)


def put_another_version_in_place(store):
    with store.archive.importing() as stored_games:
        stored_games.replace(replace(THREE_GAMES[1], id=FIRST))


@pytest.mark.parametrize(
    ("act", "changes", "edited"),
    [
        (lambda store: store.games.start(NEW), {NEW.id: (1, "playing")}, {NEW.id}),
        (
            lambda store: store.games.rematch(FIRST, NEW),
            {FIRST: (2, "finished"), NEW.id: (1, "playing")},
            {NEW.id},
        ),
        (
            lambda store: store.players.rename("anna", "Anne"),
            dict.fromkeys([FIRST, SECOND, THIRD], (2, "finished")),
            {FIRST, SECOND, THIRD},
        ),
        (
            lambda store: store.history.move(FIRST, EVENING - timedelta(9), EVENING),
            {FIRST: (2, "finished")},
            {FIRST},
        ),
        (put_another_version_in_place, {FIRST: (2, "finished")}, {FIRST}),
        (lambda store: store.history.delete(FIRST), {FIRST: (2, "deleted")}, set()),
        (delete_and_bring_back, {FIRST: (3, "finished")}, set()),
    ],
    ids=["start", "rematch", "rename", "date", "replace", "delete", "undelete"],
)
def test_each_way_of_changing_a_game_is_told_once(store, act, changes, edited):
    add(store, *THREE_GAMES)
    watch = store.watch()
    act(store)
    told = watch.changes()
    assert {game: (change.version, change.state) for game, change in told.items()} == changes
    assert {game for game, change in told.items() if change.edited} == edited
    assert watch.changes() == {}


def test_an_entry_stays_an_edit_when_its_game_is_deleted_before_the_host_asks(store, client):
    game, watch = client.start("runes"), store.watch()
    client.enter(game, "stone", player=0, colour="grey", matches=2)
    client.send(f"{game}/delete")
    assert [*watch.changes().values()] == [(3, "deleted", True)]


def test_what_was_not_stored_is_no_change(store):
    watch = store.watch()
    with pytest.raises(AttributeError):
        add(store, NEW, "not a game")
    add(store, THREE_GAMES[0])
    assert [*watch.changes()] == [FIRST]


def test_trouble_is_told_and_deleting_a_damaged_game_is_a_change(tmp_path):
    damaged = misspell(fill(tmp_path))
    with Store(tmp_path) as store:
        watch = store.watch()
        with pytest.raises(StoreError):
            store.games.load(damaged)
        assert (watch.troubles(), watch.troubles()) == ({"damaged"}, set())
        store.history.delete(damaged)
        assert watch.changes() == {damaged: (2, "deleted", False)}
