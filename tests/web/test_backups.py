import gzip
import html
import json
import re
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


@pytest.mark.parametrize(
    ("browser", "chosen", "separator"),
    [
        ("en-GB", "", ","),
        ("en-GB", "de", ";"),
        ("de-AT,en;q=0.5", "", ";"),
        ("de", "en", ","),
        ("fr-FR,fr;q=0.9,en;q=0.8", "", ";"),
        ("en-GB", "fr", ";"),
        ("fi-FI,en;q=0.8", "", ";"),
        ("es-MX", "", ","),
        ("fil", "", ","),
        ("ja", "de", ";"),
    ],
)
def test_the_csv_has_the_separator_that_the_readers_excel_expects(
    client, browser, chosen, separator
):
    csv = client.get(f"/backups/results.csv?lang={chosen}", headers={"Accept-Language": browser})
    assert csv.text.startswith(f"\ufeffgame_number{separator}game{separator}")


def test_a_restore_may_be_larger_than_other_requests(store, client):
    page = upload(client, (BACKUP.decode() + " " * 10**5).encode("utf-16"))
    assert (page.status_code, export(store)) == (200, BACKUP)
    assert "2 games added." in words(page)


def test_a_game_that_differs_is_linked(store, client):
    add(store, GAMES[1])
    page = upload(client, BACKUP.replace(b"Anna", b"<i>"))
    assert f'href="/games/{GAMES[1].id}"' in page.text
    assert "<i> and Ben The stored game names Anna and Ben." in words(page)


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


def tap(client, page, label):
    """Sends the form that has the first button with this label, and returns to the Backup page."""
    text = html.unescape(page.text)
    button = re.search(rf"<button([^>]*)>\s*{label}", text)
    form = text[text.rindex("<form", 0, button.start()) : button.end()]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    fields |= re.findall(r'name="(\w+)" value="([^"]*)"', button[1])
    action = re.search(r'action="([^"]*)"', button[1] + form)[1]
    assert client.get(client.send(action, fields).location).status_code == 200
    return client.get("/backups")


def unfinished(backup):
    games = [game | {"events": game["events"][:1]} for game in json.loads(backup)["games"]]
    return json.dumps({"format": 1, "games": games}).encode()


def test_the_files_version_can_be_taken_and_the_replaced_one_put_back(store, client):
    upload(client, unfinished(BACKUP))
    early = export(store)
    offer = upload(client, BACKUP)
    assert "This version continues the stored game." in words(offer)
    assert "Taking the file's version is recommended." in words(offer)
    assert export(store) == early
    for _twice in range(2):
        taken = tap(client, offer, "Take the file's version")
    assert [store.games.load(game.id).game.finished for game in GAMES] == [True, False]
    assert taken.text.count("Put this version back") == 1
    for _twice in range(2):
        tap(client, taken, "Put this version back")
    assert export(store) == early
    assert store.statistics.figures("luminos", 0, 9) == []


def test_all_at_once_or_none(store, client):
    add(store, *GAMES)
    offer = upload(client, unfinished(BACKUP))
    assert "recommended" not in words(offer)
    assert "another version" not in words(tap(client, offer, "Keep what is stored"))
    assert export(store) == BACKUP
    taken = tap(client, upload(client, unfinished(BACKUP)), "Take all")
    assert not any(store.games.load(game.id).game.finished for game in GAMES)
    tap(client, taken, "Put all back")
    assert export(store) == BACKUP


def test_a_double_tap_on_restore_reports_what_the_first_tap_added(client):
    def send(form):
        return words(client.send("/backups", id=form, file=(BytesIO(BACKUP), "backup.json")))

    for _thrice in range(3):
        assert "2 games added. Show all games" in send("first-form")
    assert "0 games added. 2 games were already there." in send("another-form")


def test_a_game_that_has_only_another_date_is_offered_with_the_stored_one(client):
    game = client.start()
    client.enter(game, "finish", early="true")
    backup = client.get("/backups/backup.json").data
    client.send(f"{game}/date", day="2025-03-02")
    page = client.send("/backups", file=(BytesIO(backup), "backup.json"))
    assert "The stored game began at another time: Mar 2, 2025" in words(page)
