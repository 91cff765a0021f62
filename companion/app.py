"""The one list of games, and the app that is made from it.

Import this before anything reads a stored game: it tells the shared packages which games there are.
"""

from datetime import timedelta

from flask import Flask

from companion.luminos.title import LUMINOS
from companion.runes.title import RUNES
from companion.store import Store
from companion.web import access, assets, errors, pages, responses
from companion.web.history import backups, dates, games, players, stats
from companion.web.host import Host
from companion.web.play import entries, views
from companion.web.reference import first_game, lookup, printing
from companion.web.result import sharing
from companion.web.start import home, just_the_result, set_up

TITLES = [LUMINOS, RUNES]
for title in TITLES:
    title.register()

AREAS = (
    *(home, set_up, just_the_result, views, entries, sharing),
    *(first_game, lookup, printing),
    *(games, dates, stats, players, backups),
)


def create_app(store: Store, host: Host) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.folder("templates"))
    app.config.update(
        SECRET_KEY=store.keys.secret,
        SESSION_COOKIE_NAME="companion_session",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=3650),
        WTF_CSRF_TIME_LIMIT=None,
        WTF_I18N_ENABLED=False,
    )
    app.extensions.update(store=store, host=host)
    app.add_url_rule(f"/static/{host.static_version}/<path:filename>", "static", build_only=True)
    for part in (pages, host, access, errors, responses):
        part.install(app)
    for area in AREAS:
        app.register_blueprint(area.blueprint)
    for title in TITLES:
        for blueprint in title.blueprints:
            app.register_blueprint(blueprint)
    return app
