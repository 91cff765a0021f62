import re

import pytest

from companion.engine import GAMES
from companion.i18n import LANGUAGES
from companion.i18n.sentences import WORDINGS
from companion.luminos.rules import constants as luminos
from companion.rulebook import Topic, topics
from companion.rulebook.topics import RULE_TEXTS, _load, read
from companion.rulebook.words import WORD_LISTS
from companion.runes.rules import constants as runes
from companion.web.assets import folder

IDS = {
    "luminos": "goal setup round placing square several markers end tally tie empty-bag "
    "two-players open-points mistakes",
    "runes": "goal setup starter opening placing drawing stones joker overbuild formations "
    "rituals ritual-cards end variants open-points mistakes",
}


def topic(name: str, lang: str = "en", players: int | None = None) -> Topic:
    return next(each for each in topics(lang, players=players) if each.id == name)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_anchors_that_links_rely_on(lang, game):
    assert [each.id for each in topics(lang, game)] == [f"{game}-{id}" for id in IDS[game].split()]


@pytest.mark.parametrize("game", GAMES)
def test_every_refusal_names_a_topic_of_its_game(game):
    wording = WORDINGS[game]
    linked = {name for _, name in wording.refusals.values()} | set(wording.topics.values())
    assert linked <= {each.id for each in topics("en", game)}


@pytest.mark.parametrize("game", GAMES)
def test_both_languages_have_the_same_fields_pages_and_numbers(game):
    def outline(texts):
        return {
            field: (value if field == "pages" else set(re.findall(r"\{[^'}]+\}", str(value))))
            for field, value in texts.items()
        }

    english, german = (read(RULE_TEXTS[game].folder, lang) for lang in ("en", "de"))
    for name in english:
        assert outline(english[name]) == outline(german[name]), name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_has_the_same_groups_of_words(lang):
    assert WORD_LISTS["en"]["same"].keys() == WORD_LISTS[lang]["same"].keys()


def test_every_drawing_is_described_and_every_description_drawn():
    drawn = {path.stem for path in folder("templates").glob("*/drawings/*.html")}
    assert drawn == {each.id for each in topics("en") if each.drawing and each.example}


@pytest.mark.parametrize(("players", "row"), [(2, 9), (3, 8), (4, 7)])
def test_a_luminos_table_is_told_its_target_row(players, row):
    assert topic("luminos-end", "en", players).yours == f"With your {players} players: row {row}."


@pytest.mark.parametrize(("players", "coins"), [(2, 40), (3, 35), (4, 30), (5, 25)])
def test_a_runes_table_is_told_its_coins(players, coins):
    assert (
        f"je {coins} Münzen, also {coins // 5} Stapel" in topic("runes-setup", "de", players).yours
    )


@pytest.mark.parametrize("players", [None, 0, 1, 5])
def test_an_unknown_or_impossible_table_is_told_nothing(players):
    assert topic("luminos-end", players=players).yours == ""


@pytest.mark.parametrize(("lang", "tile"), [("en", "start tile"), ("de", "Startplättchen")])
def test_the_start_tile_is_an_open_point(lang, tile):
    assert any(tile in point for point in topic("luminos-open-points", lang).details)


def test_each_variant_is_named():
    assert topic("runes-variants").notes["variant"].keys() == runes.VARIANTS.keys()


def test_the_examples_come_to_the_right_numbers():
    assert "the total is 24" in topic("luminos-tally").example
    assert "takes 4 coins. With 4 matches it takes 6" in topic("runes-stones").example
    assert "Mia places 3, or 6 if" in topic("runes-overbuild").example
    assert "after 16 rounds" in topic("luminos-empty-bag").example


def test_the_texts_follow_the_facts(monkeypatch):
    monkeypatch.setattr(luminos, "MARKER_POINTS", 11)
    uncached = {each.id: each for each in _load.__wrapped__("de", "luminos", None)}
    assert "11 Punkte" in uncached["luminos-markers"].answer
    assert "32 Punkte" in uncached["luminos-tally"].example
