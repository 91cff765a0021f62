"""The printables, and a finished game's result as a PDF."""

import re
from collections.abc import Sequence
from datetime import timedelta, timezone
from hashlib import sha256

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from companion import pdf
from companion.i18n import LANGUAGES, _, in_language, language, shorten
from companion.pdf.options import PAGES, PAPERS, Paper, choose, paper_for
from companion.web.access import public
from companion.web.context import host, saved_game
from companion.web.errors import error_page

blueprint = Blueprint("printing", __name__)

PARAMETERS = ("paper", "pages", "size", "players", "name", "language", "lang")
"""`lang` changes the language of the whole app, as on any page; `language` only the PDF's."""
RESULT_PARAMETERS = (*PARAMETERS, "utc_offset")
UTC_OFFSETS = range(-24 * 60 + 1, 24 * 60)
"""In minutes. A zone's name would need tzdata, which Windows and Pyodide lack."""
OTHER_SCRIPTS = re.compile("[^\x00-\u052f\u1e00-\u206f]")
"""Anything but Latin, Greek, Cyrillic and punctuation."""


@blueprint.get("/print")
@public
def index() -> str:
    return _page()


@blueprint.get("/print/<name>.pdf")
@public
def printable(name: str) -> ResponseReturnValue:
    try:
        wanted = pdf.find(name)
    except pdf.BadOption as problem:
        return _page(str(problem)), 404
    try:
        code, paper = _language_and_paper(PARAMETERS)
        options = wanted.read_options(
            {**request.args.to_dict(), "paper": paper}, request.args.getlist("name")
        )
    except pdf.BadOption as problem:
        return _page(str(problem), refused=name), 400
    with in_language(code):
        return _send(pdf.render(name, options), f"{name}-{code}-{paper}.pdf")


@blueprint.get("/games/<game_id>/result.pdf")
def result(game_id: str) -> Response:
    game = saved_game().game
    if not game.finished:
        message = _("The result can be printed once the game is finished.")
        return error_page(409, _("No result yet"), message)
    try:
        code, paper = _language_and_paper(RESULT_PARAMETERS)
        day = game.started_at.astimezone(_phones_zone()).date()
    except pdf.BadOption as problem:
        return error_page(400, _("That did not work"), str(problem))
    # The hash tells the games of one day apart, and does not give away their secret ids.
    name = f"{game.rules.name}-{day}-{sha256(game.id.encode()).hexdigest()[:6]}.pdf"
    with in_language(code):
        return _send(pdf.render_result(game, day, paper), name)


@blueprint.app_template_global()
def uses_other_scripts(names: Sequence[str]) -> bool:
    """Cheaper than asking the font, which a game's page should not have to load."""
    return any(map(OTHER_SCRIPTS.search, names))


def _phones_zone() -> timezone | None:
    """None, for this computer's zone, unless the page's script has sent the phone's."""
    minutes = request.args.get("utc_offset")
    return (
        timezone(timedelta(minutes=choose("utc_offset", minutes, UTC_OFFSETS))) if minutes else None
    )


def _language_and_paper(known: Sequence[str]) -> tuple[str, Paper]:
    """Also makes sure that the address has no option which would be ignored in silence."""
    args, known = request.args, [*known, *pdf.own_options()]
    for key in args:
        if key not in known:
            values = {"option": shorten(key), "valid": ", ".join(known)}
            raise pdf.BadOption(_("There is no option “{option}”. Choose from: {valid}.", **values))
    code = choose("language", args.get("language") or args.get("lang") or language.get(), LANGUAGES)
    return code, choose("paper", args.get("paper") or _usual_paper(), PAPERS)


def _usual_paper() -> Paper:
    wishes = sorted(request.accept_languages, key=lambda wish: -wish[1])
    return paper_for([tag for tag, quality in wishes if quality])


def _send(data: bytes, filename: str) -> Response:
    """Chrome blocks a PDF that is downloaded over plain http, so a server has it shown instead.

    Without a server there is always HTTPS, and an installed app has no Back to leave a viewer by.
    """
    disposition = "inline" if host().shared else "attachment"
    headers = {"Content-Disposition": f'{disposition}; filename="{filename}"'}
    return Response(data, mimetype="application/pdf", headers=headers)


def _page(message: str | None = None, refused: str | None = None) -> str:
    """The form of the `refused` printable comes back as it was filled in."""
    return render_template(
        "print/index.html",
        printables=pdf.PRINTABLES,
        message=message,
        refused=refused,
        paper=_usual_paper(),
        most_pages=PAGES[-1],
    )
