import gzip
import re

import pytest

from companion.server import addresses
from companion.server.addresses import Hosting
from tests.phones import words

HOSTILE = '<i x="y">{name}%s\'&'


def test_a_game_starts_with_defaults_and_resumes_from_the_home_page(client):
    game = client.start("runes", count=3)
    record = client.record(game)
    assert record["players"] == ["", "", ""]
    assert record["options"] == {"variant": "adventurer", "overbuild_others": True}
    assert f'href="{game}"' in client.get("/").text


def test_runes_takes_its_options(client):
    colours = ["white", "red", "blue", "green", "yellow"]
    game = client.start("runes", variant="explorer", overbuild_others="true", coin_colours=colours)
    options = {"variant": "explorer", "overbuild_others": True, "coin_colours": ["white", "red"]}
    assert client.record(game)["options"] == options
    assert not client.record(client.start("runes", overbuild_others="false"))["options"][
        "overbuild_others"
    ]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"count": 6}, "Runes is for 2 to 5 players."),
        ({"count": "many"}, "“many” is not possible"),
        ({"players-1": "x" * 41}, "40 characters at most"),
        ({"players-2": "Cleo"}, "With 2 players, there is no seat for Cleo."),
        ({"variant": " "}, "is not possible"),
        ({"variant": "wizard"}, "“wizard” is not possible"),
        ({"coin_colours": ["red", "red"]}, "a coin colour of their own"),
    ],
)
def test_a_refused_set_up_keeps_the_names(client, store, fields, reason):
    response = client.send("/games", {"game": "runes", "count": 2, "players-0": "Anna", **fields})
    assert response.status_code == 422
    assert reason in words(response)
    assert 'value="Anna"' in response.text
    assert store.games.unfinished(1) == []


def test_a_double_tap_starts_one_game_but_a_used_form_starts_another(client):
    first = client.start(id="one-form")
    assert client.start(id="one-form") == first
    client.enter(first, "marker", player=0, symbol="sun")
    assert client.start(id="one-form") != first


def test_recent_names_are_offered_once_each_as_they_are_usually_spelt(client):
    client.start("luminos", "Anna", "Ben")
    client.start("runes", "Cleo", "anna")
    offered = re.findall(r'<option value="(\w+)"></option>', client.get("/new/luminos").text)
    assert offered == ["Cleo", "Anna", "Ben"]


def test_renaming_changes_only_the_names_that_are_sent(client):
    game = client.start("luminos", "Anna", "Ben")
    assert client.send(f"{game}/players", {"players-1": " Jürgen "}).status_code == 303
    refused = client.send(f"{game}/players", {"players-0": "Zoe", "players-1": "y" * 41})
    assert refused.status_code == 422
    assert 'value="Zoe"' in refused.text
    assert client.record(game)["players"] == ["Anna", "Jürgen"]


@pytest.mark.parametrize("kind", ["luminos", "runes"])
def test_names_stay_text_everywhere(client, kind):
    game = client.start(kind, HOSTILE, HOSTILE)
    client.enter(game, "marker", player=0, symbol="sun")
    client.enter(game, "stone", player=0, colour="grey", matches=2)
    client.enter(game, "overbuild", player=1, colour="grey", matches=3, owner=0, coins=2)
    pages = [
        client.get(game + tail) for tail in ("", "?panel=log", "?panel=names", "?panel=finish")
    ]
    pages += [client.get("/"), client.get(f"/new/{kind}")]
    client.enter(game, "finish", early="true")
    pages.append(client.get(game))
    assert all('<i x="y">' not in page.text for page in pages)
    assert f"{HOSTILE} (2)" in words(pages[-1])


def test_a_game_has_one_rematch_with_the_same_table(client):
    game = client.start("runes", "Anna", "", variant="explorer")
    assert client.send(f"{game}/rematch").status_code == 422
    client.enter(game, "tray", player=0, coins=0)
    rematch = client.send(f"{game}/rematch").location
    assert client.send(f"{game}/rematch").location == rematch != game
    old, new = client.record(game), client.record(rematch)
    assert (new["players"], new["options"], new["events"]) == (old["players"], old["options"], [])
    assert "Player 2 starts." in words(client.get(rematch))


@pytest.mark.parametrize(
    ("variant", "offered", "hidden"),
    [
        ("adventurer", ["Ritual", "Replace coins", "Steal a rune stone", "Whose stone"], []),
        ("explorer", ["Ritual", "Extra coins"], ["Replace coins", "Steal", "Whose stone"]),
        ("little_explorer", ["Overbuild"], ["Ritual", "Extra coins", "Whose stone"]),
    ],
)
def test_childrens_variants_hide_what_they_forbid(client, variant, offered, hidden):
    game = client.start("runes", variant=variant)
    page = client.get(game).text
    assert [text for text in offered if text not in page] == []
    assert [text for text in hidden if text in page] == []


@pytest.mark.parametrize(
    ("sheets", "verdict"),
    [
        (([4], [2, 2]), "Ben wins Level on 21 points, so more complete rows decide: 2 against 1."),
        (([4], [4]), "Anna and Ben share the win Level on 21 points and on complete rows (1)"),
    ],
)
def test_a_result_gives_the_reason_for_a_tie(client, sheets, verdict):
    game = client.start("luminos", "Anna", "Ben")
    for seat, column in enumerate(sheets):
        client.enter(game, "sheet", player=seat, sun=column, moon=column, star=column)
    client.enter(game, "finish", early="true")
    assert verdict in words(client.get(game))


def test_invite_from_localhost_offers_the_addresses_that_phones_can_reach(app, client, monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.0.2.1", "127.0.0.1", "192.0.2.2"])
    app.extensions["host"].hosting = Hosting(port=8000)
    game = client.start()
    links = re.findall(r'class="address"><a href="(.*?)"', client.get(f"{game}?panel=invite").text)
    assert links == [f"http://192.0.2.1:8000{game}", f"http://192.0.2.2:8000{game}"]


def test_invite_says_so_when_no_phone_can_connect(client):
    assert "No other phone can connect" in words(client.get(f"{client.start()}?panel=invite"))


@pytest.mark.parametrize(
    ("header", "code"),
    [("de-AT,en;q=0.8", "de"), ("fr-CA", "fr"), ("ja, en;q=0.5, de;q=0.4", "en"), ("ja", "en")],
)
def test_the_language_follows_the_browser_until_one_is_chosen(client, header, code):
    headers = {"Accept-Language": header}
    assert f'<html lang="{code}"' in client.get("/", headers=headers).text
    client.get("/tally?lang=de")
    assert '<html lang="de"' in client.get("/nowhere", headers=headers).text


def test_text_goes_out_compressed_and_assets_are_cached_for_good(client):
    page = client.get("/", headers={"Accept-Encoding": "gzip"})
    style = re.search(r'href="(/static/.*?\.css)"', gzip.decompress(page.data).decode())[1]
    response = client.get(style, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.data) == client.get(style).data
    assert "immutable" in response.headers["Cache-Control"]
    for name in "../pyproject.toml", "css/base,missing.css", "css/../js/play.css":
        assert client.get(f"/static/x/{name}").status_code == 404


def test_two_phones_renaming_different_seats_keep_both(client):
    game = client.start("luminos", "A", "B")
    for names in ("Anna", "B"), ("A", "Ben"):
        form = {"players-0": names[0], "players-1": names[1], "was-0": "A", "was-1": "B"}
        client.send(f"{game}/players", form)
    assert client.record(game)["players"] == ["Anna", "Ben"]


def test_a_deleted_game_says_so(client, guest):
    game = client.start()
    client.send(f"{game}/delete")
    response = guest.get(game)
    assert response.status_code == 404
    assert "This game has been deleted" in words(response)


def test_undo_asks_first_in_a_game_of_long_ago(client):
    today, old = client.start(), client.start()
    for game in today, old:
        client.enter(game, "finish", early="true")
    client.send(f"{old}/date", day="2024-05-04")
    assert ['name="target"' in client.get(game).text for game in (today, old)] == [True, False]
    asked = client.get(f"{old}?panel=reopen")
    assert "This takes back “Game finished early”." in words(asked)
    client.enter(old, "undo", target=re.search(r'name="target" value="(.+?)"', asked.text)[1])
    assert client.events(old) == []


def test_each_phone_gets_the_board_in_its_own_language_and_order(client):
    game = client.start("luminos", "Anna", "Ben")
    client.enter(game, "score", player=0, symbols="sun", value=3)
    english, german, bens = (
        client.get(f"{game}/live?{query}").json for query in ("lang=en", "lang=de", "lang=en&me=1")
    )
    assert ["Sonne" in each["board"] for each in (english, german)] == [False, True]
    assert ["Sonne" in each["data"]["undo"][0]["says"] for each in (english, german)] == [
        False,
        True,
    ]
    assert [re.search(r"seat-(\d)", each["board"])[1] for each in (english, bens)] == ["0", "1"]
