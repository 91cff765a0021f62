"""What holds for every game, whatever is entered."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.game import Game
from companion.engine.rules import Finish
from companion.engine.undo import redoable, steps_back, steps_forward, undoable
from companion.exchange.records import from_record, to_record, to_result
from companion.luminos.rules.events import Marker, Square
from companion.runes.rules import events as runes
from tests.engine.table import EVENTS, Table, luminos_events, runes_events

both_games = pytest.mark.parametrize("kind", EVENTS)


def played(kind, data):
    """A game of entries, corrections, undos and redos, less those that the rules refuse."""
    table = Table(kind)
    for event in data.draw(st.lists(EVENTS[kind], min_size=5, max_size=40)):
        move = data.draw(st.sampled_from(["enter"] * 4 + ["correct", "undo", "undo"]))
        if move == "enter" or not table.game.lines:
            table.attempt(event)
        else:
            earlier = data.draw(st.sampled_from(table.game.lines)).id
            table.attempt(
                **{"event": event, "replaces": earlier} if move == "correct" else {"voids": earlier}
            )
    return table


@both_games
@given(data=st.data())
def test_undo_restores_and_redo_returns(kind, data):
    table = played(kind, data)
    before = table.events, table.game.result
    if entry := table.attempt(data.draw(EVENTS[kind])):
        after = table.events, table.game.result
        undo = table.undo(entry)
        assert (table.events, table.game.result) == before
        table.undo(undo)
        assert (table.events, table.game.result) == after
    else:
        assert (table.events, table.game.result) == before


@both_games
@given(data=st.data())
def test_removing_any_entry_and_redoing_that_changes_nothing(kind, data):
    table = played(kind, data)
    before = table.events
    for entry in () if table.game.finished else table.game.entries:
        if undo := table.attempt(voids=entry.id):
            table.undo(undo)
    assert table.events == before


@both_games
@given(data=st.data())
def test_undo_and_redo_do_what_the_page_was_told_beforehand(kind, data):
    table = played(kind, data)
    for action, after in list(islice(steps_back(table.game), 6)):
        assert action.id == undoable(table.game).id
        table.undo(action.id)
        assert (after.entries, after.state) == (table.game.entries, table.game.state)
    for undo, _action, after in list(islice(steps_forward(table.game), 3)):
        assert undo.id == redoable(table.game)[0].id
        table.undo(undo.id)
        assert (after.entries, after.state) == (table.game.entries, table.game.state)


@both_games
@given(data=st.data())
def test_a_record_survives_a_round_trip(kind, data):
    game = played(kind, data).game
    record = {**to_record(game), "id": "sixteen-letters-long"}
    again = from_record(record)
    assert [entry.event for entry in again.entries] == [entry.event for entry in game.entries]
    assert to_result(again) == to_result(game)


@both_games
@given(data=st.data())
def test_replaying_the_whole_log_gives_what_line_by_line_gave(kind, data):
    game = played(kind, data).game
    fresh = Game.set_up(game.id, game.started_at, game.rules, game.players, game.options)
    assert fresh.with_lines(*game.lines) == game


@given(st.lists(luminos_events.filter(lambda e: e.type != "count"), min_size=5, max_size=40))
def test_the_total_equals_a_plain_recount(events):
    table = Table()
    tiles, spent = [[], []], [0, 0]
    for event in events:
        if not table.attempt(event) or isinstance(event, Finish):
            continue
        if isinstance(event, Marker):
            spent[event.player] += 1
            continue
        spent[event.player] += len(event.markers)
        if isinstance(event, Square):
            counts = {"sun": event.sun, "moon": event.moon, "star": event.star}
            rarest = min(count for count in counts.values() if count)
            written = [(symbol, rarest) for symbol in counts if counts[symbol] == rarest]
        else:
            written = [(symbol, event.value) for symbol in event.symbols]
        if not event.same_tile:
            tiles[event.player].append([])
        tiles[event.player][-1] += written

    for seat, player in enumerate(table.game.result.players):
        boxes = [box for tile in tiles[seat] for box in sorted(tile, reverse=True)]
        columns = [[n for symbol, n in boxes if symbol == s] for s in ("sun", "moon", "star")]
        rows = sum(sum(row) for row in zip(*columns, strict=False))
        bonus = 6 if any(len(column) >= 9 for column in columns) else 0
        assert player.score == rows + 3 * (3 - spent[seat]) + bonus


@given(st.lists(runes_events, min_size=5, max_size=60))
def test_coins_are_conserved(events):
    """Each of the 40 coins is in the tray, on a stone, or in a formation, until a tray runs out."""
    table = Table("runes")
    stones, formations = [0, 0], [0, 0]
    for event in events:
        if not table.attempt(event):
            continue
        if hasattr(event, "owner"):
            stones[event.owner] -= event.coins
            formations[event.owner] -= event.breaks
        if hasattr(event, "colour"):
            each = 2 if event.colour == "gold" else 1
            stones[event.player] += min(6, each * getattr(event, "matches", 1))
        elif isinstance(event, runes.ExtraCoins):
            stones[event.player] += min(6, event.coins + event.roll) - event.coins
        elif isinstance(event, runes.ReplaceCoins):
            stones[event.player] += event.coins
        formations[event.player] += {"formation": 1, "break": -1}.get(event.type, 0)

        for seat, tray in enumerate(table.game.state.trays):
            assert min(stones[seat], formations[seat]) >= 0
            assert tray.coins == max(0, 40 - stones[seat] - 5 * formations[seat])


@given(data=st.data())
def test_a_correction_moves_no_entry(data):
    table = Table()
    for event in data.draw(st.lists(luminos_events, min_size=5, max_size=15)):
        table.attempt(event)
    ids = [entry.id for entry in table.game.entries]
    if ids and not table.game.finished:
        table.attempt(data.draw(luminos_events), replaces=data.draw(st.sampled_from(ids)))
    entries = table.game.entries
    assert sorted(entry.id for entry in entries) == sorted(ids)
    # Only a tile's further square may move up, past a tile that has come in between.
    fixed = [entry.id for entry in entries if not getattr(entry.event, "same_tile", False)]
    assert fixed == [entry_id for entry_id in ids if entry_id in fixed]
