"""Derived ids are stored, so how they are derived is a file format. Never change these values.

With another id, a repeated form would be entered twice, and a record imported twice.
"""

import pytest

from companion.exchange.records import from_record

SQUARE = {"player": 1, "sun": 2, "moon": 5, "star": 4}
TIE = {"player": 0, "symbols": ["sun", "moon"], "value": 3, "markers": ["star", "sun"]}
SHEET = {"player": 1, "sun": [2, 1], "moon": [3], "star": [], "markers_used": ["sun", "moon"]}
TAKEOVER = {"player": 1, "owner": 0, "coins": 2}
OVERBUILD = {**TAKEOVER, "colour": "gold", "matches": 3, "old_matches": 3}
FIRST = {
    "luminos": {"type": "score", "player": 0, "symbols": ["star"], "value": 1},
    "runes": {"type": "stone", "player": 0, "colour": "gold", "matches": 2},
}


def line_ids(store, game):
    return [line.id for line in store.games.load(game.split("/")[-1]).game.lines]


@pytest.mark.parametrize(
    ("kind", "sent", "stored"),
    [
        ("luminos", {"type": "score", **TIE, "same_tile": "true"}, "498c7f931ffb0cf3ad1664e0"),
        ("luminos", {"type": "square", **SQUARE}, "17d546300e2603345ab0db0b"),
        ("luminos", {"type": "marker", "player": 0, "symbol": "moon"}, "c38f5f9ac877e3ae7f7998ab"),
        ("luminos", {"type": "sheet", **SHEET}, "487272fd95692810573620d3"),
        ("luminos", {"type": "finish", "early": "true"}, "837c67d8bb04443354f1dd32"),
        (
            "luminos",
            {"type": "square", **SQUARE, "replaces": "used-before"},
            "6f1c1e1c73665edf3e9f9cc7",
        ),
        ("luminos", {"type": "undo", "target": "used-before"}, "f3eb9356d78a4792ea1c4ab4"),
        ("luminos", {"type": "confirm", "target": "used-before"}, "faa0e18d2cf44a2a4a904f33"),
        (
            "runes",
            {"type": "stone", "player": 1, "colour": "black", "matches": 6},
            "6e901dd4da0e8484b09d0635",
        ),
        ("runes", {"type": "overbuild", **OVERBUILD, "ritual": "true"}, "7912d0530795df56d83a7deb"),
        ("runes", {"type": "formation", "player": 0, "shape": "line"}, "f142ff9b700eb5d4a74f36c9"),
        (
            "runes",
            {"type": "extra_coins", "player": 0, "roll": 2, "coins": 4},
            "f5ce948d373e915a4346b310",
        ),
        ("runes", {"type": "replace_coins", **TAKEOVER, "roll": 6}, "3a3a0ecfa27e2e9a58f6bcc2"),
        ("runes", {"type": "ritual", "player": 1}, "dff7e83c50e05f913d261b7d"),
        ("runes", {"type": "tray", "player": 1, "coins": 12}, "2e082a3dd76b3e4a5ace13b6"),
    ],
)
def test_a_used_id_with_other_content(client, store, kind, sent, stored):
    game = client.start(kind)
    for fields in FIRST[kind], sent:
        assert client.enter(game, **fields, id="used-before").status_code == 303
    assert line_ids(store, game) == ["used-before", stored]


def test_a_step_of_several_entries(client, store):
    game = client.start("runes")
    for coins in 30, 31:
        client.enter(game, "trays", id="used-before", **{"p0-tray": coins, "p1-tray": 20})
    assert line_ids(store, game) == [
        "ac5275f2b4dc996eaadc84e5",
        "used-before",
        "2856680536e30bed044d5d9d",
        "2bfffa4f580c2e165cea4b2a",
    ]


def test_the_undo_of_a_finish_that_has_lost_its_reason(client, store):
    game = client.start("luminos")
    client.enter(game, "sheet", id="nine-suns", player=0, sun=[1] * 9)
    client.enter(game, "finish", id="the-finish")
    client.enter(game, "undo", id="the-undo", target="nine-suns")
    assert line_ids(store, game)[2:] == ["d6d804e53a53699fd1e08fab", "the-undo"]


LUMINOS = {
    "game": "luminos",
    "players": ["Zoë", ""],
    "events": [
        {"type": "sheet", **SHEET},
        {"type": "score", **TIE, "at": "2025-03-01T18:30:00.25+01:00"},
        {"type": "square", **SQUARE},
        {"type": "square", **SQUARE, "markers": ["star"], "same_tile": True},
        {"type": "marker", "player": 0, "symbol": "moon"},
        {"type": "finish", "early": True},
    ],
}
RUNES = {
    "game": "runes",
    "players": ["Anna", "Ben"],
    "options": {"coin_colours": ["red", "white"]},
    "events": [
        {"type": "opening", "player": 0, "colour": "gold"},
        FIRST["runes"],
        *[{"type": "formation", "player": 0, "shape": "circle"}] * 3,
        {"type": "overbuild", **OVERBUILD, "breaks": 1, "ritual": True},
        {"type": "replace_coins", **TAKEOVER, "roll": 6, "breaks": 1},
        {"type": "break", "player": 0},
        {"type": "extra_coins", "player": 0, "roll": 3, "coins": 2},
        {"type": "ritual", "player": 1},
        {"type": "tray", "player": 1, "coins": 0},
    ],
}


@pytest.mark.parametrize(
    ("record", "game_id"),
    [
        (LUMINOS, "d4e38d0520daf36671892c4b6e4f7c724aec137b3bf4cf5e"),
        ({**LUMINOS, "id": 7}, "c36bc7959b3ea90b91548c8b437977a6740b1d1f2ba782b6"),
        (RUNES, "66a54375d01db6d1c0b4612ea6a5de392b40b616591ae9f1"),
        (
            {**RUNES, "id": "früh", "options": None, "started_at": "2024-12-24T18:00Z"},
            "1618b3623c98b8aef949c44fb5af45ea28db8880d4203c45",
        ),
    ],
)
def test_a_record_without_a_usable_id(record, game_id):
    assert from_record({"format": 1, **record}, secret="the secret").id == game_id
