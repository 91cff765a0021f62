"""When the server makes its copy."""

import os
from contextlib import closing
from io import BytesIO

import pytest

from companion.exchange import backups
from companion.server.copier import Copier
from companion.store.recovery.copies import copies_in
from tests.exchange.samples import THREE_GAMES
from tests.store.damage import query
from tests.store.shelving import add


@pytest.fixture
def app(app, store, monkeypatch):
    monkeypatch.setattr("companion.server.copier.WAIT_SECONDS", None)
    with closing(Copier(app, store, warn=lambda code: None)):
        yield app


def copied(store):
    """The names in each game of the newest copy."""
    copies = copies_in(store.database.path.parent)[:1]
    return [names for copy in copies for (names,) in query(copy, "SELECT players FROM games")]


def test_a_game_is_copied_when_it_ends_and_not_before(store, client):
    game = client.start("runes", "Anna", "Ben")
    client.enter(game, "stone", player=0, colour="grey", matches=2)
    assert copied(store) == []
    client.enter(game, "finish", early="true")
    assert copied(store) == ['["Anna","Ben"]']


def test_renaming_a_player_renews_the_copy(store, client):
    add(store, THREE_GAMES[0])
    client.get("/")
    client.send("/stats/rename?player=anna", name="Anne")
    assert copied(store) == ['["Anne","Ben"]']


@pytest.mark.parametrize("progress_after", [0, 60], ids=["long", "quick"])
def test_a_restore_is_copied(store, client, monkeypatch, progress_after):
    monkeypatch.setattr(backups, "PROGRESS_SECONDS", progress_after)
    file = BytesIO(b"".join(backups.write_backup(THREE_GAMES))), "backup.json"
    with client.send("/backups", file=file) as page:
        assert "3 games added." in page.text
    assert len(copied(store)) == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_deleted_database_is_copied_even_after_a_409_that_was_no_trouble(store, client):
    first = client.start("runes")
    assert client.get(f"{first}/result.pdf").status_code == 409
    second = client.start("runes")
    store.database.path.unlink()
    assert client.enter(second, "stone", player=0, colour="grey", matches=2).status_code == 503
    assert len(copied(store)) == 2
