"""The server and the page's script agree on when a part of a panel is offered."""

import json
from pathlib import Path

from companion.web.play.conditions import Condition

TABLE = json.loads((Path(__file__).parents[1] / "cases/conditions.json").read_text("utf-8"))
EXPECTED = [case["holds"] for case in TABLE["cases"]]
IN_THE_BROWSER = """async ({counts, cases}) => {
    const {holds} = await import("/static/any/js/play/conditions.js");
    return cases.map(({condition, player, owner}) => holds(condition, counts, player, owner));
}"""


def test_on_the_server():
    found = []
    for case in TABLE["cases"]:
        what, least, of = case["condition"].split()
        condition = Condition(what, int(least), int(of) if of.isdigit() else of)
        found.append(condition.holds(TABLE["counts"], case["player"], case["owner"]))
    assert found == EXPECTED


def test_in_the_browser(phone):
    assert phone().evaluate(IN_THE_BROWSER, TABLE) == EXPECTED
