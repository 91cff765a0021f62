import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.hosting.recipes import nginx, program, recipe
from tests.hosting.visitor import Visitor, visit
from tests.pdf import paper
from tests.servers import Server, free_port

# A restore reports its progress after every game, and waits at the first for a file named "go".
HALTING = """
import pathlib, sys, time
from companion.cli import main
from companion.exchange import backups

def run(self, stored_games, whole=backups.Restore.run):
    for done in whole(self, stored_games):
        yield done
        while not pathlib.Path(sys.argv[sys.argv.index("--data") + 1], "go").exists():
            time.sleep(0.02)

backups.PROGRESS_SECONDS, backups.Restore.run = 0, run
main()
"""


@contextmanager
def proxied(folder, *, told=True, **how):
    port = free_port()
    url = f"https://127.0.0.1:{port}/scores"
    server = Server(folder / "data", *(["--public-url", url] if told else []), **how)
    with server, nginx(folder, port, server.port) as trust:
        server.url, server.phone = url, lambda: Visitor(f"{url}/", trust)
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with proxied(tmp_path_factory.mktemp("proxy")) as server:
        yield server


@pytest.fixture
def anna(site):
    return site.phone().sign_in(site.key)


def test_the_printed_link_signs_in(site):
    link, phone = f"{site.url}/?key={site.key}", site.phone()
    assert link in site.greeting
    assert phone.get(link).headers["Location"] == "/scores/"
    assert "New game" in phone.get("/scores/").text
    assert phone.get("/scores").headers["Location"] == f"{site.url}/"


def test_the_key_can_be_typed(site):
    phone = site.phone()
    assert 'action="/scores/key' in phone.get("").text
    assert phone.send("key", key=site.key.upper()).status == 303
    assert phone.get("history").status == 200


def test_every_cookie_is_secure_and_kept_to_the_prefix(anna):
    game = anna.start("runes")
    anna.get("?lang=de")
    anna.get(f"{game}?me=1")
    assert len(anna.cookies) == 4
    assert {(c.secure, c.path) for c in anna.cookies} == {(True, "/scores"), (True, game)}


def test_an_invited_phone_enters_and_the_first_sees_it(site, anna):
    game = anna.start("luminos")
    link = site.url.removesuffix("/scores") + game
    assert game.startswith("/scores/games/")
    assert f'href="{link}"' in anna.get(f"{game}?panel=invite").text
    poll = f"{game}/live?version={anna.get(f'{game}/live').json['version']}"
    assert anna.get(poll).json == {}
    entered = site.phone().enter(link, "score", player=1, symbols="moon", value=4)
    assert (entered.status, entered.headers["Location"]) == (303, game)
    assert "Moon 4" in anna.get(poll).json["dock"]


def test_everything_that_pages_load_is_under_the_prefix(anna):
    pages = ["", "rules", "print", "tally?count=2", "history", "stats", anna.start("runes")]
    links = {link for page in pages for link in anna.links(page)}
    manifest = anna.get("manifest.webmanifest").json
    links |= {manifest["start_url"], *(icon["src"] for icon in manifest["icons"])}
    assert {link.rpartition(".")[2] for link in links} >= {"css", "js", "png", "webp"}
    assert [link for link in links if anna.get(link).status != 200] == []
    for page in pages:
        text = anna.get(page).text
        for attribute in "href", "action":
            assert text.count(f'{attribute}="/') == text.count(f'{attribute}="/scores/')


def test_rules_and_printables_need_no_key(site):
    phone = site.phone()
    assert 'id="luminos-tie"' in phone.get("rules?q=tie").text
    assert "Luminos" in paper.text(phone.get("print/luminos-card.pdf").data)


def test_a_forgotten_public_url_lets_nobody_in_without_the_key(tmp_path):
    with proxied(tmp_path, told=False) as site:
        for phone in site.phone(), visit(site):
            page = phone.get("")
            assert (page.status == 200, site.key in page.text) == (False, False)
        assert visit(site).get("backups/backup.json").status == 403


def test_nginx_logs_no_key_or_link_while_the_app_is_down(tmp_path, capfd):
    with proxied(tmp_path) as site:
        anna = site.phone().sign_in(site.key)
        game = anna.start("runes")
        site.kill()
        assert anna.get(f"?key={site.key}").status == anna.get(game).status == 502
    logged = capfd.readouterr().err
    assert site.key not in logged
    assert game not in logged


def test_a_large_restore_gets_through_and_shows_its_progress_on_the_way(tmp_path):
    games = [{"format": 1, "game": "runes", "players": [name, ""], "events": []} for name in "AB"]
    backup = json.dumps({"format": 1, "games": games}) + " " * 5_000_000
    with proxied(tmp_path, command=(sys.executable, "-c", HALTING)) as site:
        anna = site.phone().sign_in(site.key)
        parts = {'"csrf_token"': anna.csrf_token(), '"file"; filename="a.json"': backup}
        form = "".join(
            f"--cut\r\nContent-Disposition: form-data; name={name}\r\n\r\n{value}\r\n"
            for name, value in parts.items()
        )
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        with anna.open("backups", f"{form}--cut--".encode(), kind) as page:
            assert any(b"Game 1 of 2" in line for line in page)
            (site.folder / "go").touch()
            assert b"2 games added." in page.read()


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "companion.service"
    text = recipe("ini", {"/opt/companion/bin/companion": sys.executable})
    unit.write_text(text, encoding="utf-8")
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)
    assert checked.returncode == 0
    assert unit.name.encode() not in checked.stderr  # a misspelt setting is only a warning
