"""PDFs, the rules search, the start, and memory."""

from statistics import median
from time import perf_counter
from urllib.parse import urlencode

import psutil

from companion.pdf import PRINTABLES
from tests.bench.baseline import baseline
from tests.bench.wire import USUAL_LENGTH, Wire, ms
from tests.servers import Server

QUESTIONS = [
    "what hapens if two symbols are equally rare?",
    "darf ich einen goldenen Stein ueberbauen wenn da mehr Muenzen drauf liegen",
    "Gleichstand",
]


def start(server):
    """Seconds until the first page has been served, as the median of five starts."""
    times = []
    for _ in range(5):
        began = perf_counter()
        with server:
            Wire(server)
            times.append(perf_counter() - began)
    return median(times)


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def measure(folder):
    server, other = Server(folder / "data"), baseline(folder)
    began = start(server)
    yield "start, until a page is served", ms(began), ms(start(other)), "1 s", began < 1
    with server, other:
        phone, base = Wire(server), ms(Wire(other).usual("/row", {}))
        game = phone.start("luminos", USUAL_LENGTH)
        phone.request(f"{game}/events", {"type": "finish", "early": "true"})
        paths = [f"/print/{name}.pdf" for name in PRINTABLES] + [f"{game}/result.pdf"]
        pdf = max(phone.usual(path, times=9) for path in paths)
        yield "the slowest PDF", ms(pdf), base, "150 ms", pdf < 0.15
        yield (
            "the first search, which builds the index",
            ms(phone.request("/rules?q=tie")),
            "",
            "",
            None,
        )
        search = max(phone.usual(f"/rules?{urlencode({'q': text})}") for text in QUESTIONS)
        yield "the slowest of three searches, as a page", ms(search), base, "10 ms", search < 0.01
        memory, bare = megabytes(server), f"{megabytes(other):.0f} MB"
        yield "memory at rest, after all that", f"{memory:.0f} MB", bare, "100 MB", memory < 100
