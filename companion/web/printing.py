"""The printables, and a finished game's result as a PDF."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from companion import pdf
from companion.games.runes.facts import VARIANTS
from companion.i18n import LANGUAGES, _, language, speaking
from companion.i18n.runes import variant_name
from companion.pdf.catalogue import OPTIONS
from companion.pdf.order import PAGES, PAPERS, Paper, choose, paper_for, quotable
from companion.web.access import public
from companion.web.context import saved_game
from companion.web.errors import error_page

blueprint = Blueprint("printing", __name__)

PARAMETERS = (*OPTIONS, "name", "language", "lang")
"""`lang` changes the language of the whole app, as on any page; `language` only the PDF's."""


@blueprint.get("/print")
@public
def index() -> str:
    return _page()


@blueprint.get("/print/<name>.pdf")
@public
def printable(name: str) -> ResponseReturnValue:
    try:
        wanted = pdf.find(name)
    except pdf.BadOrder as problem:
        return _page(str(problem)), 404
    try:
        code, paper = _language_and_paper()
        order = wanted.order(
            {**request.args.to_dict(), "paper": paper}, request.args.getlist("name")
        )
    except pdf.BadOrder as problem:
        return _page(str(problem), refused=name), 400
    with speaking(code):
        return _download(pdf.render(name, order), f"{name}-{code}-{paper}.pdf")


@blueprint.get("/games/<game_id>/result.pdf")
def result(game_id: str) -> Response:
    game = saved_game().game
    if not game.finished:
        message = _("The result can be printed once the game is finished.")
        return error_page(409, _("No result yet"), message)
    try:
        code, paper = _language_and_paper()
    except pdf.BadOrder as problem:
        return error_page(400, _("That did not work"), str(problem))
    name = f"{game.rules.name}-{game.started_at.astimezone():%Y-%m-%d}.pdf"
    with speaking(code):
        return _download(pdf.render_result(game, paper), name)


def _language_and_paper() -> tuple[str, Paper]:
    """Also makes sure that the address has no option which would be ignored in silence."""
    args = request.args
    for key in args:
        if key not in PARAMETERS:
            values = {"option": quotable(key), "valid": ", ".join(PARAMETERS)}
            raise pdf.BadOrder(_("There is no option “{option}”. Choose from: {valid}.", **values))
    code = choose("language", args.get("language") or args.get("lang") or language.get(), LANGUAGES)
    return code, choose("paper", args.get("paper") or _usual_paper(), PAPERS)


def _usual_paper() -> Paper:
    wishes = sorted(request.accept_languages, key=lambda wish: -wish[1])
    return paper_for([tag for tag, quality in wishes if quality])


def _download(data: bytes, filename: str) -> Response:
    """As an attachment, since some browsers' PDF viewers stay blank under our strict CSP."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(data, mimetype="application/pdf", headers=headers)


def _page(message: str | None = None, refused: str | None = None) -> str:
    """The form of the `refused` printable comes back as it was filled in."""
    return render_template(
        "print/index.html",
        printables=pdf.PRINTABLES,
        message=message,
        refused=refused,
        paper=_usual_paper(),
        variants={variant: variant_name(variant) for variant in VARIANTS},
        most_pages=PAGES[-1],
    )
