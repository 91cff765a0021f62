import csv
import io

import pytest

from companion.exchange.spreadsheet import write_csv
from tests.exchange.samples import luminos_game, random_game, runes_game


def rows(*games):
    text = b"".join(write_csv(games)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_a_row_for_each_player_of_each_finished_game():
    games = luminos_game({"Jürgen": 5, "": 2}), random_game(1, 3), runes_game({"A": 4, "B": 0})
    assert b"".join(write_csv(games)).decode().split("\r\n") == [
        "\ufeffgame_number,game,started_at,seat,name,rank,winner,score,sun,moon,star,"
        "complete_rows,marker_points,target_bonus,total,tray,formations,rituals",
        "1,luminos,2025-03-01 18:30:00,0,Jürgen,1,1,16,5+2,1,1,1,9,0,16,,,",
        "1,luminos,2025-03-01 18:30:00,1,,2,0,13,2+2,1,1,1,9,0,13,,,",
        "2,runes,2025-03-01 18:30:00,0,A,2,0,4,,,,,,,,4,0,0",
        "2,runes,2025-03-01 18:30:00,1,B,1,1,0,,,,,,,,0,0,0",
        "",
    ]


@pytest.mark.parametrize("name", ["=1+1", "+49", "-x", "@A1", "\tx", "\rx"])
def test_a_name_is_never_a_formula(name):
    assert rows(runes_game({name: 1, "Ben": 0}))[0]["name"] == f"'{name}"


@pytest.mark.parametrize("name", ['O"Neil, jr', "two\nlines", "李 🎲", "a=b"])
def test_other_names_come_back_as_they_are(name):
    assert rows(runes_game({name: 1, "Ben": 0}))[0]["name"] == name


@pytest.mark.parametrize(
    "name", ["x;=1+1;", 'x;"=1+1";', "x; @A1", "x\n-1+1", "x\t+1", ";=1", "x,=1+1,", 'x,"=1+1']
)
@pytest.mark.parametrize("written_with", [",", ";"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_nor_is_a_part_of_a_name_wherever_the_file_is_split(name, written_with, separator):
    text = b"".join(write_csv([runes_game({name: 1, "Ben": 0})], written_with)).decode()
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    assert [cell for line in lines for cell in line if cell.lstrip().startswith((*"=+-@",))] == []


def test_control_characters_become_spaces():
    assert rows(runes_game({"a\0b\x1b[2J\x07\x85": 1, "Ben": 0}))[0]["name"] == "a b [2J  "


def test_with_semicolons_the_cells_are_the_same():
    games = [luminos_game({"Jürgen": 5, "a;b, c": 2})]
    text = b"".join(write_csv(games, ";")).decode()
    assert text.startswith("\ufeffgame_number;game;")
    assert [*csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=";")] == rows(*games)
