"""What the server prints when it starts: its addresses, and the QR code."""

import io
import os
import sys

import segno

from companion.server.addresses import Hosting
from companion.store.keys import spaced_key

DARK, LIGHT, WHITE_ON_BLACK, PLAIN = "\x1b[40m", "\x1b[107m", "\x1b[97;40m", "\x1b[0m"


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
    if (own := link_for_this_computer(hosting, key)) not in links:
        lines.append(f"On this computer: {own}")
    return "\n".join([*lines, f"Household key: {spaced_key(key)}"])


def link_for_this_computer(hosting: Hosting, key: str) -> str:
    host = "localhost" if hosting.everywhere else hosting.host
    return f"{hosting.public_url or hosting.origin(host)}/?key={key}"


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
