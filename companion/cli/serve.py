"""`companion serve`."""

import errno
import logging
import os
import re
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from companion.cli.data import data_option, open_store, trouble
from companion.cli.greeting import greeting, link_for_this_computer
from companion.cli.output import warn
from companion.server import create_app
from companion.server.addresses import Hosting
from companion.server.copier import Copier
from companion.server.waitress_settings import WAITRESS
from companion.store.database import DATABASE_FILE
from companion.store.keys import SECRET_FILE
from companion.store.recovery.copies import count_missing
from companion.store.recovery.salvage import is_there


def _host(text: str) -> str:
    """To a socket, an empty host is every address; here it is more likely an unset variable."""
    if not (host := text.strip("[] ")):
        raise click.BadParameter("give an address of this computer, such as 127.0.0.1")
    return host


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise click.BadParameter("a port is a number up to 65535")
    return int(text)


def _url(text: str) -> str:
    pattern = r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/[\w~-][\w.~-]*)*/?"
    try:
        parts = re.fullmatch(pattern, text, re.ASCII) and urlsplit(text)
        valid = parts and parts.port != 0
    except ValueError:  # the port, or what is in the brackets
        valid = False
    if not valid:
        raise click.BadParameter("give the whole address, such as https://example.org/scores")
    return text.rstrip("/")


@click.command("serve")
@click.option("--host", type=_host, default=Hosting().host, metavar="ADDRESS", help="To listen on.")
@click.option("--port", type=_port, default=str(Hosting().port), metavar="PORT")
@click.option("--public-url", type=_url, metavar="URL", help="The app's address behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Do not open the app in a browser.")
@data_option
def run(host: str, port: int, public_url: str | None, no_browser: bool, folder: Path) -> None:
    """Run the app (the default)."""
    from waitress.server import create_server

    vanished = is_there(folder / SECRET_FILE) and not is_there(folder / DATABASE_FILE)
    with listen(host, port) as listener, open_store(folder) as store:
        # As bound, because a host's name may stand for an address that no phone can reach.
        host, port = listener.getsockname()[:2]
        hosting, key = Hosting(host, port, public_url), store.keys.household()
        # Requests that wait for a thread, or are dropped at the stop, are no news to a family.
        logging.getLogger("waitress").setLevel(logging.ERROR)
        app = create_app(store, hosting)
        server = create_server(app, sockets=[listener], **WAITRESS)
        copier = Copier(app, store, lambda code: warn(f"\n{_copy_trouble(code, folder)}\n"))
        _stop_on_signals()
        with suppress(KeyboardInterrupt), closing(copier):
            print(greeting(hosting, key), flush=True)
            if vanished and not count_missing(folder):  # with copies, the copier notices
                warn(f"\n{trouble('no_games', folder)}\n")
            copier.copy(wait_seconds=3)
            print(f"Games are kept in {folder}. Press Ctrl+C to stop.", flush=True)
            if not no_browser and _started_at_a_desktop():
                link = link_for_this_computer(hosting, key)
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            server.run()


def _copy_trouble(code: str, folder: Path) -> str:
    if code in ("damaged", "emptied"):
        return f"{trouble(code, folder)}\nUntil then, no daily copy is made."
    return f"The daily copy cannot be made. {trouble(code, folder)}"


def _stop_on_signals() -> None:
    """A service manager or a closed terminal stops it as Ctrl+C does: with the database closed."""
    names = ("SIGTERM", "SIGHUP", "SIGBREAK")
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    stops = [stop for stop in known if signal.getsignal(stop) != signal.SIG_IGN]  # as under nohup

    def stop_once(_signal: int, _frame: object) -> None:
        for stop in stops:  # a terminal and its shell each send one
            signal.signal(stop, signal.SIG_IGN)
        raise KeyboardInterrupt

    for stop in stops:
        signal.signal(stop, stop_once)


def _started_at_a_desktop() -> bool:
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    return has_screen and sys.stdout.isatty() and not os.environ.get("SSH_CONNECTION")


def listen(host: str, port: int) -> socket.socket:
    """Our own socket: waitress's would share a busy port on Windows without a word."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if Hosting(host).everywhere and port:
            # macOS and Windows let us have a port that another program, such as AnkiConnect, has
            # for this computer alone. localhost would then lead to that program.
            socket.create_server(("127.0.0.1", port)).close()
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        message = {
            errno.EADDRINUSE: f"Port {port} is already in use; choose another with --port.",
            errno.EACCES: f"Port {port} is not allowed; choose another with --port.",
        }.get(
            getattr(error, "errno", 0), f"{host} is not an address of this computer; check --host."
        )
        raise click.ClickException(message) from error
