"""`companion serve`."""

import errno
import io
import logging
import os
import re
import select
import signal
import socket
import sys
from argparse import ArgumentTypeError, Namespace
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import segno

from companion.cli.data import add_data_option, data_folder, open_store
from companion.cli.failure import Failure
from companion.store.keys import spaced_key
from companion.web.hosting import Hosting, is_loopback

DARK, LIGHT, WHITE_ON_BLACK, PLAIN = "\x1b[40m", "\x1b[107m", "\x1b[97;40m", "\x1b[0m"
CAN_POLL = hasattr(select, "poll")
WAITRESS: dict[str, Any] = {
    "threads": 8,
    # Each phone keeps a connection open. Without poll(), as on Windows, the most is 512.
    "connection_limit": 900 if CAN_POLL else 500,
    "asyncore_use_poll": CAN_POLL,
    # The guard must see these headers to tell a proxy from this computer.
    "clear_untrusted_proxy_headers": False,
    "max_request_body_size": 320 * 2**20,
    "ident": "companion",
}


def register(commands: Any) -> None:
    usual = Hosting()
    parser = commands.add_parser("serve", help="run the app (the default)")
    parser.add_argument(
        "--host", type=_host, default=usual.host, help="address to listen on (default: all)"
    )
    parser.add_argument(
        "--port", type=_port, default=usual.port, help=f"port to listen on (default: {usual.port})"
    )
    parser.add_argument(
        "--public-url", type=_url, metavar="URL", help="the address that a proxy gives the app"
    )
    add_data_option(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    from waitress.server import create_server

    from companion.web import create_app

    with listen(args.host, args.port) as listener, open_store(args) as store:
        # As bound, because a host's name may stand for an address that no phone can reach.
        host, port = listener.getsockname()[:2]
        hosting = Hosting(host, port, args.public_url)
        # Requests that wait for a thread, or are dropped at the stop, are no news to a family.
        logging.getLogger("waitress").setLevel(logging.ERROR)
        server = create_server(create_app(store, hosting), sockets=[listener], **WAITRESS)
        # A service manager stops it as Ctrl+C does, so that the database is closed as one file.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            print(greeting(hosting, store.keys.household()))
            print(f"Games are kept in {data_folder(args)}. Press Ctrl+C to stop.", flush=True)
            server.run()
    return 0


def listen(host: str, port: int) -> socket.socket:
    """Our own socket: waitress's would share a busy port on Windows without a word."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Failure(f"Port {port} is already in use; choose another with --port.") from error
        if code == errno.EACCES:
            raise Failure(f"Port {port} is not allowed; choose another with --port.") from error
        raise Failure(f"{host} is not an address of this computer; check --host.") from error


def greeting(hosting: Hosting, key: str) -> str:
    links = [f"{origin}{hosting.prefix}/?key={key}" for origin in hosting.origins()]
    lines = ["Score Companion is running.", ""]
    if links:
        lines += [qr_code(links[0]), f"Scan this with a phone, or open {links[0]}"]
        lines += [f"If that does not connect, try {link}" for link in links[1:]]
    elif hosting.everywhere:
        lines.append("No phone can connect yet: this computer is not on a network.")
    else:
        lines.append("No phone can connect: the app is not listening on a network.")
    if not hosting.public_url and hosting.everywhere:
        lines.append(f"On this computer: {hosting.origin('localhost')}/")
    elif not hosting.public_url and is_loopback(hosting.host):
        lines.append(f"On this computer: {hosting.origin(hosting.host)}/?key={key}")
    return "\n".join([*lines, f"Household key: {spaced_key(key)}"])


def qr_code(link: str) -> str:
    """In half blocks where the terminal's encoding has them, and else in coloured spaces."""
    code = segno.make_qr(link)
    if sys.platform == "win32":
        os.system("")  # the way to switch on colour codes in the Windows console
    try:
        "▀▄█".encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        # Not segno's own spaces, which come out inverted in a light theme.
        rows = code.matrix_iter(border=2)
        spaces = ("".join(f"{DARK if dark else LIGHT}  " for dark in row) for row in rows)
        return "".join(f"{row}{PLAIN}\n" for row in spaces)
    drawing = io.StringIO()
    code.terminal(drawing, border=2, compact=True)
    if not sys.stdout.isatty():
        return drawing.getvalue()
    # The blocks are the light modules, so they need white on black whatever the theme.
    return "".join(f"{WHITE_ON_BLACK}{row}{PLAIN}\n" for row in drawing.getvalue().splitlines())


def _host(text: str) -> str:
    """To a socket, an empty host is every address; here it is more likely an unset variable."""
    if not (host := text.strip("[] ")):
        raise ArgumentTypeError("give an address of this computer, such as 127.0.0.1")
    return host


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _url(text: str) -> str:
    pattern = r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/[\w~-][\w.~-]*)*/?"
    try:
        parts = re.fullmatch(pattern, text, re.ASCII) and urlsplit(text)
        valid = parts and parts.port != 0
    except ValueError:  # the port, or what is in the brackets
        valid = False
    if not valid:
        raise ArgumentTypeError("give the whole address, such as https://example.org/scores")
    return text.rstrip("/")
