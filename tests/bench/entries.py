"""An entry, stored and answered: late in a usual game, and with a log ten times as long."""

from statistics import median

from tests.bench.baseline import baseline
from tests.bench.wire import SCRIPT, SEATS, USUAL_LENGTH, Wire, ms, nth_event
from tests.servers import Server

TIMED = 12
GAMES = 12


def late_entries(phone, bare, kind, headers=SCRIPT, game=None, before=USUAL_LENGTH - TIMED):
    """Pairs of times, each entry's and the baseline's just after it."""
    game = game or phone.start(kind, before)
    events = [nth_event(kind, n) for n in range(before, before + TIMED)]
    return [
        (phone.request(f"{game}/events", event, headers), bare.request("/row", event, headers))
        for event in events
    ]


def medians(runs):
    pairs = [pair for run in runs for pair in run]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def long_game(phone, kind):
    """A game with 600 lines in its log, and how many of them stand."""
    if kind == "runes":
        return phone.start(kind, 600), 600
    standing = USUAL_LENGTH - TIMED
    game = phone.start(kind, standing)
    for n in range((600 - standing) // 2):
        phone.request(f"{game}/events", {**nth_event(kind, standing), "id": f"undone-{n:03}"})
        phone.request(f"{game}/events", {"type": "undo", "target": f"undone-{n:03}"})
    return game, standing


def measure(folder):
    with Server(folder / "data") as server, baseline(folder) as other:
        for kind in SEATS:
            phone, bare, title = Wire(server), Wire(other), kind.title()
            for how, headers in ("as a plain form", {}), ("with the new screen", SCRIPT):
                usual, base = medians(
                    late_entries(phone, bare, kind, headers) for _ in range(GAMES)
                )
                measured, met = f"{ms(usual)}, {usual / base:.1f}×", usual <= min(3 * base, 0.01)
                yield f"{title} entry, {how}", measured, ms(base), "3× the baseline; 10 ms", met

            games = [long_game(phone, kind) for _ in range(2)]
            long, base = medians(late_entries(phone, bare, kind, SCRIPT, *game) for game in games)
            measured = f"{ms(long)}, {long / usual:.1f}× the usual"
            yield (
                f"{title} entry, log of 600",
                measured,
                ms(base),
                "10× the usual",
                long <= 10 * usual,
            )

            server.kill()
            server.start()
            phone = Wire(server)
            phone.start(kind, 2)  # so that only the replay is cold, not the templates
            cold = median(phone.request(f"{game}/live", headers=SCRIPT) for game, _ in games)
            measured = f"{ms(cold)}, {cold / usual:.1f}× a usual entry"
            yield (
                f"{title} log of 600, replayed from disk",
                measured,
                "",
                "no quadratic replay",
                None,
            )
