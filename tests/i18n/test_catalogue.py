import ast
import re
import tomllib
from collections import Counter
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from companion.engine.refusal import Refusal
from companion.i18n import LANGUAGES, catalogue_files, in_language, join_with_and, ngettext
from companion.i18n.seats import seat_names
from companion.i18n.sentences import WORDINGS, explain, names_of
from tests.i18n.texts import ROOT, source_texts

TRANSLATIONS = sorted(LANGUAGES.keys() - {"en"})


@pytest.fixture(scope="module")
def texts():
    return set(source_texts())


@pytest.fixture(scope="module", params=TRANSLATIONS)
def catalogues(request):
    return [read_po(BytesIO(path.read_bytes())) for path in catalogue_files(request.param)]


@pytest.fixture
def messages(catalogues):
    return [message for catalogue in catalogues for message in catalogue if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _text, name, *_rest in Formatter().parse(text) if name}


def test_every_text_is_translated_and_none_is_left_over(texts, messages):
    assert {m.id for m in messages if all(forms(m.string)) and not m.fuzzy} == texts


def test_a_translation_has_the_same_placeholders(messages):
    """One form may spell out its count, or need it where English does not."""
    for message in messages:
        wanted = set().union(*map(placeholders, forms(message.id)))
        found = set().union(*map(placeholders, forms(message.string)))
        assert found - {"n"} == wanted - {"n"}, message.id
        assert message.pluralizable or found == wanted, message.id


def test_a_text_is_translated_once(messages):
    singulars = [forms(message.id)[0] for message in messages]
    assert [text for text, count in Counter(singulars).items() if count > 1] == []


def test_the_files_of_a_language_have_one_plural_rule(catalogues):
    assert len({catalogue.plural_forms for catalogue in catalogues}) == 1


def test_plurals_follow_the_rule_in_the_catalogue(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl/all.po").write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"\n'
        'msgid "{n} point"\nmsgid_plural "{n} points"\n'
        'msgstr[0] "{n} punkt"\nmsgstr[1] "{n} punkty"\nmsgstr[2] "{n} punktów"\n',
        "utf-8",
    )
    monkeypatch.setattr("companion.i18n.FOLDER", tmp_path)
    with in_language("pl"):
        said = [ngettext("{n} point", "{n} points", n) for n in (0, 1, 3)]
    assert said == ["0 punktów", "1 punkt", "3 punkty"]


def test_french_has_no_plural_for_zero():
    with in_language("fr"):
        said = [ngettext("{n} point", "{n} points", n) for n in (0, 1, 2)]
    assert said == ["0 point", "1 point", "2 points"]


@pytest.mark.parametrize(
    ("code", "said"), [("en", "A, B and C"), ("de", "A, B und C"), ("fr", "A, B et C")]
)
def test_a_list_is_worded_as_its_language_does(code, said):
    with in_language(code):
        assert [join_with_and(list(items)) for items in ("", "A", "ABC")] == ["", "A", said]


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def test_french_punctuation_never_starts_or_ends_a_line():
    catalogues = [read_po(BytesIO(path.read_bytes())) for path in catalogue_files("fr")]
    texts = [text for each in catalogues for m in each if m.id for text in forms(m.string)]
    for path in ROOT.glob("companion/*/texts/fr.toml"):
        if path.parent.parent.name != "rulebook":  # its word lists are shown to nobody
            texts += strings_in(tomllib.loads(path.read_text("utf-8")))
    assert [text for text in texts if re.search(" [:;!?»]|« ", text)] == []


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
    seats = seat_names(["Johanna", "Johannes", "Johann", "Jonathan"])
    assert [seat.alike for seat in seats] == [True, True, False, False]


def test_an_unnamed_seat_is_worded_in_the_readers_language():
    with in_language("de"):
        assert names_of(["", "Ben"]) == ["Spieler 1", "Ben"]
