"""A phone without JavaScript that talks to a real server."""

import json
import re
import secrets
from email.message import Message
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib import request
from urllib.parse import urlencode, urljoin


class Answer(NamedTuple):
    status: int
    headers: Message
    data: bytes

    @property
    def text(self):
        return self.data.decode()

    @property
    def json(self):
        return json.loads(self.data)


class Visitor:
    """Keeps cookies, and follows no redirect. Paths are relative to `home`, as links are."""

    def __init__(self, home, trust=None):
        self.home = home
        self.cookies = CookieJar()
        self.token = None
        self.opener = request.OpenerDirector()
        self.opener.add_handler(request.HTTPCookieProcessor(self.cookies))
        self.opener.add_handler(
            request.HTTPSHandler(context=trust) if trust else request.HTTPHandler()
        )

    def open(self, path, data=None, headers=()):
        asked = request.Request(urljoin(self.home, path), data, dict(headers))
        return self.opener.open(asked, timeout=60)

    def get(self, path, headers=()):
        return self._read(self.open(path, headers=headers))

    def send(self, path, **fields):
        form = urlencode({"csrf_token": self.csrf_token(), **fields})
        return self._read(self.open(path, form.encode()))

    def csrf_token(self):
        if not self.token:
            page = self.get("new/luminos").text
            self.token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        return self.token

    def sign_in(self, key):
        assert self.get(f"?key={key}").status == 303
        return self

    def start(self, game, count=2):
        answer = self.send("games", game=game, count=count)
        assert answer.status == 303
        return answer.headers["Location"]

    def enter(self, game, type, id=None, **fields):
        return self.send(f"{game}/events", id=id or secrets.token_hex(8), type=type, **fields)

    def links(self, path):
        """Every style, script and picture that a page loads."""
        pattern = r'<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"'
        return re.findall(pattern, self.get(path).text)

    @staticmethod
    def _read(response):
        with response:
            return Answer(response.status, response.headers, response.read())


def visit(server):
    return Visitor(f"http://127.0.0.1:{server.port}/")
