"""The worked records in tests/cases give their stated results."""

import json
from pathlib import Path

import pytest

from companion.engine.refusal import Refusal
from companion.exchange.records import from_record, players_of, to_result
from companion.i18n.sentences import explain


def cases(outcome):
    return [
        pytest.param(case["record"], case[outcome], id=f"{path.stem}: {case['name']}")
        for path in sorted((Path(__file__).parents[1] / "cases").glob("*.json"))
        for case in json.loads(path.read_text(encoding="utf-8"))
        if outcome in case
    ]


@pytest.mark.parametrize(("record", "expected"), cases("expect"))
def test_result(record, expected):
    result = to_result(from_record(record))
    if "players" in expected:
        pairs = zip(result["players"], expected["players"], strict=True)
        result["players"] = [{key: player[key] for key in keys} for player, keys in pairs]
    assert {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(("record", "index"), cases("refused_at"))
def test_refusal(record, index):
    with pytest.raises(Refusal) as refused:
        from_record(record)
    assert refused.value.index == index
    assert explain(refused.value, record["game"], players_of(record)).endswith(".")
