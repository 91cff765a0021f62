"""The link that hands a finished game to BG Stats, a play logger for phones."""

from collections.abc import Sequence
from datetime import UTC, timedelta
from hashlib import sha256
from urllib.parse import quote

from msgspec import json

from companion.games.game import Game
from companion.games.names import identities

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
SOURCE = "Score Companion"


def bgstats_link(game: Game, names: Sequence[str]) -> str:
    """`names` are the seats as shown. The game's id is secret, so only a hash of it leaves."""
    play_id = sha256(f"BG Stats {game.id}".encode()).hexdigest()[:32]
    rules, duration = game.rules, game.entries[-1].at - game.started_at
    play = {
        "sourceName": SOURCE,
        "sourcePlayId": play_id,
        "playDate": f"{game.started_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": max(0, round(duration / timedelta(minutes=1))),
        "game": {
            "name": rules.full_title,
            "sourceGameId": rules.name,
            **({"bggId": rules.bgg_id} if rules.bgg_id else {}),
            "highestWins": rules.highest_wins,
            "noPoints": False,
        },
        "players": _players(game, names, play_id),
    }
    return ADDRESS + quote(json.encode(play), safe="")


def _players(game: Game, names: Sequence[str], play_id: str) -> list[dict[str, object]]:
    """A seat that counts for nobody gets an id of its own, lest it be matched with a person."""
    seats = zip(names, identities(game.players), game.result.players, strict=True)
    return [
        {
            "name": name,
            "sourcePlayerId": player or f"{play_id}-{seat}",
            "score": standing.score,
            "rank": standing.rank,
            "winner": standing.rank == 1,
        }
        for seat, (name, player, standing) in enumerate(seats)
    ]
