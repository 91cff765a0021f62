import re
from datetime import timedelta

import pytest

from companion.server import create_app, guesses
from companion.server.addresses import Hosting
from companion.store import Store
from companion.store.keys import spaced_key
from companion.web import access
from companion.web.context import now
from tests.phones import Phone, words

HOUSEHOLD_PAGES = ["/", "/new/luminos", "/history", "/stats", "/invite"]
SUN = {"player": 0, "symbols": "sun", "value": 3}


def phone_of(store, hosting):
    app = create_app(store, hosting)
    app.test_client_class = Phone
    return app.test_client()


@pytest.mark.parametrize("path", HOUSEHOLD_PAGES)
def test_household_pages_ask_for_the_key(client, guest, path):
    assert client.get(path).status_code == 200
    refused = guest.get(path)
    assert refused.status_code == 403
    assert 'name="key"' in refused.text


def test_a_guest_cannot_start_a_game(guest, store):
    assert guest.send("/games", game="luminos", count=2).status_code == 403
    assert store.games.unfinished(1) == []


@pytest.mark.parametrize("path", ["/rules", "/print", "/tally", "/manifest.webmanifest"])
def test_anyone_may_see(guest, path):
    assert guest.get(path).status_code == 200


def test_the_qr_codes_key_leaves_the_address_bar(guest, store):
    response = guest.get(f"/?key={store.keys.household()}")
    assert (response.status_code, response.location) == (303, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert store.keys.household() not in response.headers["Set-Cookie"] + guest.get("/").text


def test_the_key_is_taken_in_any_case_or_spacing(guest, store):
    guest.send("/key", key=f" {spaced_key(store.keys.household())}-")
    assert guest.get("/").status_code == 200


def test_wrong_guesses_are_slowed_even_if_one_is_right(guest, store, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(guesses, "monotonic", lambda: clock[0])
    assert [guest.send("/key", key="wröng").status_code for _ in range(6)] == [403] * 5 + [429]
    assert guest.get(f"/?key={store.keys.household()}").status_code == 429
    clock[0] += 1
    assert 'value="wrong"' in guest.send("/key", key="wrong").text
    assert guest.send("/key", key="wrong").headers["Retry-After"] == "2"
    clock[0] += 2
    assert guest.send("/key", key=store.keys.household()).status_code == 303


def test_a_new_key_signs_every_phone_out_but_links_still_work(client, store):
    game = client.start()
    store.keys.replace_household()
    assert (client.get("/").status_code, client.get(game).status_code) == (403, 200)


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8765", "[::1]:8765", "[nonsense"])
@pytest.mark.parametrize("peer", ["127.0.0.1", "::1"])
def test_the_computer_itself_needs_the_key_too(app, store, host, peer):
    bare = app.test_client(use_cookies=False)
    for path in [*HOUSEHOLD_PAGES, "/backups/backup.json"]:
        refused = bare.get(path, headers={"Host": host}, environ_base={"REMOTE_ADDR": peer})
        assert refused.status_code == 403
        assert store.keys.household() not in refused.text


def test_a_visitor_without_the_key_is_offered_all_that_needs_none(guest):
    page = guest.get("/")
    assert (page.status_code, "Welcome" in words(page)) == (403, True)
    assert {"/rules", "/print", "/tally"} <= set(re.findall(r'<a href="([^"]*)"', page.text))


def test_the_key_is_one_tap_from_the_home_page_but_not_on_it(client, store):
    home, key = client.get("/").text, store.keys.household()
    assert (key in home, spaced_key(key) in home, 'href="/invite"' in home) == (False, False, True)
    assert spaced_key(key) in words(client.get("/invite"))
    phone = phone_of(store, Hosting("192.168.1.20"))
    phone.get(f"/?key={key}")
    assert f'href="http://192.168.1.20:8765/?key={key}"' in phone.get("/invite").text


def test_a_link_plays_its_game_and_its_rematch_and_sees_nothing_else(client, guest):
    other, game = client.start("runes", "Secret", "Ben"), client.start()
    assert guest.enter(game, "finish", early="true").status_code == 303
    rematch = guest.send(f"{game}/rematch").location
    page = guest.get(rematch)
    assert page.status_code == 200
    assert "Secret" not in page.text
    assert other not in page.text


@pytest.mark.parametrize("tail", ["", "/record.json", "/live", "/events", "/players", "/rematch"])
def test_an_unknown_game_is_404(client, tail):
    path = f"/games/no-such-game-at-all{tail}"
    posts = tail in ("/events", "/players", "/rematch")
    assert (client.send(path) if posts else client.get(path)).status_code == 404


def test_a_day_after_the_end_the_link_only_reads(client, guest, monkeypatch):
    game = client.start()
    guest.enter(game, "finish", early="true", id="the-finish")
    monkeypatch.setattr(access, "now", lambda: now() + timedelta(hours=25))
    refused = [
        guest.enter(game, "undo", target="the-finish"),
        guest.enter(game, "nonsense"),
        guest.enter(game, "confirm", target="the-finish"),
        guest.send(f"{game}/players", {"players-0": "Eve"}),
        guest.send(f"{game}/rematch"),
    ]
    assert [response.status_code for response in refused] == [403] * 5
    assert "<form" not in guest.get(game).text
    assert guest.enter(game, "finish", early="true", id="the-finish").status_code == 303
    assert client.enter(game, "undo", target="the-finish").status_code == 303


def test_a_link_that_only_reads_leads_to_no_rematch(client, guest, monkeypatch):
    game = client.start()
    guest.enter(game, "finish", early="true")
    rematch = guest.send(f"{game}/rematch").location.split("/")[-1]
    assert rematch in guest.get(game).text
    monkeypatch.setattr(access, "now", lambda: now() + timedelta(hours=25))
    tails = "", "/live", "/record.json", "?panel=menu", "/share"
    answers = [guest.get(game + tail) for tail in tails] + [guest.send(f"{game}/rematch")]
    assert [answer.request.path for answer in answers if rematch in answer.text] == []
    assert rematch in client.get(game).text


def test_every_post_needs_its_own_phones_csrf_token(app, client, guest):
    game = client.start()
    routes = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    assert len(routes) > 8
    for route in routes:
        path = re.sub(r"<.*?>", "x", route.replace("/games/<game_id>", game))
        for token in ("", "nonsense", guest.token()):
            assert client.post(path, data={"csrf_token": token}).status_code == 400, route


def test_a_stale_form_is_offered_again_only_if_it_was_ours(client):
    game = client.start()
    fields = {"id": "stale-form", "type": "score", **SUN}
    ours = client.post(
        f"{game}/events", data=fields, headers={"Referer": f"http://localhost{game}"}
    )
    theirs = client.post(f"{game}/events", data=fields, headers={"Referer": "http://other.test/"})
    assert 'value="stale-form"' in ours.text
    assert "stale-form" not in theirs.text


def test_tokens_and_cookies_outlive_a_restart(client, tmp_path):
    token = client.token()
    with Store(tmp_path / "data") as reopened:
        client.application = create_app(reopened, Hosting())
        response = client.post("/games", data={"csrf_token": token, "game": "runes", "count": 2})
    assert response.status_code == 303


def test_a_request_over_the_limit_is_refused_by_name(client):
    response = client.enter(client.start(), "score", **SUN, padding="x" * 66_000)
    assert response.status_code == 413
    assert "64 kB" in words(response)


@pytest.mark.parametrize("path", ["/", "/nowhere", "/tally"])
def test_pages_are_locked_down(client, path):
    response = client.get(path)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]
    assert response.headers["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("arrives_as", ["/scores", ""], ids=["prefix kept", "prefix stripped"])
def test_under_a_prefix_links_and_secure_cookies_stay_below_it(store, arrives_as):
    phone = phone_of(store, Hosting(public_url="https://home.test/scores"))
    response = phone.get(f"{arrives_as}/?key={store.keys.household()}")
    assert response.location == "/scores/"
    assert {"Secure", "Path=/scores"} <= set(response.headers["Set-Cookie"].split("; "))
    links = re.findall(r'(?:href|src|action)="(/[^"]*)"', phone.get(f"{arrives_as}/history").text)
    assert links
    assert all(link.startswith("/scores/") for link in links)
