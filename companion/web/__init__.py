"""The web app: a blueprint for each area, and what all pages share."""

from datetime import timedelta

from flask import Flask

from companion.store import Store
from companion.web import (
    access,
    assets,
    backups,
    entries,
    errors,
    history,
    home,
    pages,
    play,
    printing,
    responses,
    rules,
    stats,
    tally,
)
from companion.web.hosting import Hosting, UnderPrefix

AREAS = (home, play, entries, tally, rules, printing, history, stats, backups)


def create_app(store: Store, hosting: Hosting) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.folder("templates"))
    app.config.update(
        SECRET_KEY=store.keys.secret,
        SESSION_COOKIE_NAME="companion_session",
        SESSION_COOKIE_PATH=hosting.prefix or "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=hosting.secure,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=3650),
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
    )
    app.extensions.update(store=store, hosting=hosting)
    for part in (pages, access, assets, errors, responses):
        part.install(app)
    for area in AREAS:
        app.register_blueprint(area.blueprint)
    if hosting.prefix:
        app.wsgi_app = UnderPrefix(app.wsgi_app, hosting.prefix)  # type: ignore[assignment]
    return app
