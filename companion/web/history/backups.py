"""Downloading a backup or the results, restoring a backup, and choosing a game's version."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from flask import (
    Blueprint,
    Response,
    current_app,
    get_template_attribute,
    redirect,
    render_template,
    request,
    stream_with_context,
    url_for,
)
from flask.typing import ResponseReturnValue

from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.exchange.backups import Restore, write_backup
from companion.exchange.faults import explain_file
from companion.exchange.reading import FILE_LIMIT, FILE_LIMIT_MB, read_stream
from companion.exchange.spreadsheet import write_csv
from companion.exchange.versions import Comparison, compare, from_text, put_in_place
from companion.i18n import LANGUAGES, _, in_language, language
from companion.store import Store, StoreError
from companion.store.archive import Batch
from companion.web.access import REQUEST_LIMIT, request_limit
from companion.web.context import host, now, store
from companion.web.host import Host

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

PROGRESS_GOES_HERE = "<!-- progress -->"
VERSIONS_SHOWN = 5
DECIMAL_COMMA = re.compile(
    r"(bg|ca|cs|da|de|el|es|et|fi|fr|hr|hu|it|lt|lv|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sr|sv|tr|uk)"
    r"(?!-mx|-us)\b"
)
"""The languages that write 1,5. Their Excel expects semicolons between the cells."""

Writer = Callable[[Iterable[Game]], Iterator[bytes]]


class Choice(NamedTuple):
    """A version that can take the stored game's place."""

    number: int
    game: Game
    comparison: Comparison


@blueprint.get("")
def index() -> str:
    return _page()


@blueprint.get("/backup.json")
def backup() -> ResponseReturnValue:
    return _download(write_backup, "application/json", "json")


@blueprint.get("/results.csv")
def results() -> ResponseReturnValue:
    return _download(partial(write_csv, separator=_csv_separator()), "text/csv", "csv")


@blueprint.post("")
@request_limit(FILE_LIMIT + REQUEST_LIMIT)
def restore() -> ResponseReturnValue:
    """A quick restore gets an ordinary answer. A long one goes on while its page is sent."""
    upload = request.files.get("file")
    if not upload:
        return _page(message=_("Choose a backup file first.")), 422
    try:
        restoring = Restore(read_stream(upload.stream), store().keys.secret, "offer")
        steps = _steps(restoring, store(), host(), _earlier_attempts(upload.filename, restoring))
        first = next(steps, None)
    except Refusal as refusal:
        return _page(message=_refused(refusal)), 422
    if first is None:
        return _page(restored=restoring)
    page = _progress(restoring, chain([first], steps), language.get())
    response = Response(stream_with_context(page))
    response.call_on_close(steps.close)  # a phone that leaves must not keep the database locked
    return response


@blueprint.post("/versions")
def take_version() -> ResponseReturnValue:
    """One version of a batch, or all. Each can be taken only once, so a repeat does nothing."""
    batch, number = request.form.get("batch", ""), request.form.get("version")
    with store().archive.importing() as stored_games:
        moment, taken = now(), 0
        for record in stored_games.take_out(batch, number):
            if game := from_text(record):
                put_in_place(stored_games, game, moment)
                taken += 1
    return redirect(url_for(".version_taken", count=taken), 303)


@blueprint.get("/versions")
def version_taken() -> str:
    """A page of its own, so that a second tap does not land on the next game's button."""
    count = request.args.get("count", 0, type=int)
    offers = any(batch.offered for batch in store().archive.batches(0))
    return render_template("backups/version_taken.html", count=count, offers=offers)


@blueprint.post("/keep")
def keep_stored() -> ResponseReturnValue:
    with store().archive.importing() as stored_games:
        stored_games.withdraw_offers()
    return redirect(url_for(".index"), 303)


def _page(**answer: object) -> str:
    batches = []
    with suppress(StoreError):  # a damaged database is when this page is needed most
        batches = [(batch, [*_choices(batch)]) for batch in store().archive.batches(VERSIONS_SHOWN)]
    return render_template("backups/index.html", limit=FILE_LIMIT_MB, batches=batches, **answer)


def _choices(batch: Batch) -> Iterator[Choice]:
    for number, record in batch.first:
        if game := from_text(record):
            saved = None
            with suppress(StoreError):
                saved = store().games.load(game.id)
            yield Choice(number, game, compare(game, saved.game if saved else None))


def _refused(refusal: Refusal) -> str:
    return _("{reason} Nothing was stored.", reason=explain_file(refusal))


def _earlier_attempts(filename: str | None, restoring: Restore) -> list[Restore]:
    """A double tap sends one form twice, and the browser shows only the second answer."""
    form = (request.form.get("id") or object(), filename, restoring.size)
    latest: dict[object, list[Restore]] = current_app.extensions.get("restore", {})
    attempts = latest.get(form, [])
    current_app.extensions["restore"] = {form: attempts}
    return attempts


def _steps(
    restoring: Restore, into: Store, told: Host, attempts: list[Restore]
) -> Generator[int, None, None]:
    with into.archive.importing() as stored_games:
        stored_games.withdraw_offers()
        yield from restoring.run(stored_games)
        if attempts and not (restoring.added or restoring.brought_back):
            restoring.report_like(attempts[-1])
        attempts.append(restoring)
    told.backup_restored()


def _progress(restoring: Restore, steps: Iterable[int], code: str) -> Iterator[str]:
    """Each part hides the one before it, by CSS alone."""

    def part(macro: str, *values: Any) -> str:
        return str(get_template_attribute("backups/restoring.html", macro)(*values))

    with in_language(code):
        head, _mark, tail = render_template("backups/progress.html").partition(PROGRESS_GOES_HERE)
        yield head
        try:
            yield from (part("step", done, restoring.total) for done in steps)
            yield part("success", restoring, True)
        except Refusal as refusal:
            yield part("failure", _refused(refusal))
        except StoreError as error:
            yield part("failure", _(host().store_errors[error.code]))
        yield tail


def _csv_separator() -> str:
    """By the page's language. A Dutch browser gets English pages, but its Excel is Dutch."""
    browser = (request.accept_languages.best or "").lower()
    has_own_pages = browser.partition("-")[0] in LANGUAGES
    codes = [language.get()] if has_own_pages else [language.get(), browser]
    return ";" if any(map(DECIMAL_COMMA.match, codes)) else ","


def _download(write: Writer, mimetype: str, suffix: str) -> ResponseReturnValue:
    """It is written whole before it is sent, so that damaged games can be named first."""
    with store().archive.readable() as readable:
        content = b"".join(write(saved.game for saved in readable.games()))
    if readable.left_out:
        store().watch().report_trouble("damaged")
    if readable.left_out and "readable" not in request.args:
        return render_template("backups/damaged.html", damaged=readable.left_out), 409
    response = Response(content, mimetype=mimetype)
    incomplete = "-incomplete" if readable.left_out else ""
    name = f"score-companion-{now().astimezone():%Y-%m-%d-%H%M}{incomplete}.{suffix}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    if write is write_backup:
        host().backup_made(response, [game.id for game in readable.left_out])
    return response
