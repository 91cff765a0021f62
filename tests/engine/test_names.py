import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.names import PLAIN, isolated, player_key, tidy_name

APOSTROPHES = "’‘‛´`′‵＇｀❜ʹʻʼʽʾʿˈˊˋ˴\u0374΄᾽᾿\u1fef\u1ffd῾ՙ՚՝׳ߴߵꞋꞌ"
SCOTLAND, WALES = (
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(c)) for c in f"{code}\x7f")
    for code in ("gbsct", "gbwls")
)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("O'Neil", f"O{mark}Neil") for mark in APOSTROPHES),
        *(('"Bo"', f"{mark}Bo{mark}") for mark in "“„ʺˮ˝‶＂"),
        *(("Anna", f"An{mark}na{mark}") for mark in "\u200b\u200d\u00ad\u2060\ufeff\u200e\u202e"),
        ("Anna", "Anna \u200b"),
        ("Anna", "Anna\u3164"),
        ("Anna", "Ａｎｎａ"),
        ("Anna Lena", "anna\u00a0 LENA"),
        ("Anna-Lena", "Anna\u2011Lena"),
        ("Jürgen", "Ju\u200b\u0308rgen"),
        ("Mia \u2764", "Mia \u2764\ufe0f"),
    ],
)
def test_names_that_look_the_same_are_one_player(one, other):
    assert player_key(one) == player_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Jurgen", "Jürgen"), ("ONeil", "O'Neil"), ("Anna Lena", "Annalena"), (SCOTLAND, WALES)],
)
def test_names_that_look_different_are_two(one, other):
    assert player_key(one) != player_key(other)


def test_every_look_alike_has_a_key_that_stays():
    for mark in map(chr, PLAIN):
        assert player_key(f"a{mark}b") == player_key(f"A{PLAIN[ord(mark)]}B")


@given(st.text(max_size=12))
def test_a_key_survives_tidying_and_a_trip_through_an_address(name):
    assert player_key(player_key(name)) == player_key(tidy_name(name)) == player_key(name)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("O’Neil", "O’Neil"), ("\u202eAnna\n", "Anna"), ("\u3164\u200b", ""), ("👩‍🚀", "👩‍🚀")],
)
def test_a_name_keeps_its_look(typed, kept):
    assert tidy_name(typed) == kept


def test_only_a_right_to_left_name_is_isolated():
    assert [isolated("Anna"), isolated("שרה")] == ["Anna", "\u2068שרה\u2069"]
