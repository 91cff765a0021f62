from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from companion.engine.refusal import Refusal
from companion.exchange.faults import BadGame, explain_file
from companion.exchange.records import from_record, to_record, to_result
from tests.exchange.samples import EVENING, random_game

SUN = {"type": "score", "player": 0, "symbols": ["sun"], "value": 3}


def record(*events, **changes):
    return {
        "format": 1,
        "game": "luminos",
        "players": ["Anna", "Ben"],
        "events": [*events],
    } | changes


def complaint(data):
    with pytest.raises(Refusal) as refused:
        from_record(data)
    return explain_file(BadGame(refused.value, data, None))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6), st.integers(0, 90))
def test_a_record_survives_a_round_trip(seed, steps):
    game = random_game(seed, steps)
    again = from_record(json.decode(json.encode(to_record(game))))
    assert to_record(again) == to_record(game)
    assert to_result(again) == to_result(game)


def test_an_exported_record_has_ids_and_times_and_no_derived_figure():
    event = {**SUN, "id": "first-entry", "at": "2025-03-01T18:31:00.250000Z"}
    data = record(event, id="a-game-of-luminos", started_at="2025-03-01T18:30:00Z", options={})
    assert json.decode(json.encode(to_record(from_record(data)))) == data


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-03-01T18:30:00Z",
        "2025-03-01T18:30:00.000+00:00",
        "2025-03-01T19:30:00+01:00",
        "2025-03-01T13:30-0500",
        "2025-03-01T13:30−05",
        "2025-03-01T18:30:00",
        "2025-03-01 18:30:00",
        "2025-03-01 19:30:00 +01:00",
        "2025-03-01 18:30:00 UTC",
        " 2025-03-01t18:30:00z ",
        "20250301T183000Z",
        "2025-W09-6T18:30Z",
        "2025-03-01T18:30:00,000000000Z",
    ],
)
def test_each_spelling_of_a_time_is_one_instant(spelling):
    game = from_record(record({**SUN, "at": spelling}, started_at=spelling))
    assert game.started_at == game.entries[0].at == EVENING


@pytest.mark.parametrize(
    "edge", ["1900-01-01T00:00+01:00", "2999-12-31T23:30-05:00", "0001-01-01T00:00+01:00"]
)
def test_a_time_that_could_not_be_read_back_after_an_export_is_refused(edge):
    with pytest.raises(Refusal, match="malformed_time"):
        from_record(record(started_at=edge))


def test_a_date_alone_is_midnight():
    game = from_record(record(started_at="2025-03-01"))
    assert game.started_at == datetime(2025, 3, 1, tzinfo=UTC)


def test_a_missing_time_is_taken_from_its_neighbour():
    game = from_record(record(SUN, {**SUN, "at": "2025-03-01T18:30Z"}, {**SUN, "at": None}))
    assert {game.started_at, *(entry.at for entry in game.entries)} == {EVENING}
    assert from_record(record(SUN), now=EVENING).entries[0].at == EVENING


def test_every_event_counts_whatever_its_id():
    ids = ["entry-0001", "entry-0001", "x", 7, None, "same-same", "same-same", "\ud800" * 9]
    game = from_record(record(*({**SUN, "id": given} for given in ids)))
    assert len({entry.id for entry in game.entries}) == len(ids)
    assert game.entries[5].id == "same-same"


def test_an_unusable_game_id_is_derived_from_the_content_and_the_secret():
    def derived(data, secret="ours"):
        return from_record(data, secret).id

    respelled = record({**SUN, "same_tile": False, "note": 1}, options={})
    assert derived(record(SUN)) == derived(respelled)
    others = [record(), record(SUN, id="a"), record(SUN, id="../" * 9), record(SUN, id=1)]
    ids = {derived(record(SUN)), derived(record(SUN), "theirs"), *map(derived, others)}
    assert len(ids) == 6
    assert all(len(game_id) == 48 and game_id.isalnum() for game_id in ids)


def test_unknown_keys_and_null_for_optional_ones_are_ignored():
    noisy = record({**SUN, "markers": None, "\ud800": [[]]}, options={"x": 1}, total=99)
    assert to_result(from_record(noisy)) == to_result(from_record(record(SUN)))


def test_names_are_kept_as_written_if_utf8_can_hold_them():
    game = from_record(record(players=[" a\0b ", "\ud83c!"]))
    assert game.players == (" a\0b ", "\ufffd!")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "This is not a game record or a backup of Score Companion."),
        (record(format=True), "The field “format” cannot be true."),
        (record(format=2), "This is format 2. It needs a newer version of Score Companion."),
        (record(game="chess\n"), "“chess\\n” is not a game that this app knows."),
        (record(players=["Anna", 7]), 'The field “players” cannot be ["Anna", 7].'),
        (record(players=["A" * 10**6, ""]), "A name can have 40 characters at most."),
        (record(events={}), "The field “events” cannot be {…}."),
        (record(SUN, 5), "Entry 2: An entry needs a type and its fields; it cannot be 5."),
        (record({"type": "marker", "player": 0}), "Entry 1: The field “symbol” is missing."),
        (record({**SUN, "value": "3"}), 'Entry 1: The field “value” cannot be "3".'),
        (record({**SUN, "value": 10**30}), "Entry 1: A square scores from 1 to 16."),
        (record({**SUN, "player": True}), "Entry 1: The field “player” cannot be true."),
        (record({**SUN, "symbols": ["\ud800"]}), 'Entry 1: The field “symbols” cannot be ["�"].'),
        (
            record(SUN, {**SUN, "at": "01/03/2025"}),
            'Entry 2: The field “at” needs a time like 2025-12-24T18:30Z, not "01/03/2025".',
        ),
        (
            record(started_at="9999-12-31"),
            'The field “started_at” needs a time like 2025-12-24T18:30Z, not "9999-12-31".',
        ),
        (
            record(*[{"type": "ritual", "player": 0}] * 5000, game="runes"),
            "Entry 2001: A game can have 2000 entries at most.",
        ),
    ],
)
def test_a_fault_is_named(data, message):
    assert complaint(data) == message


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, 20), ANYTHING, st.data())
def test_any_value_in_any_field_gives_a_game_or_a_message(seed, value, draw):
    data = json.decode(json.encode(to_record(random_game(seed, 8))))
    part = draw.draw(st.sampled_from([data, data["options"] or data, *data["events"]]))
    part[draw.draw(st.sampled_from(sorted(part)))] = value
    try:
        assert json.encode(to_record(from_record(data)))
    except Refusal:
        assert complaint(data).encode().endswith(b".")
