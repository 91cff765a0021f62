import re
from html import unescape

import pytest
from markupsafe import Markup

from companion.i18n import LANGUAGES
from companion.rulebook import topics

BACK = "a-game-that-is-not-stored"


@pytest.fixture
def ask(guest):
    return lambda **query: guest.get("/rules", query_string=query)


def entries(page) -> dict[str, str]:
    found = re.findall(r'<article id="([\w-]+)"[^>]*>(.*?)</article>', page.text, re.DOTALL)
    return {topic: Markup(html).striptags() for topic, html in found}


def typed(page) -> str:
    return unescape(re.search(r'name="q" value="([^"]*)"', page.text)[1])


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", [None, "luminos", "runes"])
@pytest.mark.parametrize("q", [None, "", "  "])
def test_without_a_question_every_topic_is_shown(ask, lang, game, q):
    page = ask(lang=lang, game=game, q=q)
    assert page.status_code == 200
    assert list(entries(page)) == [topic.id for topic in topics(lang, game)]
    assert "{" not in "".join(entries(page).values())


def test_an_entry_gives_its_answer_first_and_says_what_it_rests_on(ask):
    page = ask()
    markers = entries(page)["luminos-markers"]
    order = ["A marker adds", "Example", "Our reading", "From reviews", "rulebook, page 4"]
    assert sorted(order, key=markers.index) == order
    assert "pages 2 and 3" in entries(page)["luminos-round"]
    assert not re.search("page|Our reading|From reviews", entries(page)["runes-joker"])
    assert "Unofficial" in page.text


def test_the_best_answer_comes_first_with_its_matches_marked(ask):
    page = ask(q="ist der Sack leer?", lang="de")
    assert next(iter(entries(page))) == "luminos-empty-bag"
    assert "Der <mark>Beutel</mark> ist <mark>leer</mark>" in page.text


@pytest.mark.parametrize(("game", "first"), [("luminos", "luminos-end"), ("runes", "runes-end")])
def test_a_search_stays_within_the_chosen_game(ask, game, first):
    found = list(entries(ask(q="when does the game end", game=game)))
    assert found[0] == first
    assert all(topic.startswith(game) for topic in found)


def test_no_match_offers_the_topics(ask):
    page = ask(q="pizza", game="runes", back=BACK)
    assert (page.status_code, entries(page)) == (200, {})
    for topic in topics("en", "runes"):
        assert f'href="/rules?game=runes&amp;back={BACK}#{topic.id}"' in page.text


def test_a_question_past_the_limit_is_refused_and_kept(ask):
    assert ask(q="ü" * 200).status_code == 200
    page = ask(q="ü" * 201)
    assert (page.status_code, typed(page), entries(page)) == (422, "ü" * 201, {})
    assert "200 characters at most" in page.text


@pytest.mark.parametrize("q", ['"><script>alert(1)</script> gold', "{0} {{7*7}} %s", "\\(["])
def test_a_question_stays_text(ask, q):
    page = ask(q=q)
    assert (page.status_code, typed(page)) == (200, q)
    assert "<script>" not in page.text


def test_a_table_gets_its_own_numbers(ask):
    assert "With your 3 players: row 8." in entries(ask(game="luminos", players=3))["luminos-end"]
    runes = entries(ask(game="runes", players=5, variant="little_explorer"))
    assert "25 coins each" in runes["runes-setup"]
    assert "You are playing Little Explorer." in runes["runes-variants"]
    assert "there are no rituals" in runes["runes-rituals"]


@pytest.mark.parametrize(
    ("variant", "overbuild", "allowed"),
    [
        ("explorer", "true", True),
        ("explorer", "false", False),
        ("explorer", "maybe", False),
        ("adventurer", "false", False),
        ("adventurer", None, True),
    ],
)
def test_a_table_is_told_whether_it_overbuilds_others(ask, variant, overbuild, allowed):
    shown = entries(ask(game="runes", variant=variant, overbuild=overbuild))
    assert ("stones may be overbuilt" in shown["runes-overbuild"]) == allowed
    for topic in ("runes-overbuild", "runes-variants"):
        assert ("verbuild only your own stones" in shown[topic]) != allowed


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ({"q": "3 suns 3 moons 5 stars"}, "Suns and Moons are rarest: 3 each."),
        ({"q": "2 Sonnen 5 Monde 4 Sterne", "lang": "de"}, "Sonnen sind am seltensten: 2."),
        ({"q": "6 moons 5 stars"}, "Stars are rarest: 5."),
        ({"q": "9 suns 9 moons"}, "Please count again."),
        ({"q": "gold stone with 4 matches"}, "Gold, 4 matches Place 6 coins."),
        ({"q": "gold stone 3 matches and a line"}, "6 on the stone and 5 between the stones."),
        ({"q": "black 1 match"}, "Place 1 coin. Draw a ritual card."),
        ({"q": "black 2", "game": "runes", "variant": "little_explorer"}, "Place 2 coins."),
        ({"q": "grey 7 matches"}, "A stone has from 1 to 6 matches."),
    ],
)
def test_a_move_is_worked_out_above_its_rule(ask, query, answer):
    above_the_rules = ask(**query).text.partition("<article")[0]
    assert Markup(above_the_rules).striptags().endswith(answer)


def test_a_poor_match_is_admitted_and_stays_folded(ask):
    page = ask(q="are the tiles waterproof")
    assert "No rule that we know answers that clearly." in page.text
    assert page.text.partition("<main")[2].count("<details>") == len(entries(page)) > 0
    assert "<details>" not in ask(q="where can I put my tile").text.partition("<main")[2]


@pytest.mark.parametrize("q", ["", "gold", "pizza", "x" * 201])
def test_the_table_and_the_way_back_outlast_any_search(ask, q):
    table = {"game": "runes", "players": "3", "variant": "explorer", "overbuild": "true"}
    table["back"] = BACK
    page = ask(q=q, **table)
    assert f'data-back href="/games/{BACK}"' in page.text
    assert dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)) == table


@pytest.mark.parametrize(
    "extra",
    [
        {"players": "5"},
        {"players": "three"},
        {"players": "9" * 5000},
        {"variant": "explorer"},
        {"overbuild": "true"},
        {"back": "short"},
        {"back": "//elsewhere.example/and/so/on"},
        {"back": BACK + "\n"},
    ],
    ids=lambda extra: str(extra)[:30],
)
def test_extras_that_make_no_sense_are_ignored(ask, extra):
    def main(page):
        return page.text[page.text.index("<main") :]

    page = ask(game="luminos", **extra)
    assert main(page) == main(ask(game="luminos"))
    assert "/games/" not in page.text


def test_an_unknown_game_shows_all(ask):
    assert entries(ask(game="chess", players=3)) == entries(ask())


def test_a_refusal_leads_to_its_rule_and_back(client):
    game = client.start("luminos", count=3)
    refusal = client.enter(game, "finish")
    link = unescape(re.search(r'href="([^"]+)">Read the rule', refusal.text)[1])
    address, _, topic = link.partition("#")
    page = client.get(address)
    assert "With your 3 players: row 8." in entries(page)[topic]
    assert f'href="{game}"' in page.text
