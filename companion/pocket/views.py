"""The pages that only a phone has: installing the app, a saved backup, and mending."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.pocket.storage import storage
from companion.store import StoreError
from companion.store.database import DATABASE_FILE
from companion.web.context import from_script

blueprint = Blueprint("pocket", __name__)

MENDING = ("pocket.offer_mending", "pocket.mend", "pocket.damaged_file")


@blueprint.get("/install")
def install() -> str:
    count = len(storage().catch_up().not_backed_up)
    return render_template("pocket/install.html", empty=storage().is_empty(), not_backed_up=count)


@blueprint.post("/backups/saved")
def backup_saved() -> str:
    """The page has handed a backup over. The answer is what it then says about the rest."""
    notes = storage().catch_up()
    notes.note_backup_saved(request.form.get("backup", ""))
    return render_template("pocket/in_no_backup.html", not_backed_up=len(notes.not_backed_up))


@blueprint.get("/mend")
def offer_mending() -> ResponseReturnValue:
    if not storage().catch_up().damage_seen:
        return redirect(url_for("home.index"), 303)
    return render_template("pocket/mend.html")


@blueprint.post("/mend")
def mend() -> str:
    outcome = storage().mend()
    return render_template("pocket/mended.html", outcome=outcome, kept=len(storage().game_ids()))


@blueprint.get("/mend/damaged.sqlite3")
def damaged_file() -> Response:
    """Other programs may read more of it than mending can."""
    content = (storage().folder / DATABASE_FILE).read_bytes()
    response = Response(content, mimetype="application/octet-stream")
    response.headers.set("Content-Disposition", "attachment", filename=DATABASE_FILE)
    return response


@blueprint.before_app_request
def _mend_first() -> ResponseReturnValue | None:
    """Nothing may be read from the store that stands in for a damaged one, or written to it."""
    if not storage().unopened or request.endpoint in MENDING:
        return None
    if request.method == "GET" and not from_script() and "." not in request.path:
        return redirect(url_for("pocket.offer_mending"), 303)
    raise StoreError("damaged")
