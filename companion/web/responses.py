"""What every response carries: the headers for security and caching."""

from flask import Flask, Response, request, request_finished
from msgspec import json

from companion.web.context import from_script, now

HEADERS = {"X-Content-Type-Options": "nosniff"}
DOCUMENT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    # A game's address is its key, so it must not reach another site.
    "Referrer-Policy": "same-origin",
}
NOT_PAGES = {"text/css", "text/javascript", "application/json", "application/pdf"}
"""A PDF viewer stays blank under our policy."""
KEEP = "private, no-cache"
KEPT_FOR_BACK = {"play", "rules", "first_game"}
"""Back shows the pages of these areas from the browser's cache, even without a connection."""


def install(app: Flask) -> None:
    app.after_request(_finish)
    request_finished.connect(_keep_when_cookies_change, app)


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, mimetype="application/json")


def _finish(response: Response) -> Response:
    response.headers.extend(HEADERS)
    if response.mimetype not in NOT_PAGES:
        response.headers.extend(DOCUMENT_HEADERS)
    kept = request.blueprint in KEPT_FOR_BACK and response.mimetype == "text/html"
    response.headers.setdefault("Cache-Control", KEEP if kept else "no-store")
    if from_script():
        response.headers["X-Companion-Time"] = f"{now().timestamp():.3f}"  # see clock.js
    return response


def _keep_when_cookies_change(_app: Flask, response: Response) -> None:
    """Flask's session adds "Vary: Cookie" last of all. Back would then miss the kept page."""
    if response.headers.get("Cache-Control") == KEEP:
        response.vary.discard("cookie")
