"""The home page, and what the app needs when a phone has added it to its home screen."""

import re

from flask import Blueprint, Response, abort, render_template, request, url_for

from companion.web.access import public
from companion.web.context import host, store
from companion.web.play.showing import screen_of
from companion.web.responses import json_response

blueprint = Blueprint("home", __name__)

UNFINISHED_SHOWN = 3
OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
"""A path on this host. Browsers would take //other and /\\other for another one."""


@blueprint.get("/")
def index() -> str:
    unfinished = store().games.unfinished(UNFINISHED_SHOWN)
    return render_template("home.html", unfinished=[screen_of(saved) for saved in unfinished])


@blueprint.get("/manifest.webmanifest")
@public
def manifest() -> Response:
    icons = [
        {
            "src": url_for("static", filename=f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = json_response(
        {
            "name": "Score Companion",
            "short_name": "Companion",
            "start_url": url_for(".index"),
            "scope": url_for(".index"),
            "icons": icons,
            # Without the browser's bars, an iPhone can save files only through its share sheet,
            # and that needs https, which a household's server seldom has.
            "display": "browser" if host().shared else "standalone",
            "background_color": "#101533",
            "theme_color": "#101533",
        }
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/save-file")
@public
def save_file() -> str:
    """Stands in for a download in an iPhone's home screen app: see installed.js."""
    path, back = request.args.get("path", ""), request.args.get("back", url_for(".index"))
    if not (OWN_PATH.fullmatch(path) and OWN_PATH.fullmatch(back)):
        abort(404)
    return render_template("save_file.html", path=path, back=back)
