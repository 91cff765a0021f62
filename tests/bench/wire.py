"""A phone's requests on one kept-alive connection, timed; and what a table enters."""

import re
import secrets
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

NAMES = ["Anna", "Ben", "Cleo", "Dev", "Eli"]
SYMBOLS = ["sun", "moon", "star"]
SEATS = {"luminos": 4, "runes": 5}
USUAL_LENGTH = 60
SCRIPT = {"X-Companion": "script", "Accept-Encoding": "gzip"}


def nth_event(kind, n):
    """Legal for 72 entries of Luminos, and for ever in Runes, where coins keep coming back."""
    player, turn = n % SEATS[kind], n // SEATS[kind]
    if kind == "luminos":
        return {
            "type": "score",
            "player": player,
            "symbols": [SYMBOLS[turn % 3]],
            "value": n % 5 + 1,
        }
    if turn % 4 == 3:
        return {"type": "tray", "player": player, "coins": 22}
    return {"type": "stone", "player": player, "colour": "grey", "matches": n % 3 + 1}


def ms(seconds):
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


class Wire:
    def __init__(self, server):
        self.connection = HTTPConnection("127.0.0.1", server.port)
        self.cookies = {}
        self.token = ""
        if server.key != "none":  # as the baseline says
            self.request(f"/?key={server.key}")
        self.request("/new/luminos")
        if found := re.search(rb'name="csrf_token" value="(.*?)"', self.body):
            self.token = found[1].decode()

    @property
    def cookie(self):
        return "; ".join(self.cookies.values())

    def form(self, fields):
        usual = {"id": secrets.token_urlsafe(12), "csrf_token": self.token}
        return urlencode({**usual, **fields}, doseq=True).encode()

    def request(self, path, fields=None, headers=()):
        """Gives the seconds from the first byte out to the last byte in."""
        body = None if fields is None else self.form(fields)
        sent = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        began = perf_counter()
        self.connection.request("POST" if body else "GET", path, body, {**sent, **dict(headers)})
        self.response = self.connection.getresponse()
        self.body = self.response.read()
        took = perf_counter() - began
        assert self.response.status < 400, (path, self.response.status)
        for line in self.response.headers.get_all("Set-Cookie", []):
            self.cookies[line.partition("=")[0]] = line.partition(";")[0]
        return took

    def start(self, kind, entries=0):
        names = {f"players-{seat}": NAMES[seat] for seat in range(SEATS[kind])}
        self.request("/games", {"game": kind, "count": SEATS[kind], **names})
        game = self.response.getheader("Location")
        for n in range(entries):
            self.request(f"{game}/events", nth_event(kind, n), SCRIPT)
        return game

    def usual(self, path, fields=None, times=30):
        """The median of several requests, after one that is not counted."""
        took = [self.request(path, fields, {"Accept-Encoding": "gzip"}) for _ in range(times + 1)]
        return median(took[1:])
