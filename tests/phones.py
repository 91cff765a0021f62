"""A test client that behaves like a phone on the Wi-Fi, with JavaScript off."""

import html
import re
import secrets

from flask.testing import FlaskClient

SCRIPT = {"X-Companion": "script"}


class Phone(FlaskClient):
    _session = _token = None

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.environ_base["REMOTE_ADDR"] = "192.0.2.7"  # only a label; nothing connects

    def token(self):
        """From a page that anyone gets, with the key or without."""
        session = self.get_cookie("companion_session")
        if session is None or session.value != self._session:
            page = self.get("/new/luminos").text
            self._token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
            self._session = getattr(self.get_cookie("companion_session"), "value", None)
        return self._token

    def send(self, path, fields=(), headers=None, **more):
        """Posts a form with its CSRF token."""
        data = {"csrf_token": self.token(), **dict(fields), **more}
        return self.post(path, data=data, headers=headers)

    def start(self, game="luminos", *names, count=None, **options):
        """Starts a game, and gives its path."""
        players = {f"players-{seat}": name for seat, name in enumerate(names)}
        response = self.send(
            "/games", players, game=game, count=count or len(names) or 2, **options
        )
        assert response.status_code == 303, words(response)
        return response.location

    def enter(self, game, type, **fields):
        return self.send(f"{game}/events", {"id": secrets.token_hex(8), "type": type, **fields})

    def record(self, game):
        return self.get(f"{game}/record.json").json

    def events(self, game):
        """The standing events, without their ids and times."""
        events = self.record(game)["events"]
        return [{k: v for k, v in event.items() if k not in ("id", "at")} for event in events]


def words(response):
    """A page's text, without the panels that are not open."""
    shown = re.sub(r"<(template|script|svg)\b.*?</\1>", "", response.text, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", shown)).split())
