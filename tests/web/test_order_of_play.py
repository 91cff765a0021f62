"""Entries count in the order in which they were played, whenever they arrive."""

import random
import re
from datetime import datetime

import pytest
from msgspec import to_builtins

from companion.engine.holding import MOST_HELD
from companion.engine.rules import Finish
from companion.luminos.rules.events import Marker, Score
from companion.runes.rules import events as runes
from companion.web.play import entries
from tests.engine.table import Table
from tests.phones import SCRIPT, words
from tests.web.late_entries import DOUBT, OVERBUILD, counted, fields_of, grey, send, trays


@pytest.mark.parametrize(
    ("start", "played", "right"),
    [
        (
            (6, 36),
            [
                *(("A", grey(0, 1)), ("B", grey(1, 1)), ("A", grey(0, 1)), ("B", OVERBUILD)),
                ("A", runes.Stone(0, "gold", 2)),
            ],
            [4, 30],
        ),
        (
            (40, 36),
            [("B", runes.TrayShows(1, 35)), ("A", runes.Stone(1, "gold", 3)), ("A", grey(1, 4))],
            [40, 25],
        ),
        (
            (39, 40),
            [("A", runes.Stone(0, "gold", 2)), ("B", runes.TrayShows(0, 35)), ("B", OVERBUILD)],
            [39, 35],
        ),
    ],
)
@pytest.mark.parametrize("returning", ["AB", "BA"])
def test_the_trays_are_as_played(client, store, clock, start, played, right, returning):
    game = client.start("runes", "Anna", "Ben")
    for seat, coins in enumerate(start):
        send(client, game, runes.TrayShows(seat, coins))
    clock[0] = 100
    for phone in returning:
        for tapped, (by, event) in enumerate(played, start=1):
            if by == phone:
                assert send(client, game, event, waited=100 - tapped).status_code == 303
    assert trays(store, game) == right
    assert "wins" not in words(client.get(game))


def test_an_entry_is_dated_at_its_tap_but_not_before_the_game(client, clock):
    game = client.start("runes")
    for matches, waited in (1, 0), (2, 7.25), (3, 1e300):
        send(client, game, grey(0, matches), waited=waited)
    record = client.record(game)
    assert [event["matches"] for event in record["events"]] == [3, 2, 1]
    times = [datetime.fromisoformat(event["at"]) for event in record["events"]]
    assert (record["events"][0]["at"], (times[2] - times[1]).total_seconds()) == (
        record["started_at"],
        7.25,
    )


@pytest.mark.parametrize("waited", ["soon", "nan", "inf"])
def test_a_wait_that_is_no_number_is_refused_unless_it_is_a_repeat(client, waited):
    game = client.start("runes")
    refused = send(client, game, grey(0, 1), waited=waited)
    assert (refused.status_code, f"“{waited}” is not possible" in words(refused)) == (422, True)
    send(client, game, grey(0, 1), id="sent-twice")
    assert send(client, game, grey(0, 1), id="sent-twice", waited=waited).status_code == 303


def test_a_slow_request_does_not_overtake_its_phones_next_entry(client, clock):
    game = client.start("runes")
    clock[0] = 10
    send(client, game, grey(0, 1), id="slow-one", waited=1)
    send(client, game, grey(0, 2), waited=3, after="slow-one")
    assert [event["matches"] for event in client.events(game)] == [1, 2]


def test_a_request_that_was_stuck_counts_from_when_it_was_sent(client, clock):
    game = client.start("runes")
    sent = entries.now().timestamp()
    clock[0] = 60
    send(client, game, grey(0, 2), waited=30)
    send(client, game, grey(0, 1), waited=0.01, sent=sent)
    assert [event["matches"] for event in client.events(game)] == [1, 2]


def test_a_clock_that_was_put_back_leaves_new_entries_at_the_end(client, clock):
    game = client.start("runes")
    clock[0] = 3600
    send(client, game, grey(0, 1))
    clock[0] = 0
    send(client, game, grey(0, 2), waited=0.1)
    assert [event["matches"] for event in client.events(game)] == [1, 2]


def test_what_does_not_fit_changes_nothing_and_can_be_sent_again(client, store, clock):
    game = client.start("runes")
    before = client.get(f"{game}/live").json["version"]
    assert send(client, game, OVERBUILD, id="too-soon", waited=5).status_code == 422
    assert client.get(f"{game}/live?version={before}").json == {}
    send(client, game, grey(0, 4), waited=9)
    assert send(client, game, OVERBUILD, id="too-soon", waited=5).status_code == 303
    assert trays(store, game) == [40, 35]


def test_no_phone_shows_a_winner_without_the_doubt(client, guest, clock):
    game = client.start("runes", "Anna", "Ben")
    send(client, game, runes.TrayShows(0, 0))
    assert DOUBT not in client.get(game).text
    late = {"id": "in-doubt", "waited": 5, "hold": "always"}
    send(guest, game, OVERBUILD, **late)
    version = client.get(f"{game}/live").json["version"]
    send(guest, game, OVERBUILD, **late)
    assert client.get(f"{game}/live?version={version}").json == {}
    page = client.get(game)
    assert DOUBT in page.text
    assert "An entry is in doubt" in words(client.get("/history"))
    assert "In doubt: “Ben: Grey, 5 matches, overbuilds Anna”" in words(page)
    client.enter(game, "undo", target="in-doubt")
    assert DOUBT not in client.get(game).text
    assert send(guest, game, OVERBUILD, **late).status_code == 303
    assert len(client.events(game)) == 1


def test_a_slip_is_not_held(client):
    game = client.start()
    fields = {"id": "too-high", "type": "score", "player": 0, "symbols": "sun", "value": 17}
    assert client.send(f"{game}/events", fields, SCRIPT, hold="if-early").json["held"] is False


@pytest.mark.parametrize("other", ["undo", "correction", "confirm", "dismissal"])
def test_other_late_lines_do_not_hide_where_an_entry_was_played(client, store, clock, other):
    game = client.start("runes")
    send(client, game, grey(0, 1), id="an-old-one")
    send(client, game, OVERBUILD, id="a-held-one", hold="always")
    clock[0] = 100
    send(client, game, grey(1, 4), waited=10)
    if other == "correction":
        send(client, game, grey(0, 2), replaces="an-old-one", waited=50)
    else:
        target = "a-held-one" if other == "dismissal" else "an-old-one"
        client.enter(game, "confirm" if other == "confirm" else "undo", target=target, waited=50)
    send(client, game, runes.TrayShows(1, 35), waited=40)
    assert trays(store, game)[1] == 31


def test_a_count_after_the_end_keeps_the_last_entry(client, store, clock):
    game = client.start("runes", count=3)
    for event in runes.TrayShows(0, 3), grey(1, 3), runes.Formation(1, "line"):
        send(client, game, event)
    clock[0] = 100
    send(client, game, runes.Overbuild(0, "grey", 4, owner=1, coins=3, breaks=1), id="the-winner")
    for _ in range(2):
        client.enter(game, "trays", replaces="the-winner", id="the-count", **counted(0, 33, 35))
    send(client, game, grey(2, 4), waited=50)
    assert trays(store, game) == [0, 33, 35]
    assert [event["type"] for event in client.events(game)][-2:] == ["tray", "overbuild"]
    refused = client.enter(game, "trays", replaces="the-winner", **counted(12, 33, 35))
    assert "Undo that first" in words(refused)


def test_past_the_limit_no_more_is_held(client, store, clock):
    game = client.start("runes")
    for _ in range(MOST_HELD + 1):
        refused = send(client, game, runes.Break(1), hold="always")
    assert f"{MOST_HELD} entries are in doubt already" in words(refused)
    assert len(store.games.load(game.split("/")[-1]).game.held) == MOST_HELD


def test_undoing_a_correction_that_let_a_held_entry_in_puts_both_back(client, store, clock):
    game = client.start("runes")
    send(client, game, grey(0, 1), id="too-few-coins")
    clock[0] = 10
    send(client, game, OVERBUILD, hold="always")
    clock[0] = 20
    send(client, game, grey(0, 4), replaces="too-few-coins", id="corrected")
    for _ in range(2):
        assert trays(store, game) == [40, 35]
        undo = re.search(
            r'value="([\w-]+)">\s*<button class="tool" id="undo"', client.get(game).text
        )
        assert client.enter(game, "undo", target=undo[1]).status_code == 303
        page = client.get(game).text
        assert (trays(store, game), "In doubt" in page) == ([39, 40], True)
        redo = re.search(r'value="([\w-]+)">\s*<button class="tool" id="redo"', page)
        client.enter(game, "undo", target=redo[1])
    assert (len(client.events(game)), 'id="redo"' in client.get(game).text) == (2, False)


def random_event(kind, chance):
    seat, other, pips = chance.randrange(2), chance.randrange(2), lambda: chance.randint(1, 6)
    if kind == "luminos":
        symbols = tuple(chance.sample(["sun", "moon", "star"], chance.choice([1, 1, 2])))
        square = Score(seat, symbols, pips(), same_tile=chance.random() < 0.5)
        return chance.choice([square] * 8 + [Marker(seat, symbols[0]), Finish()])
    return chance.choice(
        [
            *(runes.Stone(seat, "gold", pips()), runes.Stone(seat, "black", pips())),
            runes.Overbuild(seat, "grey", pips(), other, pips(), breaks=chance.randrange(2)),
            *(runes.Formation(seat, "line"), runes.Break(seat), runes.Opening(seat, "gold")),
            runes.ReplaceCoins(seat, other, 6, pips()),
            runes.TrayShows(seat, chance.randint(1, 12)),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", ["luminos", "runes"])
def test_any_split_with_any_outages_gives_the_game_as_played(app, client, clock, kind, seed):
    chance, table = random.Random(seed), Table(kind)
    for _ in range(45):
        table.attempt(random_event(kind, chance))
    game, token = client.start(kind), client.token()
    outboxes, online = [[], [], []], [True] * 3

    def flush(outbox):
        while outbox:
            tapped, event = outbox.pop(0)
            timing = {"id": f"entry-{tapped:03}", "waited": clock[0] - tapped, "hold": "always"}
            client.post(f"{game}/events", data={**fields_of(event), **timing, "csrf_token": token})

    for tapped, event in enumerate(table.events, start=1):
        clock[0] = tapped
        chance.choice(outboxes).append((tapped, event))
        online = [up != (chance.random() < (0.3 if up else 0.1)) for up in online]
        for phone in chance.sample(range(3), 3):
            flush(outboxes[phone] if online[phone] else [])
    for outbox in chance.sample(outboxes, 3):
        flush(outbox)
    assert client.events(game) == app.json.loads(app.json.dumps(to_builtins(table.events)))
    assert "In doubt" not in client.get(game).text
