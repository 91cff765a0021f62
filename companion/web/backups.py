"""Downloading a backup or the results, and restoring a backup."""

import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import Any

from flask import (
    Blueprint,
    Response,
    get_template_attribute,
    render_template,
    request,
    stream_with_context,
)
from flask.typing import ResponseReturnValue

from companion.exchange.backups import Restore, write_backup
from companion.exchange.faults import explain_file
from companion.exchange.reading import FILE_LIMIT, FILE_LIMIT_MB, read_stream
from companion.exchange.spreadsheet import write_csv
from companion.games.game import Game
from companion.games.refusal import Refusal
from companion.i18n import _, language, speaking
from companion.store import Store, StoreError
from companion.web.access import REQUEST_LIMIT, request_limit
from companion.web.context import now, store
from companion.web.errors import TROUBLES
from companion.web.responses import accepts_gzip

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

PROGRESS_GOES_HERE = "<!-- progress -->"

Writer = Callable[[Iterable[Game]], Iterator[bytes]]


@blueprint.get("")
def index() -> str:
    return _page()


@blueprint.get("/backup.json")
def backup() -> Response:
    return _download(write_backup, "application/json", "json")


@blueprint.get("/results.csv")
def results() -> Response:
    return _download(write_csv, "text/csv", "csv")


@blueprint.post("")
@request_limit(FILE_LIMIT + REQUEST_LIMIT)
def restore() -> ResponseReturnValue:
    """A quick restore gets an ordinary answer. A long one goes on while its page is sent."""
    upload = request.files.get("file")
    if not upload:
        return _page(message=_("Choose a backup file first.")), 422
    try:
        restoring = Restore(read_stream(upload.stream), store().keys.secret)
        steps = _steps(restoring, store())
        first = next(steps, None)
    except Refusal as refusal:
        return _page(message=_refused(refusal)), 422
    if first is None:
        return _page(restored=restoring)
    page = _progress(restoring, chain([first], steps), language.get())
    response = Response(stream_with_context(page))
    response.call_on_close(steps.close)  # a phone that leaves must not keep the database locked
    return response


def _page(**answer: object) -> str:
    return render_template("history/backups.html", limit=FILE_LIMIT_MB, **answer)


def _refused(refusal: Refusal) -> str:
    return _("{reason} Nothing was stored.", reason=explain_file(refusal))


def _steps(restoring: Restore, into: Store) -> Generator[int, None, None]:
    with into.archive.importing() as shelf:
        yield from restoring.run(shelf)


def _progress(restoring: Restore, steps: Iterable[int], code: str) -> Iterator[str]:
    """Each part hides the one before it, by CSS alone."""

    def part(macro: str, *values: Any) -> str:
        return str(get_template_attribute("history/restoring.html", macro)(*values))

    with speaking(code):
        head, _mark, tail = render_template("history/progress.html").partition(PROGRESS_GOES_HERE)
        yield head
        try:
            yield from (part("step", done, restoring.total) for done in steps)
            yield part("success", restoring)
        except Refusal as refusal:
            yield part("failure", _refused(refusal))
        except StoreError as error:
            yield part("failure", _(TROUBLES[error.code]))
        yield tail


def _download(write: Writer, mimetype: str, suffix: str) -> Response:
    chunks = _exported(write, store())
    response = Response(_packed(chunks) if accepts_gzip() else chunks, mimetype=mimetype)
    if accepts_gzip():
        response.content_encoding = "gzip"
    name = f"score-companion-{now():%Y-%m-%d}.{suffix}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _exported(write: Writer, source: Store) -> Iterator[bytes]:
    with source.archive.exporting() as games:
        yield from write(games)


def _packed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(5, wbits=16 + zlib.MAX_WBITS)  # the 16 asks for gzip's framing
    yield from filter(None, map(packer.compress, chunks))
    yield packer.flush()
