"""400 phones polling 80 games as the page does, while each table enters every five seconds."""

import asyncio
import gzip
import json
import random
import re
from statistics import quantiles
from time import perf_counter

import psutil

from tests.bench.baseline import baseline
from tests.bench.wire import SCRIPT, Wire, ms, nth_event
from tests.servers import Server

TABLES, PHONES, SECONDS = 80, 5, 25
POLL, TURN, PLAYED = 1.0, 5.0, 40


class CrowdPhone:
    def __init__(self, wire, game):
        self.wire, self.game, self.version = wire, game, 0

    async def ask(self, path, body=b""):
        headers = {**SCRIPT, "Host": "127.0.0.1", "Cookie": self.wire.cookie}
        headers |= {
            "Content-Length": len(body),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        lines = [f"{'POST' if body else 'GET'} {self.game}{path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        head = await asyncio.wait_for(self.reader.readuntil(b"\r\n\r\n"), 5)
        reply = await self.reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise OSError(head)
        news = json.loads(gzip.decompress(reply) if b": gzip" in head else reply)
        self.version = news.get("version", self.version)

    async def play(self, port, kind, chance, times):
        """With a `kind`, this phone makes its table's entries."""
        await asyncio.sleep(chance.uniform(0, 2))
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        end, n = perf_counter() + SECONDS, PLAYED
        turn = perf_counter() + chance.uniform(2, 2 + TURN)
        while perf_counter() < end:
            if kind and perf_counter() > turn:
                began = perf_counter()
                await self.ask("/events", self.wire.form(nth_event(kind, n)))
                times.append(perf_counter() - began)
                n, turn = n + 1, turn + TURN
            await self.ask(f"/live?version={self.version}")
            await asyncio.sleep(POLL)
        self.writer.close()


async def crowd(server, wire, games):
    chance, times = random.Random(1), []
    plays = [
        CrowdPhone(wire, game).play(server.port, kind if phone == 0 else None, chance, times)
        for kind, game in games
        for phone in range(PHONES)
    ]
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    errors = sum(map(bool, await asyncio.gather(*plays, return_exceptions=True)))
    slow = quantiles(times, n=20)[-1]
    text = f"{ms(slow)} of {len(times)}, {errors} errors, {process.cpu_percent():.0f}% of a core"
    return text, slow < 0.1 and not errors


def measure(folder):
    with Server(folder / "data") as server:
        wire = Wire(server)
        games = [(kind, wire.start(kind, PLAYED)) for kind in ["luminos", "runes"] * (TABLES // 2)]
        measured, met = asyncio.run(crowd(server, wire, games))
    with baseline(folder) as other:
        base, _met = asyncio.run(crowd(other, wire, games))
    what = f"{TABLES * PHONES} phones in {TABLES} games: 95th percentile of entries"
    yield what, measured, base, "100 ms, no error", met
