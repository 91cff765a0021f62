"""Games for the tests of backups and statistics: small made-to-order ones, and random ones."""

from datetime import UTC, datetime, timedelta
from random import Random

from msgspec import convert

from companion.engine import GAMES
from companion.engine.entering import enter
from companion.engine.game import Game
from companion.engine.log import Corrected, Entered, Line, Step, Undone
from companion.engine.refusal import Refusal
from companion.exchange.records import from_record

NAMES = ["Anna", "anna ", "Jürgen", "Ju\u0308rgen", "Ben", "", "=1+1", "李", "Zoë 🎲", 'O"Neil, jr']
EVENING = datetime(2025, 3, 1, 18, 30, tzinfo=UTC)


def luminos_game(suns: dict[str, int], day: int = 0) -> Game:
    """Each player's total is their sun plus 11, and each loses 2 to a struck row."""
    sheets = [
        {"type": "sheet", "player": seat, "sun": [sun, 2], "moon": [1], "star": [1]}
        for seat, sun in enumerate(suns.values())
    ]
    return _finished("luminos", suns, [*sheets, {"type": "finish", "early": True}], day)


def runes_game(trays: dict[str, int], day: int = 0) -> Game:
    """The last player's tray must be the empty one."""
    events = [
        {"type": "tray", "player": seat, "coins": coins}
        for seat, coins in enumerate(trays.values())
    ]
    return _finished("runes", trays, events, day)


def _finished(kind: str, players: dict[str, int], events: list[dict], day: int) -> Game:
    started_at = EVENING + timedelta(days=day)
    events[-1]["at"] = (started_at + timedelta(minutes=40)).isoformat()
    head = {"format": 1, "id": f"{kind}-game-of-day-{day}", "started_at": started_at.isoformat()}
    return from_record({**head, "game": kind, "players": [*players], "events": events})


def luminos_fields(random: Random, game: Game) -> dict:
    if game.state.status == "last_round" and random.random() < 0.4:
        return {"type": "finish"}
    counts = {symbol: random.randint(0, 6) for symbol in ("sun", "moon", "star")}
    symbol, same_tile = random.choice(list(counts)), random.random() < 0.15
    score = {"type": "score", "symbols": [symbol], "value": random.randint(1, 7)}
    square = {"type": "square", **counts}
    marker = {"type": "marker", "symbol": symbol}
    return random.choices([score, square, marker], [12, 4, 1])[0] | {"same_tile": same_tile}


def runes_fields(random: Random, game: Game) -> dict:
    kinds = ["stone", "overbuild", "formation", "break", "extra_coins", "replace_coins", "finish"]
    return {
        "type": random.choices(kinds, [140, 20, 8, 4, 8, 8, 1])[0],
        "colour": random.choice(["grey", "black", "gold"]),
        "owner": random.randrange(len(game.players)),
        **{key: random.randint(1, 3) for key in ("matches", "coins", "roll")},
        "shape": "line",
        "early": True,
    }


FIELDS = {"luminos": luminos_fields, "runes": runes_fields}


def random_game(seed: int, steps: int = 400) -> Game:
    """Played with undos and corrections, until it ends or the `steps` run out."""
    random = Random(seed)
    rules = GAMES[random.choice(sorted(GAMES))]
    players = random.choices(NAMES, k=random.choice(rules.seats))
    started_at = EVENING + timedelta(hours=random.randrange(10_000))
    game = Game.set_up(f"sample-game-{seed:08}", started_at, rules, players, rules.options())
    for step in range(steps):
        if game.finished:
            break
        at = started_at + timedelta(seconds=30 * step + random.random())
        try:
            game = enter(game, Step(_random_line(random, game, f"line-{step:04}", at))).game
        except Refusal:
            continue
    return game


def _random_line(random: Random, game: Game, line_id: str, at: datetime) -> Line:
    dice = random.random()
    if game.lines and dice < 0.05:
        return Undone(id=line_id, at=at, target=random.choice(game.lines).id)
    fields = FIELDS[game.rules.name](random, game) | {"player": random.randrange(len(game.players))}
    event = convert(fields, game.rules.event_type(fields["type"]))
    if game.entries and dice > 0.95:
        return Corrected(id=line_id, at=at, event=event, entry_id=random.choice(game.entries).id)
    return Entered(id=line_id, at=at, event=event)


THREE_GAMES = [
    luminos_game({"Anna": 5, "Ben": 3}),
    luminos_game({"anna ": 2, "<i>Benny": 6}, day=1),
    runes_game({"Anna": 4, "": 0}, day=2),
]
