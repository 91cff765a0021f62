"""What every response carries: the security headers, and compression."""

import gzip

from flask import Flask, Response, request
from msgspec import json

HEADERS = {"X-Content-Type-Options": "nosniff", "Vary": "Accept-Encoding"}
DOCUMENT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    # A game's address is its key, so it must not reach another site.
    "Referrer-Policy": "same-origin",
}
NEVER_DOCUMENTS = {"text/css", "text/javascript"}
COMPRESSED = {"text/html", "application/json", "text/csv"}
WORTH_COMPRESSING = 500


def install(app: Flask) -> None:
    app.after_request(_finish)


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, mimetype="application/json")


def accepts_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def _finish(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if response.mimetype not in NEVER_DOCUMENTS:
        response.headers.extend(DOCUMENT_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    worthwhile = response.is_sequence and (response.content_length or 0) > WORTH_COMPRESSING
    if worthwhile and response.mimetype in COMPRESSED and accepts_gzip():
        response.set_data(gzip.compress(response.get_data(), compresslevel=5, mtime=0))
        response.content_encoding = "gzip"
    return response
