"""The service worker's part, in Python: it calls the bridge as worker/python.js does."""

import json
import re
import secrets
from io import BytesIO

from werkzeug import Request
from werkzeug.test import EnvironBuilder, TestResponse

from companion.pocket.bridge import Bridge
from companion.store.database import DATABASE_FILE
from tests.phones import words

ROOT = "https://phone.test/"


class Worker:
    def __init__(self, folder):
        self.folder, self.database = folder, folder / DATABASE_FILE
        self.persistent = False
        self.bridge = Bridge(ROOT, "0", str(folder))
        assert self.bridge.open("") is None

    def restart(self, file=None, notes=None):
        """From what it had, or from this file or these notes. Gives what `open` gives."""
        notes = self.bridge.notes() if notes is None else notes
        self.bridge.close()
        file = self.database.read_bytes() if file is None else file
        for path in self.folder.iterdir():
            path.unlink()
        self.database.write_bytes(file)
        return self.bridge.open(notes)

    @property
    def notes(self):
        return json.loads(self.bridge.notes())

    def get(self, path, method="GET", **options):
        request = Request(EnvironBuilder(path, ROOT, method=method, **options).get_environ())
        fetch = {"method": method, "url": request.url, "headers": dict(request.headers)}
        fetch["persistent"] = self.persistent
        head, *parts = self.bridge.answer(json.dumps(fetch), request.get_data())
        status, headers = json.loads(head).values()
        return TestResponse(parts, status, headers, request)

    def post(self, path, **fields):
        token = re.search(r'"token": "(.*?)"', self.get("/no.page").text)[1]
        return self.get(path, "POST", data={"csrf_token": token, **fields})

    def words(self, path):
        response = self.get(path)
        return words(self.get(response.location) if response.location else response)

    def start(self, *names):
        players = {f"players-{seat}": name for seat, name in enumerate(names)}
        return self.post("/games", game="luminos", count=2, **players).location

    def enter(self, game, type, **fields):
        response = self.post(f"{game}/events", id=secrets.token_hex(8), type=type, **fields)
        assert response.status_code == 303, words(response)

    def play(self, *names):
        """A finished game's path."""
        game = self.start(*names)
        self.enter(game, "score", player=0, symbols="moon", value=4)
        self.enter(game, "finish", early="true")
        return game

    def make_backup(self):
        response = self.get("/backups/backup.json")
        return response.headers["X-Backup-Id"], response.data

    def back_up(self):
        backup_id, data = self.make_backup()
        self.post("/backups/saved", backup=backup_id)
        return data

    def restore(self, data):
        return words(self.post("/backups", file=(BytesIO(data), "backup.json")))

    def in_no_backup(self):
        """The games' paths. The Backup page must give their number."""
        games = {f"/games/{game_id}" for game_id in self.notes["not_backed_up"]}
        shown = re.search(r"(\d+) games? (is|are) in no backup", self.words("/backups"))
        assert (int(shown[1]) if shown else 0) == len(games)
        return games
