from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from companion.engine.entering import Receipt
from companion.engine.log import Step
from companion.web.history import dates
from tests.exchange.samples import luminos_game, random_game
from tests.pdf import paper
from tests.phones import words
from tests.store.shelving import add

GAME = luminos_game({"Anna": 5, "Ben": 3})
PATH = f"/games/{GAME.id}"


def test_the_new_date_shows_everywhere(store, client):
    add(store, GAME)
    for _ in range(2):
        assert client.send(f"{PATH}/date", day="2023-07-04").status_code == 303
    assert store.games.load(GAME.id).version == 2
    assert client.record(PATH)["started_at"] == "2023-07-04T18:30:00Z"
    for path in PATH, "/history", "/stats", "/stats/player?player=ben&to=2023-12-31":
        assert "Jul 4, 2023" in words(client.get(path))
    assert "Anna" not in words(client.get("/stats?from=2025-01-01"))
    assert "2023-07-04 18:30:00" in client.get("/backups/results.csv").text
    assert "July 4, 2023" in paper.text(client.get(f"{PATH}/result.pdf?utc_offset=0").data)


@pytest.mark.parametrize("seed", range(4))
def test_every_line_keeps_its_distance_from_the_start(store, client, seed):
    game = random_game(seed, steps=400 if seed % 2 else 20)
    add(store, game)
    client.send(f"/games/{game.id}/date", day="2020-02-29")
    saved = store.games.load(game.id)
    shift = saved.game.started_at - game.started_at
    assert saved.game.started_at.date().isoformat() == "2020-02-29"
    assert [line.at - shift for line in saved.game.lines] == [line.at for line in game.lines]
    assert saved.game.result == game.result
    assert saved.ended_at == (saved.game.lines[-1].at if game.finished else None)


def test_an_entry_in_doubt_moves_too(store, client):
    path = client.start("runes", "Anna", "Ben")
    client.enter(path, "stone", player=0, colour="grey", matches=1)
    game_id = path.removeprefix("/games/")
    game = store.games.load(game_id).game
    held = Step(replace(game.lines[0], id="entry-in-doubt"))
    store.games.change(game_id, lambda game: Receipt(replace(game, held=(held,)), held.line.id))
    client.send(f"{path}/date", day="2020-02-29")
    game = store.games.load(game_id).game
    assert game.held[0].line.at == game.lines[0].at != held.line.at


def test_the_day_and_the_time_of_day_are_the_phones(store, client):
    add(store, GAME)  # 07:30 on 2 March in Auckland's summer
    client.send(f"{PATH}/date", day="2024-07-01", time="07:30:00", utc_offset=720)
    assert client.record(PATH)["started_at"] == "2024-06-30T19:30:00Z"


def test_a_game_moved_to_today_ends_by_now(store, client, monkeypatch):
    add(store, GAME)
    morning = datetime(2025, 6, 1, 9, tzinfo=UTC)
    monkeypatch.setattr(dates, "now", lambda: morning)
    assert client.send(f"{PATH}/date", day="2025-06-02").status_code == 422
    client.send(f"{PATH}/date", day="2025-06-01")
    saved = store.games.load(GAME.id)
    assert (saved.game.started_at, saved.ended_at) == (morning - timedelta(minutes=40), morning)


@pytest.mark.parametrize(
    ("day", "reason"),
    [
        ("", "Please enter a date"),
        ("2025-02-30", "Please enter a date"),
        ("0025-03-01", "too long ago"),
        ("9999-12-31", "in the future"),
    ],
)
def test_a_refusal_keeps_what_was_typed_and_changes_nothing(store, client, day, reason):
    add(store, GAME)
    page = client.send(f"{PATH}/date", day=day, utc_offset=-720)
    assert (page.status_code, store.games.load(GAME.id).version) == (422, 1)
    assert reason in words(page)
    assert f'type="date" value="{day}"' in page.text


def test_only_the_household_changes_a_date(store, client, guest):
    add(store, GAME)
    assert guest.get(f"{PATH}/date").status_code == 403
    assert guest.send(f"{PATH}/date", day="2023-07-04").status_code == 403
    assert client.send("/games/no-such-game-anywhere/date", day="2023-07-04").status_code == 404
    assert store.games.load(GAME.id).version == 1
