import pytest
from msgspec.structs import replace

from companion.engine.changing import InTheWay
from companion.engine.duplicates import spare_copies
from companion.engine.refusal import Refusal
from companion.engine.rules import Finish
from companion.engine.undo import redoable, undoable
from companion.luminos.rules.events import Marker, PaperSheet, Score, Square
from companion.runes.rules.events import Overbuild, Ritual, Stone, TrayShows
from tests.engine.table import NOON, Table, sun


@pytest.fixture
def table():
    return Table()


def refusal(act, *args, **fields):
    with pytest.raises(Refusal) as caught:
        act(*args, **fields)
    return caught.value


class TestRepeats:
    def test_count_once_even_after_an_undo_or_the_end(self, table):
        table.undo(table.enter(sun(3), id="once"))
        table.enter(Finish(early=True))
        table.enter(sun(3), id="once")
        assert table.receipt.repeat
        assert table.events == [Finish(early=True)]

    def test_other_content_is_a_new_entry_that_repeats_safely(self, table):
        ids = [table.enter(sun(value), id="back") for value in (3, 4, 4, 3)]
        assert table.events == [sun(3), sun(4)]
        assert ids[0] == ids[3] == "back" != ids[1] == ids[2]

    def test_the_order_of_symbols_is_not_content(self, table):
        table.enter(Score(0, ("sun", "moon"), 2), id="tie")
        table.enter(Score(0, ("moon", "sun"), 2), id="tie")
        assert len(table.events) == 1

    def test_an_undo_that_did_nothing_still_does_nothing_when_it_comes_again(self, table):
        entry = table.enter(sun(3))
        undo = table.undo(entry)
        table.enter(voids=entry, id="late")
        table.undo(undo)
        table.enter(voids=entry, id="late")
        assert table.events == [sun(3)]


class TestCorrections:
    def test_keep_the_id_and_the_place(self, table):
        first = table.enter(sun(3))
        table.enter(sun(4))
        table.enter(sun(5), replaces=first)
        assert table.events == [sun(5), sun(4)]
        assert table.game.entries[0].id == first

    def test_undone_they_restore_what_they_replaced(self, table):
        entry = table.enter(sun(1))
        table.enter(sun(2), replaces=entry)
        table.undo(table.enter(sun(3), replaces=entry))
        assert table.events == [sun(2)]

    def test_go_and_return_with_their_entry(self, table):
        entry = table.enter(sun(1))
        correction = table.enter(sun(2), replaces=entry)
        undo = table.undo(entry)
        table.undo(correction)  # void already, so nothing happens
        assert table.events == []
        table.undo(undo)
        assert table.events == [sun(2)]

    def test_need_a_standing_entry(self, table):
        entry = table.enter(sun(1))
        correction = table.enter(sun(2), replaces=entry)
        assert refusal(table.enter, sun(3), replaces=correction).code == "no_such_entry"
        table.undo(entry)
        assert refusal(table.enter, sun(3), replaces=entry).code == "no_such_entry"
        assert refusal(table.undo, "unheard-of").code == "no_such_entry"

    def test_name_the_later_entry_in_their_way(self):
        table = Table("runes")
        stone = table.enter(Stone(0, "gold", 2))
        later = table.enter(Overbuild(1, "grey", 3, owner=0, coins=4))
        for found in (
            refusal(table.undo, stone),
            refusal(table.enter, Stone(0, "grey", 1), replaces=stone),
        ):
            assert isinstance(found, InTheWay)
            assert (found.obstacle.entry.id, found.obstacle.code) == (later, "coins_not_placed")

    def test_may_not_end_the_game_before_later_entries(self):
        table = Table("runes")
        first = table.enter(TrayShows(0, 3))
        table.enter(Stone(1, "grey", 1))
        assert refusal(table.enter, TrayShows(0, 0), replaces=first).obstacle.code == "game_over"


class TestFinish:
    @pytest.fixture
    def ninth(self, table):
        table.enter(PaperSheet(0, (1,) * 8, (), ()))
        return table.enter(sun(2))

    def test_lapses_with_its_reason_and_is_finished_anew(self, table, ninth):
        table.enter(Finish())
        undo = table.undo(ninth)
        assert table.game.state.status == "playing"
        table.undo(undo)
        assert table.game.state.status == "last_round"

    def test_lapses_by_a_correction_too(self, table, ninth):
        table.enter(Finish())
        table.enter(Score(0, ("moon",), 2), replaces=ninth)
        assert table.game.state.status == "playing"

    @pytest.mark.parametrize("change", ["correction", "removal"])
    def test_returns_when_the_change_that_reopened_the_game_is_undone(self, table, ninth, change):
        table.enter(Finish())
        correction = {"event": Score(0, ("moon",), 2), "replaces": ninth}
        table.enter(**correction if change == "correction" else {"voids": ninth, "removal": True})
        assert undoable(table.game).reopened
        undo = table.undo(undoable(table.game).id)
        assert table.game.finished
        table.undo(undo)
        assert table.game.state.status == "playing"

    def test_stays_away_if_play_has_gone_on(self, table, ninth):
        table.enter(Finish())
        correction = table.enter(Score(0, ("moon",), 2), replaces=ninth)
        table.enter(sun(4, player=1))
        table.undo(correction)
        assert table.events[1:] == [sun(2), sun(4, player=1)]

    def test_stays_if_it_was_early_or_keeps_its_reason(self, table, ninth):
        finish = table.enter(Finish())
        table.enter(sun(5), replaces=ninth)
        assert table.game.finished
        table.enter(Finish(early=True), replaces=finish)
        table.undo(ninth)
        assert table.game.finished

    def test_lapses_when_the_correction_that_made_it_early_is_undone(self, table, ninth):
        early = table.enter(Finish(early=True), replaces=table.enter(Finish()))
        table.undo(ninth)
        table.undo(early)
        assert table.game.state.status == "playing"

    def test_is_not_redone_without_a_reason(self, table, ninth):
        undo = table.undo(table.enter(Finish()))
        table.undo(ninth)
        assert refusal(table.undo, undo).code == "target_not_reached"


class TestTiles:
    def test_the_next_square_becomes_the_first_and_redo_reunites_them(self, table):
        table.enter(sun(1))
        first = table.enter(sun(2))
        table.enter(sun(5, same_tile=True))
        undo = table.undo(first)
        assert table.events == [sun(1), sun(5)]
        table.undo(undo)
        assert table.game.result.players[0].sun == [1, 5, 2]

    def test_a_redone_tile_does_not_take_over_another_tiles_square(self, table):
        table.enter(sun(1))
        undo = table.undo(table.enter(sun(2)))
        table.enter(sun(5, same_tile=True))
        table.undo(undo)
        assert table.game.result.players[0].sun == [5, 1, 2]

    def test_a_square_given_to_another_player_leaves_the_tile_whole(self, table):
        table.enter(sun(1))
        middle = table.enter(sun(2, same_tile=True))
        table.enter(sun(5, same_tile=True))
        table.enter(sun(2, player=1), replaces=middle)
        assert table.game.result.players[0].sun == [5, 1]

    def test_correcting_a_tile_into_the_one_before_brings_its_squares_along(self, table):
        table.enter(sun(1))
        second = table.enter(sun(2))
        table.enter(sun(5, same_tile=True))
        table.enter(sun(2, same_tile=True), replaces=second)
        assert table.game.result.players[0].sun == [5, 2, 1]

    @pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["oldest first", "newest first"])
    def test_a_whole_tile_is_given_to_the_right_player(self, table, order):
        table.enter(sun(1))
        right = sun(2), sun(7, same_tile=True)
        ids = table.enter(sun(2, player=1)), table.enter(sun(7, player=1, same_tile=True))
        for square in order:
            table.enter(right[square], replaces=ids[square])
        assert table.events == [sun(1), *right]
        table.enter(sun(6, same_tile=True), replaces=ids[1])
        table.undo(ids[0])
        assert table.events == [sun(1), sun(6)]

    @pytest.mark.parametrize("tapped", [0, 1], ids=["by its first square", "by its second"])
    def test_changing_the_player_moves_the_whole_tile_in_one_step(self, table, tapped):
        vic, ute = 0, 1
        table.enter(Score(vic, ("sun", "moon"), 3))
        stars = Score(ute, ("star",), 1), Score(ute, ("star",), 5, same_tile=True)
        ids = [table.enter(star) for star in stars]
        table.enter(sun(2, ute))
        table.enter(sun(4, vic))
        before = table.events
        table.enter(replace(stars[tapped], player=vic), replaces=ids[tapped])
        sheet = table.game.result.players[vic]
        assert (sheet.star, sheet.score, table.game.result.players[ute].star) == ([5, 1], 20, [])
        table.undo(undoable(table.game).id)
        assert table.events == before

    def test_a_moved_square_does_not_take_over_another_tiles_square(self, table):
        table.enter(sun(1))
        stray = table.enter(sun(2, player=1))
        table.enter(sun(5, same_tile=True))
        table.enter(sun(2), replaces=stray)
        assert table.game.result.players[0].sun == [5, 1, 2]

    def test_a_tile_is_not_moved_without_its_marker(self, table):
        table.enter(Marker(0, "sun"))
        first = table.enter(sun(1, player=1))
        table.enter(sun(2, player=1, same_tile=True, markers=("sun",)))
        assert refusal(table.enter, sun(1), replaces=first).code == "marker_spent"

    def test_a_square_leaves_its_tile_with_those_after_it(self, table):
        ids = [table.enter(sun(value, same_tile=value > 1)) for value in (1, 2, 3)]
        table.enter(sun(2), replaces=ids[1])
        assert table.game.result.players[0].sun == [1, 3, 2]


class TestSteps:
    def test_are_stored_repeated_undone_and_redone_whole(self):
        table = Table("runes")
        for _ in range(2):
            table.enter(TrayShows(0, 0), first=(TrayShows(1, 7),), id="count")
        assert table.events == [TrayShows(1, 7), TrayShows(0, 0)]
        table.undo(undoable(table.game).id)
        assert table.events == []
        table.undo(redoable(table.game)[0].id)
        assert len(table.events) == 2

    def test_are_refused_whole(self):
        table = Table("runes")
        assert refusal(table.enter, TrayShows(0, 3), first=(TrayShows(1, 41),)).code == "tray_range"
        assert table.game.lines == ()


class TestDuplicates:
    @pytest.mark.parametrize(
        ("event", "sender", "seconds", "noted"),
        [
            pytest.param(sun(3), "b", 104, True, id="another phone, moments later"),
            pytest.param(Square(0, 3, 4, 5), "b", 104, True, id="counted by the app"),
            pytest.param(sun(3), "b", 98, True, id="made at once, but sent late"),
            pytest.param(sun(3), "b", 40, True, id="entered again while it waited"),
            pytest.param(sun(3), "b", 160, False, id="a round later"),
            pytest.param(sun(3), "a", 104, False, id="the same phone"),
            pytest.param(sun(3, player=1), "b", 104, False, id="another player"),
        ],
    )
    def test_both_land_and_are_noted(self, table, event, sender, seconds, noted):
        table.enter(sun(3), sender="a", seconds=100)
        table.enter(event, sender=sender, seconds=seconds, seen=int(seconds > 110))
        assert len(table.events) == 2
        assert len(spare_copies(table.game)) == noted

    def test_one_doubled_move_is_noted_once_and_keep_both_ends_that(self, table):
        table.enter(sun(3), sender="a", seconds=5)
        for seconds in 4, 8:
            table.enter(sun(3), sender="b", seconds=seconds)
        ((copy,),) = spare_copies(table.game)
        table.enter(confirms=copy.id)
        assert (spare_copies(table.game), len(table.events)) == ([], 3)

    def test_the_copy_that_another_square_has_joined_is_kept(self, table):
        first = table.enter(sun(2), sender="a")
        table.enter(sun(2), sender="b")
        table.enter(sun(5, same_tile=True), sender="a")
        assert [copy.id for copy in spare_copies(table.game)[0]] == [first]

    @pytest.mark.parametrize("fuller", "ab")
    def test_the_copy_without_an_optional_field_is_the_spare_one(self, fuller):
        table = Table("runes")
        table.enter(TrayShows(0, 30))
        for sender in "ab":
            old = 1 if sender == fuller else None
            table.enter(Overbuild(1, "grey", 3, owner=0, coins=2, old_matches=old), sender=sender)
        assert [copy.event.old_matches for copy in spare_copies(table.game)[0]] == [None]


def test_undo_takes_back_a_removal_and_then_the_entry_before_it(table):
    first = table.enter(sun(1))
    table.enter(sun(2))
    table.enter(voids=first, removal=True)
    seen = []
    for _ in range(2):
        table.undo(undoable(table.game).id)
        seen.append(table.events)
    for _ in range(2):
        table.undo(redoable(table.game)[0].id)
    assert [*seen, table.events] == [[sun(1), sun(2)], [sun(1)], [sun(2)]]


def test_undo_and_redo_walk_back_and_forth_until_something_new_is_entered(table):
    for value in (1, 2, 3):
        table.enter(sun(value))
    for _ in range(3):
        table.undo(undoable(table.game).id)
    assert undoable(table.game) is None
    for _ in range(2):
        table.undo(redoable(table.game)[0].id)
    assert table.events == [sun(1), sun(2)]
    table.enter(Marker(1, "sun"))
    assert redoable(table.game) is None


def test_a_full_game_still_takes_undo_correction_and_finish():
    table = Table("runes")
    table.game = table.game.with_history((f"r{n}", NOON, Ritual(0)) for n in range(2000))
    assert refusal(table.enter, Ritual(0)).values == {"most": 2000}
    table.enter(Ritual(1), replaces="r5")
    table.undo(table.undo("r7"))
    table.enter(Finish(early=True))
    assert len(table.events) == 2001
