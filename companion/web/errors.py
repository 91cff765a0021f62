"""Error pages: each names its cause, and offers the way on."""

from flask import Flask, Response, g, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from companion.i18n import _
from companion.store import StoreError
from companion.web.access import REQUEST_LIMIT, csrf_token
from companion.web.context import from_script, host, visitor
from companion.web.host import Slot
from companion.web.responses import json_response


class ReadOnly(HTTPException):
    code = 403


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(StoreError, _store_error)


def error_page(
    status: int,
    title: str,
    message: str,
    *,
    resend: bool = False,
    damaged: str | None = None,
    remedy: Slot | None = None,
) -> Response:
    """With `resend`, the page holds the form that was sent, ready to be sent again.

    With the id of a `damaged` game, it offers to delete that. The host fills the slot `remedy`.
    """
    if from_script():
        return json_response({"message": message, "token": csrf_token()}, status)
    fields = list(request.form.items(multi=True)) if resend and not request.files else []
    page = render_template(
        "error.html",
        title=title,
        message=message,
        fields=fields,
        saved=g.get("saved"),
        damaged=damaged,
        remedy=remedy,
    )
    return make_response(page, status)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, BadHost | SecurityError):  # without a host, no page can be linked together
        return Response(error.description, status, mimetype="text/plain")
    if isinstance(error, ReadOnly):
        message = _("This game ended more than a day ago. Only the household can change it now.")
        return error_page(status, _("This game is closed"), message)
    if status == 404 and g.get("saved"):
        message = _("This game has been deleted. The household can bring it back in the history.")
        return error_page(status, _("Deleted"), message)
    if status == 404 and "saved" in g:
        return error_page(status, _("Nothing here"), host().why_no_game(), remedy="no_game")
    if status == 404:
        message = _("Check the link: a part of it may be missing.")
        return error_page(status, _("Nothing here"), message)
    if status == 413:
        limit = request.max_content_length or REQUEST_LIMIT
        if limit == REQUEST_LIMIT:
            message = _("The limit is {most} kB. Nothing was saved.", most=limit // 1024)
        else:
            message = _("The limit is {most} MB. Nothing was saved.", most=limit // 2**20)
        return error_page(status, _("That is too much at once"), message)
    if status >= 500:
        message = _("The fault is the app's. Everything that was saved before is safe.")
        return error_page(status, _("Something went wrong"), message)
    message = _("The app does not understand this request. Nothing was changed.")
    response = error_page(status, _("That did not work"), message)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _stale_form(_error: CSRFError) -> Response:
    """Only a form from our own pages is offered again, or another site could put words in."""
    home = f"{host().public_url}/" if host().public_url else request.host_url
    message = _("Nothing was saved. The page was out of date, or this browser blocks cookies.")
    ours = (request.referrer or "").startswith(home)
    return error_page(400, _("Please try that again"), message, resend=ours)


def _store_error(error: StoreError) -> Response:
    message, game_id = _(host().store_errors[error.code]), (request.view_args or {}).get("game_id")
    remedy: Slot | None = "damaged" if error.code == "damaged" else None
    if request.method == "POST":
        return error_page(503, _("Not saved"), message, resend=True, remedy=remedy)
    if error.code == "damaged" and game_id:
        message = message if visitor().household else _("The household can repair or delete it.")
        return error_page(409, _("This game is damaged"), message, damaged=game_id, remedy=remedy)
    return error_page(503, _("This cannot be shown"), message, remedy=remedy)
