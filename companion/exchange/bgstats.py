"""The link that hands a finished game to BG Stats, a play logger for phones.

Its Android app is reported to refuse a play that lacks any field of the documented example, so
each is sent, if only as "", 0 or false.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import pairwise
from urllib.parse import quote

from msgspec import json

from companion.engine.game import Game
from companion.engine.names import identities
from companion.engine.rules import Finish

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
SOURCE = "Score Companion"
LONGEST_PAUSE = timedelta(hours=2)
"""A longer time without an entry is not counted as play."""


def bgstats_link(game: Game, names: Sequence[str]) -> str:
    """`names` are the seats as shown. The game's id is secret, so only a hash of it leaves."""
    play_id = sha256(f"BG Stats {game.id}".encode()).hexdigest()[:32]
    rules, (end, duration) = game.rules, _end_and_duration(game)
    play = {
        "sourceName": SOURCE,
        "sourcePlayId": play_id,
        "playDate": f"{end.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": round(duration / timedelta(minutes=1)),
        "location": "",
        "board": "",
        "comments": "",
        "game": {
            "name": rules.full_title,
            "sourceGameId": rules.name,
            "bggId": rules.bgg_id or 0,
            "highestWins": rules.highest_wins,
            "noPoints": False,
        },
        "players": _players(game, names, play_id),
    }
    return ADDRESS + quote(json.encode(play), safe="")


def _end_and_duration(game: Game) -> tuple[datetime, timedelta]:
    """If Finish was only tapped the next day, the game ended with the entry before it."""
    times = sorted([game.started_at, *(entry.at for entry in game.entries)])
    if isinstance(game.entries[-1].event, Finish) and times[-1] - times[-2] > LONGEST_PAUSE:
        times.pop()
    gaps = (later - earlier for earlier, later in pairwise(times))
    return times[-1], sum((gap for gap in gaps if gap <= LONGEST_PAUSE), timedelta())


def _players(game: Game, names: Sequence[str], play_id: str) -> list[dict[str, object]]:
    """A seat that counts for nobody gets an id of its own, so that no person is matched to it."""
    seats = zip(names, identities(game.players), game.result.players, strict=True)
    starter = game.rules.starter(game.entries[0].event)
    return [
        {
            "name": name,
            "sourcePlayerId": player or f"{play_id}-{seat}",
            "score": standing.score,
            "rank": standing.rank,
            "winner": standing.rank == 1,
            "startPlayer": seat == starter,
            "role": "",
        }
        for seat, (name, player, standing) in enumerate(seats)
    ]
