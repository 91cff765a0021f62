"""Many stored games: importing them, history, statistics, and an entry among them."""

import json
import random
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from time import perf_counter

from tests.bench.baseline import baseline
from tests.bench.entries import GAMES, late_entries, medians
from tests.bench.wire import NAMES, SEATS, USUAL_LENGTH, Wire, ms, nth_event
from tests.servers import Server

PLAYERS = [*NAMES, "Fay", "Gus", "Hana", "Ivo", "Jürgen", "Kim", "Lou"]
PAGES = [
    *(
        "/history",
        "/history?player=anna",
        "/stats",
        "/stats?game=&sort=rate",
        "/stats?from=2020-01-01&to=2020-12-31",
    ),
    *("/stats/player?player=anna", "/stats/player?player=anna&from=2020-01-01&to=2020-12-31"),
]


def record(number, chance):
    kind = chance.choice([*SEATS])
    began = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=4 * number)
    events = [nth_event(kind, n) for n in range(USUAL_LENGTH - 1)] + [
        {"type": "finish", "early": True}
    ]
    for n, event in enumerate(events):
        event |= {"value": chance.randint(1, 6)} if "value" in event else {}
        event |= {
            "id": chance.randbytes(8).hex(),
            "at": (began + timedelta(seconds=30 * n)).isoformat(),
        }
    players = ["Anna", *chance.sample(PLAYERS[1:], SEATS[kind] - 1)]  # her page has every game
    head = {"format": 1, "id": chance.randbytes(12).hex(), "started_at": began.isoformat()}
    return {**head, "game": kind, "players": players, "events": events}


def imported(folder, games):
    """Fills a data folder, and gives the seconds that `companion import` took."""
    chance, backup = random.Random(games), folder.with_suffix(".json")
    backup.write_text(json.dumps({"format": 1, "games": [record(n, chance) for n in range(games)]}))
    began = perf_counter()
    command = [sys.executable, "-m", "companion", "import", "--data", folder, backup]
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - began


def measure(folder):
    took = {games: imported(folder / f"games-{games}", games) for games in (10, 1_000, 10_000)}
    measured, met = f"{took[10_000]:.1f} s", took[10_000] < 30
    yield "import of 10,000 games of 60 entries", measured, "", "30 s", met

    few, some, many = (Server(folder / f"games-{games}") for games in took)
    with few, some, many, baseline(folder) as other:
        bare = Wire(other)
        for games, server in (1_000, some), (10_000, many):
            for path in PAGES:
                page, base = Wire(server).usual(path), ms(bare.usual("/row", {}))
                yield f"`{path}`, {games:,} games", ms(page), base, "100 ms", page < 0.1

        # In turns, so that a slow spell of the machine slows both.
        phones = Wire(many), Wire(few)
        runs = [late_entries(phone, bare, "luminos") for _ in range(GAMES) for phone in phones]
        (crowded, _), (roomy, _) = medians(runs[::2]), medians(runs[1::2])
        goal, met = "no slower, within 10%", crowded < 1.1 * roomy
        yield "an entry among 10,000 games", ms(crowded), f"{ms(roomy)} among 10", goal, met
