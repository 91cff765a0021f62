"""The package as a user gets it: sdist, then wheel, in a fresh environment away from here."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from companion import __version__
from tests.hosting.visitor import visit
from tests.pdf import paper
from tests.servers import Server

CHECKOUT = Path(__file__).parents[2]

pytestmark = pytest.mark.xdist_group("wheel")  # so that it is installed once


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def companion(tmp_path_factory):
    """The installed command. Its dependencies come from the index, so a missing one shows."""
    home = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "build", "--outdir", home, CHECKOUT, cwd=home)
    (wheel,) = home.glob("*.whl")
    venv.create(home / "venv", symlinks=sys.platform != "win32")
    pip = (sys.executable, "-m", "pip", "--python", home / "venv")
    run(*pip, "install", "--no-compile", wheel, cwd=home)
    return Path(sysconfig.get_path("scripts", "venv", {"base": home / "venv"})) / "companion"


@pytest.fixture(scope="module")
def server(companion, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Server(home / "data", command=[companion], cwd=home) as running:
        yield running


def test_it_knows_its_version(companion, tmp_path):
    assert run(companion, "--version", cwd=tmp_path) == f"companion {__version__}\n"


@pytest.mark.parametrize(
    ("lang", "wins"), [("en", "Player 2 wins"), ("de", "2 gewinnt"), ("fr", "2 gagne")]
)
def test_it_plays(server, lang, wins):
    phone = visit(server).sign_in(server.key)
    luminos, runes = phone.start("luminos"), phone.start("runes")
    phone.enter(luminos, "marker", player=0, symbol="sun")
    phone.enter(runes, "opening", player=1, colour="gold")
    for game in luminos, runes:
        assert phone.enter(game, "finish", early="true").status == 303
        assert wins in phone.get(f"{game}?lang={lang}").text
        assert wins in paper.text(phone.get(f"{game}/result.pdf").data)


@pytest.mark.parametrize(("lang", "word"), [("en", "tie"), ("de", "Gleichstand")])
def test_it_looks_up_rules(server, lang, word):
    page = visit(server).get(f"rules?lang={lang}&game=luminos&q={word}").text
    assert 'id="luminos-tie"' in page
    assert word in page.partition('id="luminos-tie"')[2]


@pytest.mark.parametrize(("lang", "word"), [("en", "marker"), ("de", "Plättchen")])
def test_it_prints(companion, server, tmp_path, lang, word):
    run(companion, "print", "--lang", lang, "--out", tmp_path, cwd=tmp_path)
    assert len(list(tmp_path.glob("*.pdf"))) == 4
    (card,) = tmp_path.glob("luminos-card*.pdf")
    assert word in paper.text(card.read_bytes())
    assert word in paper.text(visit(server).get(f"print/luminos-card.pdf?lang={lang}").data)


def test_its_pages_have_their_styles_scripts_and_pictures(server):
    phone = visit(server).sign_in(server.key)
    for page in "", "rules", "print", "tally", "history", "stats", "backups", phone.start("runes"):
        assert {phone.get(link).status for link in [page, *phone.links(page)]} == {200}
        assert phone.links(page)
