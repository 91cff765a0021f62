"""docs/data.md keeps up with the formats."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from companion.engine import GAMES
from companion.exchange.records import from_record, to_result
from companion.exchange.spreadsheet import header

PAGE = (Path(__file__).parents[2] / "docs" / "data.md").read_text(encoding="utf-8")


def test_the_example_gives_the_result_shown():
    record, result = map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL))
    assert to_result(from_record(record)) == result


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_each_event_has_a_row_with_its_fields(rules):
    section = PAGE.partition(f"### {rules.title} events")[2].partition("\n#")[0]
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", section, re.MULTILINE))
    for kind in set(rules.events) - set(rules.log_only):
        listed = re.findall(r"\w+", rows[kind.__struct_config__.tag])
        assert listed == [field.name for field in fields(kind)]


def test_each_csv_column_is_described():
    section = PAGE.partition("## The CSV")[2].partition("\n#")[0]
    assert [column for column in header() if f"`{column}`" not in section] == []
