import gzip
from io import BytesIO

import pytest

from companion.exchange import backups
from tests.exchange.samples import luminos_game, runes_game
from tests.phones import words
from tests.store.shelving import add, export

GAMES = luminos_game({"Jürgen": 5, "Ben": 3}), runes_game({"Anna": 4, "Ben": 0}, day=1)
BACKUP = b"".join(backups.write_backup(GAMES))
ILLEGAL = BACKUP.replace(b'"coins":0', b'"coins":99')
NOTHING = b"".join(backups.write_backup([]))


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(backups, "PROGRESS_SECONDS", 0)


def upload(client, content, query=""):
    return client.send(f"/backups{query}", file=(BytesIO(content), "backup.json"))


def test_downloads(store, client):
    add(store, *GAMES)
    plain = client.get("/backups/backup.json")
    assert plain.data == BACKUP
    assert plain.headers["Content-Disposition"].startswith("attachment; filename=score-companion-")
    packed = client.get("/backups/backup.json", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == BACKUP
    assert ",Jürgen,1,1,16," in client.get("/backups/results.csv").text


def test_a_restore_may_be_larger_than_other_requests(store, client):
    page = upload(client, (BACKUP.decode() + " " * 10**5).encode("utf-16"))
    assert (page.status_code, export(store)) == (200, BACKUP)
    assert "2 games added." in words(page)


def test_a_game_that_differs_is_linked(store, client):
    add(store, GAMES[1])
    page = upload(client, BACKUP.replace(b"Anna", b"<i>"))
    assert f'href="/games/{GAMES[1].id}">Game 2 (&lt;i&gt;, Ben) differs' in page.text


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (ILLEGAL, "Game 2 (Anna, Ben), entry 2: "),
        (BACKUP[:-20], "it has been cut off. Nothing was stored."),
        (b"%PDF-1.4", "This is not a game record"),
        (b"", "The file is empty."),
    ],
    ids=["illegal", "truncated", "another app's", "empty"],
)
def test_a_bad_file_stores_nothing(store, client, content, reason):
    page = upload(client, content)
    assert (page.status_code, export(store)) == (422, NOTHING)
    assert reason in words(page)


def test_no_file_and_no_key(store, client, guest):
    assert "Choose a backup file first." in words(client.send("/backups"))
    assert upload(guest, BACKUP).status_code == 403
    assert export(store) == NOTHING


@pytest.mark.usefixtures("slow")
def test_a_long_restore_shows_progress_in_its_language(store, client):
    with upload(client, BACKUP, "?lang=de") as page:
        text = words(page)
    assert 0 < text.index("Partie 1 von 2") < text.index("Partie 2 von 2") < text.index("2 Partien")
    assert export(store) == BACKUP


@pytest.mark.usefixtures("slow")
def test_a_long_restore_that_fails_says_so(store, client):
    with upload(client, ILLEGAL) as page:
        assert "Game 2 (Anna, Ben), entry 2: " in words(page)
    assert export(store) == NOTHING


@pytest.mark.usefixtures("slow")
def test_leaving_a_restore_stores_nothing_and_frees_the_database(store, client):
    upload(client, BACKUP).close()
    assert export(store) == NOTHING
    add(store, *GAMES)
    assert export(store) == BACKUP
