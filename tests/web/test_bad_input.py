"""Generated bad input at every route: never a 500, and nothing stored unless it was accepted."""

import random

import pytest
from werkzeug.test import EnvironBuilder, run_wsgi_app

from tests.phones import SCRIPT

NONSENSE = [
    *("", " ", "-1", "0", "1", "2", "7", "17", "1.5", "1e9", "inf", "nan", "²", "٣", "9" * 5000),
    *("true", "null", "[]", "{}", "{0}", "%s", "%00", "\0", "\r\nX: y", "a=b&c", "<b>", "'; --"),
    *("🦄", "\u202e", "\ufeff", "x" * 201, "../..", "sun", "gold", "undo", "finish", "luminos"),
    *("menu", "log", "score", "tray", "overbuild", "first-entry", "9223372036854775808"),
]
FIELDS = """
    id type player symbols value markers same_tile sun moon star symbol markers_used early colour
    matches owner coins old_matches breaks ritual shape roll replaces target with waited panel game
    count players-0 players-1 variant overbuild_others coin_colours key lang me seen version q back
    players page paper pages size name names language tally p0-sun p1-markers_used into deleted
    hold sent after removal own missed p0-tray p1-tray date from to to_offset sort day
    utc_offset path also whole p0-breaks time keep total totals p0-score p1-score p1-rows played
""".split()  # noqa: SIM905
TABLES = ["games", "lines", "seats"]
NEEDS_A_RESULT = ("/result.pdf", "/result.svg", "/share", "/rematch")
SOUND = [
    {"type": "score", "player": "0", "symbols": "sun", "value": "3"},
    {"type": "square", "player": "1", "sun": "2", "moon": "3", "star": "0"},
    {"type": "count", "player": "1", "sun": "2", "moon": "3", "star": "0", "whole": "true"},
    {"type": "sheet", "player": "1", "sun": "2"},
    {
        "type": "overbuild",
        "player": "1",
        "owner": "0",
        "coins": "1",
        "colour": "grey",
        "matches": "2",
    },
    {"type": "replace_coins", "player": "1", "owner": "0", "coins": "1", "roll": "2"},
    {"type": "tray", "player": "0", "coins": "5"},
    {"type": "trays", "p0-tray": "5", "p1-tray": "7", "hold": "always"},
    {"type": "markers", "player": "1", "markers": "moon", "hold": "always"},
    {"type": "total", "player": "1", "total": "42"},
    {"type": "finish", "totals": "true", "p1-score": "42", "hold": "always"},
    {"type": "confirm", "target": "first-entry"},
    {"type": "undo", "target": "first-entry"},
    {"game": "runes", "count": "2", "tally": "1"},
    {"game": "luminos", "count": "2", "p0-score": "42", "p1-score": "7"},
    {},
]


def dump(store):
    with store.database.read() as connection:
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES]


@pytest.mark.parametrize("seed", range(4))
def test_no_route_breaks(app, client, store, seed):
    chance, token = random.Random(seed), client.token()
    for rule in app.url_map.iter_rules():
        kind = ["luminos", "runes"][seed % 2]
        game = client.start(kind, "Anna", "Ben")
        first = {"luminos": "marker", "runes": "opening"}[kind]
        client.enter(game, first, id="first-entry", player=0, symbol="sun", colour="grey")
        if rule.rule.endswith(NEEDS_A_RESULT):
            client.enter(game, "finish", early="true")
        game_id = game.split("/")[-1]
        known = {"game_id": game_id, "stored_id": game_id, "kind": kind, "name": "luminos-pad"}
        known |= {"version": "any", "filename": "js/play/play.js"}
        path, statuses = rule.build({name: known[name] for name in rule.arguments})[1], set()
        for attempt in range(150 if rule.endpoint in ("entries.enter", "play.show") else 15):
            fields = {"id": f"attempt-{attempt}", "path": "/print", **chance.choice(SOUND)}
            fields |= {"player": "Anna"} if rule.endpoint.startswith("players.") else {}
            for name in chance.sample(FIELDS, chance.randint(0, 5)) + chance.sample([*fields], 1):
                fields[name] = chance.sample(NONSENSE, chance.choice([1, 1, 1, 2]))
            headers, before = chance.choice([None, SCRIPT]), dump(store)
            posting = "POST" in rule.methods and ("GET" not in rule.methods or attempt % 2)
            if posting:
                data, query = {**fields, "csrf_token": token}, {"player": "Anna"}
                response = client.post(path, data=data, query_string=query, headers=headers)
            else:
                response = client.get(path, query_string=fields, headers=headers)
            response.close()
            assert response.status_code < 500, (path, fields)
            if response.status_code >= 400 or not posting:
                start = 1 if posting and "hold" in fields else 0  # `games` keeps what is held
                assert dump(store)[start:] == before[start:], (path, fields)
            statuses.add(response.status_code)
        assert statuses - {403, 404, 405}, f"{path} was never reached"


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("application/x-www-form-urlencoded", b"\xff\xfe=%ff&csrf_token=%ed%a0%80"),
        ("multipart/form-data; boundary=x", b"--x\r\nnonsense"),
        ("multipart/form-data", b""),
        ("application/json", b'{"type": "finish"}'),
    ],
)
def test_a_body_that_is_no_form_is_refused(client, content_type, body):
    game = client.start()
    assert client.post(f"{game}/events", data=body, content_type=content_type).status_code == 400
    assert client.events(game) == []


@pytest.mark.parametrize("host", ["a..b", "[", "a." * 1500 + "b"], ids=["dots", "bracket", "long"])
def test_a_bad_host_breaks_nothing(app, client, host):
    invite = f"{client.start()}?panel=invite"
    environ = EnvironBuilder(invite).get_environ() | {"HTTP_HOST": host}
    _body, status, _headers = run_wsgi_app(app, environ, buffered=True)
    assert int(status[:3]) < 500
