"""The print page, its PDFs, and a game's result as a PDF."""

import re
from datetime import datetime, timedelta

import pytest

from companion.i18n import LANGUAGES
from companion.pdf import PRINTABLES
from tests.pdf.paper import pages, text
from tests.phones import words


@pytest.mark.parametrize("code", LANGUAGES)
def test_anyone_sees_a_picture_and_a_working_form_for_each(guest, code):
    page = guest.get(f"/print?lang={code}").text
    forms = re.findall(r'<form[^>]* action="([^"]+)".*?<img\s+src="([^"]+)"', page, flags=re.S)
    assert [action for action, _picture in forms] == [f"/print/{n}.pdf" for n in PRINTABLES]
    for action, picture in forms:
        assert picture.endswith(f"-{code}.webp")
        assert guest.get(picture).mimetype == "image/webp"
        assert guest.get(action).mimetype == "application/pdf"


@pytest.mark.parametrize(
    ("locale", "paper", "width"),
    [("en-US,en;q=0.9", "letter", 215.9), ("de,en-US;q=0.7", "a4", 210)],
)
def test_paper_follows_the_browser(guest, locale, paper, width):
    headers = {"Accept-Language": locale}
    assert f'value="{paper}" selected' in guest.get("/print", headers=headers).text
    assert pages(guest.get("/print/runes-card.pdf", headers=headers).data)[0].size[0] == width


def test_options_reach_the_pdf_and_leave_the_apps_language_alone(guest):
    query = "language=de&paper=letter&pages=2&size=large&players=2&name=Ελένη&name=&name=&name="
    response = guest.get(f"/print/luminos-pad.pdf?{query}")
    first, second = pages(response.data)
    assert "Gesamt Ελένη" in first.text
    assert "Gesamt Name" in second.text
    assert response.headers["Content-Disposition"] == 'inline; filename="luminos-pad-de-letter.pdf"'
    assert "Open PDF" in guest.get("/print").text


def test_lang_works_as_on_any_page(guest):
    assert "Entdecker" in text(guest.get("/print/runes-card.pdf?lang=de&variant=explorer").data)


@pytest.mark.parametrize(
    ("address", "status", "valid"),
    [
        ("chess.pdf", 404, "luminos-pad, luminos-card, runes-tracker, runes-card"),
        ("luminos-pad.pdf?paper=a3", 400, "a4, letter"),
        ("luminos-pad.pdf?language=xx", 400, ", ".join(LANGUAGES)),
        ("luminos-pad.pdf?pages=-1", 400, "1–50"),
        ("runes-tracker.pdf?players=%00", 400, "2, 3, 4, 5"),
        (
            "runes-card.pdf?colour=red",
            400,
            "paper, pages, size, players, name, language, lang, variant",
        ),
    ],
)
def test_unknown_name_or_option_lists_the_valid_ones(guest, address, status, valid):
    response = guest.get(f"/print/{address}")
    assert response.status_code == status
    assert valid in words(response)


def test_refused_form_comes_back_filled_in(guest):
    response = guest.get("/print/luminos-pad.pdf?paper=letter&players=2&name=A&name=&name=<b>")
    assert response.status_code == 400
    assert "more names than players" in words(response)
    assert re.findall('name="name" value="(.*?)"', response.text) == ["A", "", "&lt;b&gt;", ""]
    assert 'value="letter" selected' in response.text


@pytest.mark.parametrize("kind", ["luminos", "runes"])
def test_the_link_gives_the_result_and_the_result_does_not_give_the_link(client, guest, kind):
    game = client.start(kind, "Anna", "Ben")
    client.enter(game, "finish", early="true")
    response = guest.get(f"{game}/result.pdf?paper=letter")
    (page,) = pages(response.data)
    assert "Anna and Ben share the win" in page.text
    assert page.size[0] == 215.9
    secret = game.rpartition("/")[2]
    assert secret not in page.text + str(response.headers) + response.data.decode("latin-1")
    assert guest.get(f"{game}/result.pdf?paper=a3").status_code == 400


def test_no_result_for_an_unfinished_or_unknown_game(client):
    response = client.get(f"{client.start()}/result.pdf")
    assert response.status_code == 409
    assert "once the game is finished" in words(response)
    assert client.get("/games/no-such-game-anywhere/result.pdf").status_code == 404


def finished(client, *names):
    game = client.start("luminos", *names)
    client.enter(game, "finish", early="true")
    return game


def test_a_result_is_dated_in_the_phones_zone(client):
    game = finished(client)
    started = datetime.fromisoformat(client.record(game)["started_at"])
    for hours in (-12, 14):  # always two different days
        day = started + timedelta(hours=hours)
        response = client.get(f"{game}/result.pdf?utc_offset={hours * 60}")
        assert f"{day:%B} {day.day}, {day.year}" in text(response.data)
        assert f"luminos-{day:%Y-%m-%d}-" in response.headers["Content-Disposition"]
    for bad in ("1440", "NaN", "Europe/Berlin"):
        assert client.get(f"{game}/result.pdf?utc_offset={bad}").status_code == 400


def test_results_of_one_day_have_file_names_of_their_own(client):
    one, other = finished(client), finished(client)
    names = [
        client.get(f"{g}/result.pdf").headers["Content-Disposition"] for g in (one, one, other)
    ]
    assert names[0] == names[1] != names[2]


def test_without_a_server_a_pdf_is_saved_and_the_page_stays(app, guest, monkeypatch):
    monkeypatch.setattr(type(app.extensions["host"]), "shared", False)
    assert (
        guest.get("/print/runes-card.pdf").headers["Content-Disposition"].startswith("attachment")
    )
    assert "Download PDF" in guest.get("/print").text
