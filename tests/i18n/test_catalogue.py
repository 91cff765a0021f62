import ast
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from companion.engine.refusal import Refusal
from companion.i18n import catalogue, catalogue_files, in_language
from companion.i18n.seats import seat_names
from companion.i18n.sentences import WORDINGS, explain, names_of
from tests.i18n.texts import ROOT, source_texts


@pytest.fixture(scope="module")
def texts():
    return {form for text in source_texts() for form in ([text] if isinstance(text, str) else text)}


def placeholders(text):
    return {name for _text, name, *_rest in Formatter().parse(text) if name}


def test_every_text_has_its_german_and_none_is_left_over(texts):
    assert {text for text, german in catalogue("de").items() if german} == texts


def test_the_german_has_the_same_placeholders():
    german = catalogue("de")
    assert [text for text in german if placeholders(text) != placeholders(german[text])] == []


def test_a_text_is_translated_once():
    ids = []
    for path in catalogue_files("de"):
        with path.open("rb") as file:
            ids += [message.id for message in read_po(file) if message.id]
    assert len(ids) == len(set(ids))


def refusals_raised(paths):
    """The codes in these files, with the names of the values that come with each."""
    for path in paths:
        tree = ast.parse(path.read_text("utf-8"))
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", "")
            if name in ("Refusal", "Premature"):
                code, values = call.args[0], {keyword.arg for keyword in call.keywords}
            elif name == "require_between":
                code, values = call.args[-1], {"least", "most"}
            else:
                continue
            if isinstance(code, ast.Name) and path.name != "refusal.py":
                assigned = (node for node in ast.walk(tree) if isinstance(node, ast.Assign))
                (choice,) = (a.value for a in assigned if ast.unparse(a.targets[0]) == code.id)
                yield from ((branch.value, values) for branch in (choice.body, choice.orelse))
            elif path.name != "refusal.py":
                yield code.value, values


@pytest.mark.parametrize("kind", WORDINGS)
def test_every_refusal_of_a_game_is_worded_by_that_game(kind):
    paths = [*ROOT.glob("companion/engine/*.py"), *ROOT.glob(f"companion/{kind}/rules/*.py")]
    raised = list(refusals_raised(paths))
    samples = {"symbol": "sun", "seat": 0}
    for code, names in raised:
        refusal = Refusal(code, **{name: samples.get(name, 1) for name in names})
        assert explain(refusal, kind, ["Anna", "Ben"]).endswith("."), code
    assert set(WORDINGS[kind].refusals) <= {code for code, _names in raised}


@pytest.mark.parametrize(
    ("players", "shown"),
    [
        (["", " "], ["Player 1", "Player 2"]),
        (["Anna", "anna ", "Ben"], ["Anna (1)", "anna (2)", "Ben"]),
        (["J\u00fcrgen", "Ju\u0308rgen"], ["Jürgen (1)", "Jürgen (2)"]),
        (["Player 2", ""], ["Player 2 (1)", "Player 2 (2)"]),
        (["Al", "Al", "Al (1)"], ["Al (1)", "Al (2)", "Al (1) (3)"]),
        (["李", "🦄"], ["李", "🦄"]),
        (["\u200b", "Ben"], ["Player 1", "Ben"]),
    ],
)
def test_no_two_seats_are_called_the_same(players, shown):
    assert names_of(players) == shown


def test_long_names_that_start_alike_keep_their_numbers_where_they_are_cut_short():
    seats = seat_names(["Alexandra Meier", "Alexandra Müller", "Tom"])
    assert [seat.alike for seat in seats] == [True, True, False]


def test_an_unnamed_seat_is_worded_in_the_readers_language():
    with in_language("de"):
        assert names_of(["", "Ben"]) == ["Spieler 1", "Ben"]
