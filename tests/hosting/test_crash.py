import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

from tests.hosting.visitor import visit
from tests.servers import Server

CLIENTS = 5
ENTRIES = 12
SENDINGS = 2 * CLIENTS * ENTRIES
KILLS = 3
ANSWERS_PER_LIFE = 25
TIMEOUT_SECONDS = 120


class Client:
    """Plays one seat. Its stones of one coin and its corrections of the tray do not commute."""

    def __init__(self, server, game, seat):
        self.visitor, self.game = visit(server), game
        self.visitor.csrf_token()
        self.entries = {
            f"seat-{seat}-entry-{number}": {"type": "stone", "colour": "grey", "matches": 1}
            if number % 2
            else {"type": "tray", "coins": 25 - number // 2}
            for number in range(ENTRIES)
        }
        self.seat = seat
        self.confirmed = []
        self.failures = 0

    def play(self, allowed, answered, over):
        for entry, fields in self.entries.items():
            for _sending in range(2):
                allowed.acquire()
                assert self.send(entry, fields, over).status == 303
                self.confirmed.append(entry)
                answered.release()

    def send(self, entry, fields, over):
        while not over.is_set():
            with suppress(OSError, HTTPException):
                return self.visitor.enter(self.game, id=entry, player=self.seat, **fields)
            self.failures += 1
            over.wait(0.05)
        raise AssertionError(f"{entry} was never answered")


def test_every_entry_counts_once_and_in_order_though_the_server_is_killed(tmp_path):
    # The clients run a little ahead of each kill, so that it finds entries under way.
    allowed = threading.Semaphore(ANSWERS_PER_LIFE + 3 * CLIENTS)
    answered, over = threading.Semaphore(0), threading.Event()
    with Server(tmp_path) as server, ThreadPoolExecutor(CLIENTS) as pool:
        host = visit(server).sign_in(server.key)
        game = host.start("runes", CLIENTS)
        clients = [Client(server, game, seat) for seat in range(CLIENTS)]

        def stored():
            return [event["id"] for event in host.get(f"{game}/record.json").json["events"]]

        playing = [pool.submit(client.play, allowed, answered, over) for client in clients]
        try:
            for _kill in range(KILLS):
                assert all(
                    answered.acquire(timeout=TIMEOUT_SECONDS) for _ in range(ANSWERS_PER_LIFE)
                )
                server.kill()
                confirmed = {entry for client in clients for entry in client.confirmed}
                allowed.release(ANSWERS_PER_LIFE)
                server.start()
                assert confirmed <= set(stored())
            allowed.release(SENDINGS)
            for future in playing:
                future.result(TIMEOUT_SECONDS)
        finally:
            over.set()
            allowed.release(SENDINGS)
        entries = stored()
        seats = host.get(f"{game}/live").json["data"]["table"]["seats"]

    assert sum(client.failures for client in clients) >= KILLS
    assert len(entries) == CLIENTS * ENTRIES
    for client in clients:
        assert [entry for entry in entries if entry in client.entries] == list(client.entries)
    assert [seat["coins"] for seat in seats] == [25 - ENTRIES // 2] * CLIENTS
    with closing(sqlite3.connect(tmp_path / "companion.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
