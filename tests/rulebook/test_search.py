import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.i18n import LANGUAGES
from companion.rulebook import QUERY_LIMIT, search, topics
from companion.rulebook.words import WORD_LISTS, Vocabulary, stem
from tests.rulebook.questions import questions


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("places", "share"), [(1, 0.90), (3, 0.97)])
def test_the_tuning_questions_find_their_topic(lang, places, share):
    asked = [question for question in questions("tuning") if question.lang == lang]
    missed = [question.text for question in asked if not question.found_within(places)]
    assert len(asked) >= 60
    assert len(missed) <= (1 - share) * len(asked), missed


@pytest.mark.parametrize("name", ["tuning", "unseen"])
def test_the_questions_are_labelled_with_real_topics(name):
    labels = {label for question in questions(name) for label in question.right}
    assert labels <= {topic.id for topic in topics("en")}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_topic_is_found_by_its_title(lang):
    for topic in topics(lang):
        found = search(topic.title, lang, topic.game)
        assert (found.ids[0], found.sure) == (topic.id, True)


@pytest.mark.parametrize(
    ("query", "lang", "first"),
    [
        pytest.param("ÜBERBAUEN", "de", "runes-overbuild", id="capitals"),
        pytest.param("ueberbauen", "de", "runes-overbuild", id="ue"),
        pytest.param("uberbauen", "de", "runes-overbuild", id="no umlaut"),
        pytest.param("u\u0308berbauen", "de", "runes-overbuild", id="decomposed umlaut"),
        pytest.param("überbauen", "en", "runes-overbuild", id="German on the English page"),
        pytest.param("telescope", "de", "luminos-round", id="English on the German page"),
        pytest.param("ovrebuild", "en", "runes-overbuild", id="typo"),
        pytest.param("fold stone", "en", "runes-stones", id="the next key, in the first letter"),
        pytest.param("gld stone", "en", "runes-stones", id="three letters left"),
        pytest.param("serkle", "en", "runes-formations", id="English by its sound"),
        pytest.param("boitel ler", "de", "luminos-empty-bag", id="German by its sound"),
        pytest.param("letoile sur la pierre", "fr", "runes-joker", id="no apostrophe or accent"),
        pytest.param("a quoi sert le de", "fr", "runes-ritual-cards", id="dé without its accent"),
        pytest.param("overb", "en", "runes-overbuild", id="half typed"),
        pytest.param("Zweispielervariante", "de", "luminos-two-players", id="compound"),
        pytest.param("Kreisdingsbums", "de", "runes-formations", id="half-known compound"),
        pytest.param("Münztauschkarte", "de", "runes-ritual-cards", id="three parts"),
        pytest.param("Runesaufbau", "de", "runes-setup", id="a title in a compound"),
        pytest.param("spyglass", "en", "luminos-round", id="everyday word"),
        pytest.param("what is the die for", "de", "runes-ritual-cards", id="English die"),
        pytest.param("die Zielreihe", "en", "luminos-end", id="German die"),
        pytest.param("who starts in luminos", "en", "luminos-setup", id="Luminos named"),
        pytest.param("who starts in runes", "en", "runes-starter", id="Runes named"),
        pytest.param("Runes", "en", "runes-goal", id="only a title"),
    ],
)
def test_ways_of_asking(query, lang, first):
    assert search(query, lang).ids[0] == first


@pytest.mark.parametrize("query", ["", " ", "???", "😀", "zzzqqq", "who invented pizza", "12345"])
def test_what_the_rules_do_not_know_finds_nothing(query):
    assert search(query, "en").ids == []


@pytest.mark.parametrize(
    ("query", "lang", "first"),
    [
        ("What counts if there is no moon?", "en", "luminos-square"),
        ("Was zählt, wenn es keinen Mond gibt?", "de", "luminos-square"),
        ("Can I turn a tile?", "en", "luminos-open-points"),
        ("can I move a tile I laid earlier", "en", "luminos-open-points"),
        ("Wir haben ein Quadrat vergessen", "de", "luminos-open-points"),
        ("may I pass although I could play", "en", "runes-open-points"),
        ("muss die Linie gerade sein", "de", "runes-open-points"),
        ("what if the draw piles run out", "en", "runes-open-points"),
        ("Does the start tile count in a square?", "en", "luminos-open-points"),
        ("Zählt das Startplättchen im Quadrat mit?", "de", "luminos-open-points"),
        ("grey stone", "en", "runes-stones"),
        ("kwadrat", "de", "luminos-square"),
        ("who starts in lumnios", "en", "luminos-setup"),
    ],
)
def test_it_is_sure_of_these(query, lang, first):
    found = search(query, lang)
    assert (found.ids[0], found.sure) == (first, True)


def test_it_mostly_admits_what_it_does_not_know_and_rarely_doubts_what_it_does():
    unanswerable, answerable = questions("tuning-unanswered"), questions("tuning")
    assert sum(question.answered() for question in unanswerable) < 0.15 * len(unanswerable)
    assert sum(question.answered() for question in answerable) > 0.93 * len(answerable)


@pytest.mark.parametrize(
    ("query", "lang"),
    [
        ("Do I get coins when someone lays next to my stone?", "en"),
        ("Bekomme ich Münzen, wenn jemand neben meinen Stein legt?", "de"),
        pytest.param("do i earn coins when somebody lays beside my stone", "en", id="other words"),
        pytest.param("Can I pay coins to get a ritual card?", "en", id="a word left out"),
    ],
)
@pytest.mark.parametrize("game", [None, "runes"])
def test_a_question_about_the_pieces_that_no_rule_answers_is_admitted(query, lang, game):
    assert not search(query, lang, game).sure


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_listed_near_miss_is_admitted(lang):
    listed = [line for topic in topics(lang) for line in topic.unanswered.splitlines()]
    assert listed
    assert [line for line in listed if search(line, lang).sure] == []


@pytest.mark.parametrize(
    ("query", "lang"),
    [
        pytest.param("how do i print the sheet", "en", id="not a typo of point"),
        pytest.param("printing the sheet", "en", id="inflected"),
        pytest.param("dark mode", "en", id="phrase"),
        pytest.param("Erklärvideo", "de", id="compound"),
        pytest.param("Münzen online", "de", id="beside a key word"),
    ],
)
def test_a_word_that_no_rule_is_about_is_doubted(query, lang):
    assert not search(query, lang).sure


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_unrelated_word_is_in_a_group(lang):
    fold, unrelated = Vocabulary(lang, []).fold, WORD_LISTS[lang]["unrelated"].split()
    groups = WORD_LISTS[lang]["same"].values()
    assert not set(map(fold, " ".join(groups).split())) & set(map(fold, unrelated))


@pytest.mark.parametrize(
    ("lang", "typed", "folded"),
    [
        ("de", "Münze MUENZE ueber", "munze munze uber"),
        ("de", "bauen quer neue", "bauen quer neue"),
        ("en", "Does blue", "does blue"),
    ],
)
def test_each_language_has_its_own_spellings(lang, typed, folded):
    assert Vocabulary(lang, []).fold(typed) == folded


def test_filler_alone_is_no_answer():
    assert not search("is that ok", "en").sure


def test_a_question_just_begun_finds_something():
    assert "runes-starter" in search("who", "en").ids


@pytest.mark.parametrize(
    ("query", "lang", "text", "marked"),
    [
        ("is the sack emty", "en", "The bag is empty.", ["bag", "empty"]),
        ("the price of a tile", "en", "The app has no tile.", ["tile"]),
        ("wie viele coins", "de", "Wie viele Münzen? Eine Münze!", ["Münzen", "Münze"]),
    ],
)
def test_the_words_that_were_meant_are_marked(query, lang, text, marked):
    pieces = list(search(query, lang).mark(text))
    assert [piece for piece, hit in pieces if hit] == marked
    assert "".join(piece for piece, _ in pieces) == text


def test_words_past_the_limit_are_not_read():
    assert search(" " * QUERY_LIMIT + "telescope", "en").ids == []


@given(st.text() | st.text("aeinrstuü -'2"), st.sampled_from(["luminos", "runes"]))
def test_any_text_finds_only_topics_of_the_chosen_game(query, game):
    ids = search(query, "de", game).ids
    assert len(set(ids)) == len(ids)
    assert set(ids) <= {topic.id for topic in topics("de", game)}


def test_threads_get_the_same_answers():
    def answer(question):
        return search(question.text, question.lang).ids

    asked = questions("tuning")[::10]
    alone = [answer(question) for question in asked]
    stem.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, asked)) == alone


def test_starting_the_app_does_not_load_the_search():
    code = "import sys, companion.web.reference.lookup; print('snowballstemmer' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "False"
