import errno
import io
import re
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from threading import Semaphore
from unittest.mock import MagicMock, Mock

import pytest
import zxingcpp
from PIL import Image

from companion import __version__
from companion.cli import main, serve
from tests.hosting.recipes import PAGE
from tests.hosting.visitor import visit
from tests.servers import Server

LOOPBACK = ["--host", "127.0.0.1", "--port", "0"]
HALVES = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def start(monkeypatch):
    """Runs the command with a made-up socket, network and terminal, and gives what it printed."""

    def bind(address, **_options):
        listener = MagicMock()
        listener.__enter__().getsockname.return_value = address
        return listener

    def run(*arguments, addresses=("192.168.1.20",), encoding="utf-8", terminal=False):
        screen = io.TextIOWrapper(io.BytesIO(), encoding)
        screen.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.setattr("socket.create_server", bind)
            patch.setattr("waitress.server.create_server", Mock())
            patch.setattr("signal.signal", Mock())
            patch.setattr("webbrowser.open", Mock())
            patch.setattr("companion.server.addresses.own_addresses", lambda: addresses)
            patch.setattr("sys.stdout", screen)
            assert main(arguments) == 0
        return screen.buffer.getvalue().decode(encoding)

    return run


def key_in(folder):
    return (folder / "household-key").read_text(encoding="utf-8").strip()


def scan(output, *, light_theme):
    """Draws the output as a terminal would, and reads it as a camera would: dark on light only."""
    usual = (0, 255) if light_theme else (255, 0)
    picture = Image.new("L", (200, 100), usual[1])
    for row, line in enumerate(output.splitlines()):
        (ink, ground), column = usual, 0
        for codes, character in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            for code in filter(None, codes.split(";")):
                changes = {"0": usual, "97": (255, ground), "40": (ink, 0), "107": (ink, 255)}
                ink, ground = changes[code]
            if character:
                column += 1
                for half, inked in enumerate(HALVES.get(character, (0, 0))):
                    picture.putpixel((column, 2 * row + half), ink if inked else ground)
    picture = picture.resize((800, 400), Image.Resampling.NEAREST)
    return [(c.format.name, c.text) for c in zxingcpp.read_barcodes(picture, try_invert=False)]


def complaint(capsys, *arguments):
    assert main(arguments) == 1
    printed, said = capsys.readouterr()
    assert printed == ""
    (sentence,) = said.splitlines()
    return sentence


@pytest.mark.parametrize(
    ("encoding", "terminal", "light_theme"),
    [
        ("utf-8", True, True),
        ("utf-8", True, False),
        ("utf-8", False, False),
        ("cp850", True, True),
        ("cp1252", False, True),
        ("ascii", True, True),
        ("ascii", True, False),
    ],
)
def test_the_qr_code_holds_the_phones_address(start, folder, encoding, terminal, light_theme):
    output = start(encoding=encoding, terminal=terminal)
    link = f"http://192.168.1.20:8765/?key={key_in(folder)}"
    assert scan(output, light_theme=light_theme) == [("QRCode", link)]
    assert f"or open {link}" in output
    assert ("█" in output) == (encoding in ("utf-8", "cp850"))


def test_by_default_every_address_is_offered_with_the_key(start, folder):
    output = start(addresses=["192.168.1.20", "10.8.0.2", "127.0.0.1"])
    links = ["http://192.168.1.20:8765/", "http://10.8.0.2:8765/", "http://localhost:8765/"]
    assert re.findall(r"http://\S+", output) == [f"{link}?key={key_in(folder)}" for link in links]
    assert "\x1b" not in output  # a log gets no colour codes


def test_without_a_network_it_says_so(start):
    assert "this computer is not on a network" in start(addresses=["127.0.0.1"])
    assert "the app is not listening on a network" in start(*LOOPBACK)


def test_a_public_url_is_the_only_address(start, folder):
    output = start("--public-url", "https://example.org/scores/")
    assert re.findall(r"http\S+", output) == [f"https://example.org/scores/?key={key_in(folder)}"]


def test_the_data_option_beats_the_variable_which_beats_the_default(
    start, folder, tmp_path, monkeypatch
):
    monkeypatch.setattr("companion.cli.data.user_data_path", lambda *_: tmp_path / "usual")
    assert f"kept in {folder}." in start()
    assert f"kept in {folder}." in start("--data", "")
    assert "kept in" in start("--data", str(tmp_path / "Łódź 🎲"), "serve", encoding="cp1252")
    monkeypatch.delenv("COMPANION_DATA")
    start()
    assert {key.parent.name for key in tmp_path.glob("*/secret")} == {"data", "Łódź 🎲", "usual"}


@pytest.mark.parametrize(
    ("arguments", "terminal", "variables", "opened"),
    [
        ([], True, ["DISPLAY"], "http://localhost:8765/?key="),
        (["--host", "192.168.1.20"], True, ["WAYLAND_DISPLAY"], "http://192.168.1.20:8765/?key="),
        (["--no-browser"], True, ["DISPLAY"], None),
        ([], False, ["DISPLAY"], None),
        ([], True, [], None),
        ([], True, ["DISPLAY", "SSH_CONNECTION"], None),
    ],
)
def test_a_browser_opens_only_for_a_start_by_hand_at_a_desktop(
    start, folder, monkeypatch, arguments, terminal, variables, opened
):
    monkeypatch.setattr("companion.cli.serve.sys", Mock(platform="linux"))
    monkeypatch.setattr("companion.cli.serve.sys.stdout.isatty", lambda: terminal)
    monkeypatch.setattr("companion.cli.serve.threading", Mock())
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION":
        monkeypatch.setenv(name, "set" if name in variables else "")
    start(*arguments)
    links = [call.kwargs["args"][0] for call in serve.threading.Thread.call_args_list]
    assert links == ([opened + key_in(folder)] if opened else [])


def test_a_port_that_is_taken_only_on_localhost_as_on_macos(capsys, monkeypatch):
    def bind(address, **_options):
        assert address == ("127.0.0.1", 8765)
        raise OSError(errno.EADDRINUSE, "")

    monkeypatch.setattr("socket.create_server", bind)
    assert complaint(capsys).startswith("Port 8765 is already in use")


def test_a_database_that_vanished_before_any_copy_is_reported(start, folder, capsys):
    start()
    assert capsys.readouterr().err == ""
    (folder / "companion.sqlite3").unlink()
    start()
    assert "companion repair" in capsys.readouterr().err


def test_a_busy_port(capsys, folder):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        said = complaint(capsys, "--host", "127.0.0.1", "--port", str(port))
    assert said == f"Port {port} is already in use; choose another with --port."
    assert not folder.exists()


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (OSError(errno.EACCES, ""), "Port 8765 is not allowed"),
        (OSError(errno.EADDRNOTAVAIL, ""), "pi.test is not an address of this computer"),
        (socket.gaierror(socket.EAI_NONAME, ""), "pi.test is not an address of this computer"),
    ],
)
def test_a_port_or_host_that_cannot_be_had(capsys, monkeypatch, error, said):
    monkeypatch.setattr("socket.create_server", Mock(side_effect=error))
    assert complaint(capsys, "--host", "pi.test").startswith(said)


@pytest.mark.parametrize("command", [LOOPBACK, ["new-key"]])
class TestTheDataFolder:
    def test_unwritable(self, capsys, folder, command):
        folder.touch()  # a file in its way stops even root
        said = f"Cannot write to the data folder {folder}; choose another with --data."
        assert complaint(capsys, *command) == said

    @pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a home for any name")
    def test_in_the_home_of_nobody(self, capsys, command):
        assert "Cannot write" in complaint(capsys, *command, "--data", "~no-such-user/games")

    def test_damaged(self, capsys, folder, command):
        folder.mkdir()
        (folder / "companion.sqlite3").write_bytes(b"a shopping list" * 99)
        assert f"{folder} is damaged. Stop the app" in complaint(capsys, *command)
        assert (folder / "companion.sqlite3").read_bytes() == b"a shopping list" * 99

    def test_from_a_newer_version(self, capsys, folder, command):
        folder.mkdir()
        with closing(sqlite3.connect(folder / "companion.sqlite3")) as database:
            database.execute("PRAGMA user_version = 99")
        before = (folder / "companion.sqlite3").read_bytes()
        assert "from a newer version" in complaint(capsys, *command)
        assert (folder / "companion.sqlite3").read_bytes() == before


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("--port", port) for port in ["", "http", "-1", "65536", "80.5", "²"]),
        *(("--host", host) for host in ["", " "]),
        *(("--public-url", url) for url in ["", "example.org", "ftp://example.org", "https://"]),
        *(
            ("--public-url", f"https://{rest}")
            for rest in ["a.test:99999", "[:]", "a.test/?b", "a.test/b c", "a.test/..", "b@a.test"]
        ),
    ],
)
def test_a_bad_option_is_named(capsys, monkeypatch, option, value):
    monkeypatch.setattr("companion.cli.serve.listen", Mock(side_effect=AssertionError))
    assert main(["serve", f"{option}={value}"]) == 2
    assert re.search(f"'{option}': (a port is|give) ", capsys.readouterr().err)


def answer_to(capsys, *arguments):
    assert main(arguments) == 0
    return capsys.readouterr().out


def test_version_and_help(capsys):
    assert answer_to(capsys, "--version") == f"companion {__version__}\n"
    commands = re.findall(r"^  (\w\S+)  ", answer_to(capsys, "--help"), re.M)
    assert commands == ["export", "import", "new-key", "print", "repair", "serve", "tally"]


def test_every_option_is_documented(capsys):
    options = re.findall(r"^  (--[\w-]+)", answer_to(capsys, "serve", "--help"), re.M)
    assert options == re.findall(r"^\| `(--[\w-]+)", PAGE.read_text(encoding="utf-8"), re.M)


def test_a_new_key_signs_phones_out_of_a_running_server(capsys, folder):
    with Server(folder, "--public-url", "http://table.test") as server:
        phone = visit(server).sign_in(server.key)
        game = phone.start("runes")
        assert main(["new-key"]) == 0
        assert key_in(folder).upper() in capsys.readouterr().out.replace(" ", "")
        assert phone.get("history").status == phone.get(f"?key={server.key}").status == 403
        assert phone.enter(game, "opening", player=0, colour="grey").status == 303
        assert phone.sign_in(key_in(folder)).get("history").status == 200


def test_a_new_key_that_cannot_be_written(capsys, folder, start, monkeypatch):
    start()
    monkeypatch.setattr("companion.store.keys.write_whole", Mock(side_effect=PermissionError))
    assert complaint(capsys, "new-key").startswith(f"Cannot write to the data folder {folder}")


@pytest.fixture
def stop(request):
    """A signal that a new server heeds, even if nohup or a shell's & has pytest ignore it."""
    number = getattr(signal, request.param)
    before = signal.signal(number, signal.default_int_handler)
    yield number
    signal.signal(number, before)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize(
    ("stop", "phones"), [("SIGINT", 6), ("SIGTERM", 6), ("SIGHUP", 0)], indirect=["stop"]
)
def test_it_stops_without_a_word_and_leaves_one_database_file(capfd, folder, stop, phones):
    answered = Semaphore(0)

    def keep_playing(phone):
        with suppress(OSError, HTTPException):
            while phone.start("runes"):
                answered.release()

    with ThreadPoolExecutor(6) as pool, Server(folder) as server:
        for _phone in range(phones):
            pool.submit(keep_playing, visit(server).sign_in(server.key))
        assert all(answered.acquire(timeout=60) for _ in range(phones * 3))
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
    assert capfd.readouterr().err == ""
    assert [path.name for path in folder.glob("companion*")] == ["companion.sqlite3"]
