"""The language of a request, and what every template can use."""

import secrets
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, g, request, url_for
from flask.templating import Environment
from markupsafe import Markup, escape
from werkzeug.http import parse_accept_header

from companion import i18n
from companion.engine import GAMES
from companion.web.context import host, set_lasting_cookie, visitor
from companion.web.play.game_pages import PAGES

LANGUAGE_COOKIE = "companion_language"


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own ChainMap is slow, and is searched at each `{% import %}`."""
        return {**self.globals, **d} if d else self.globals


def install(app: Flask) -> None:
    app.jinja_environment = Templates
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        join_with_and=i18n.join_with_and,
        language=i18n.language.get,
        languages=i18n.LANGUAGES,
        language_url=_language_url,
        games=GAMES,
        moods=[name for pages in PAGES.values() for name in pages.styles_everywhere],
        drawing_styles=[name for pages in PAGES.values() for name in pages.drawing_styles],
        host=host,
        visitor=visitor,
        new_id=lambda: secrets.token_urlsafe(12),
    )
    app.before_request(_choose_language)
    app.after_request(_keep_language)
    app.teardown_request(_forget_language)


def _choose_language() -> None:
    for wish in (request.args.get("lang"), request.cookies.get(LANGUAGE_COOKIE)):
        if wish in i18n.LANGUAGES:
            i18n.language.set(wish)
            return
    i18n.language.set(_best_language(request.headers.get("Accept-Language", "")))


@lru_cache(64)
def _best_language(header: str) -> str:
    """By the main language alone, so that "de-AT, en" is German."""
    wishes = (
        tag.lower().partition("-")[0] for tag, quality in parse_accept_header(header) if quality
    )
    return next((wish for wish in wishes if wish in i18n.LANGUAGES), "en")


def _keep_language(response: Response) -> Response:
    wish = request.args.get("lang")
    if wish in i18n.LANGUAGES and request.cookies.get(LANGUAGE_COOKIE) != wish:
        set_lasting_cookie(response, LANGUAGE_COOKIE, wish)
    return response


def _forget_language(_error: BaseException | None) -> None:
    i18n.language.set("en")


def _language_url(code: str) -> str:
    """This page in another language; after a refused form, the page that it belongs to."""
    if request.method == "GET":
        kept = [(k, v) for k, v in request.args.items(multi=True) if k not in ("lang", "key")]
        return f"?{urlencode([*kept, ('lang', code)])}"
    if (saved := g.get("saved")) and not saved.deleted:
        return url_for("play.show", game_id=saved.game.id, lang=code)
    return url_for("home.index", lang=code)


def _gettext(text: str, /, **values: object) -> Markup:
    """As `i18n._`, but values that are markup stay markup, and all others are escaped."""
    translated = escape(i18n.translate(text))
    return translated.format(**values) if values else translated


def _ngettext(one: str, many: str, n: int, /, **values: object) -> Markup:
    return escape(i18n.translate_plural(one, many, n)).format(n=n, **values)
