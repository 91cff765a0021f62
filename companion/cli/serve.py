"""`companion serve`."""

import errno
import io
import logging
import os
import re
import select
import socket
import sys
from argparse import ArgumentTypeError, Namespace
from typing import Any

import segno

from companion.cli.data import add_data_option, data_folder, open_store
from companion.cli.failure import Failure
from companion.store.keys import spaced_key
from companion.web.hosting import EVERY_ADDRESS, Hosting, is_loopback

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
    parser.add_argument("--host", default=usual.host, help="address to listen on (default: all)")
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
        hosting = Hosting(args.host, listener.getsockname()[1], args.public_url)
        # A few requests waiting for a thread is no news to a family.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(create_app(store, hosting), sockets=[listener], **WAITRESS)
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
    else:
        lines.append("No phone can connect: the app is not listening on a network.")
    if not hosting.public_url and hosting.host in (EVERY_ADDRESS, "::"):
        lines.append(f"On this computer: {hosting.origin('localhost')}/")
    elif not hosting.public_url and is_loopback(hosting.host):
        lines.append(f"On this computer: {hosting.origin(hosting.host)}/?key={key}")
    return "\n".join([*lines, f"Household key: {spaced_key(key)}"])


def qr_code(link: str) -> str:
    """In half blocks where the terminal's encoding has them, and else in coloured spaces."""
    try:
        "▀▄█".encode(sys.stdout.encoding or "ascii")
        compact = True
    except UnicodeError:
        compact = False
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, border=2, compact=compact)
    if not sys.stdout.isatty():
        return drawing.getvalue()
    if os.name == "nt":
        os.system("")  # the way to switch on colour codes in the Windows console
    # The blocks are the light modules, so they need white on black whatever the theme.
    return "".join(f"\x1b[97;40m{row}\x1b[0m\n" for row in drawing.getvalue().splitlines())


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _url(text: str) -> str:
    if not re.fullmatch(
        r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/[\w.~-]+)*/?", text, re.ASCII
    ):
        raise ArgumentTypeError("give the whole address, such as https://example.org/scores")
    return text.rstrip("/")
