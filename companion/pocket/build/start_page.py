"""The page of the first visit and of waking, with its styles and its script inside it."""

from base64 import b64encode
from hashlib import sha256

from flask import Flask
from markupsafe import Markup

from companion.i18n import LANGUAGES, in_language
from companion.pocket.build.packs import Files

STYLES = ("css/colours.css", "css/base.css", "css/controls.css", "pocket/start.css")


def render(app: Flask, static: Files, scripts: Files, *, up: str = "", waking: bool = False) -> str:
    """`scripts` are the worker's. `up` leads from the page's folder to the app's."""
    style, script = b"".join(static[name] for name in STYLES), static["pocket/start.js"]
    translations = {}
    for code in LANGUAGES:
        with in_language(code):
            steps = app.jinja_env.get_template("pocket/steps.html")
            translations[code] = Markup(steps.render(waking=waking, up=up))
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest(script)}'; worker-src 'self'; "
        f"style-src 'sha256-{digest(style)}'; img-src 'self' data:; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'"
    )
    return app.jinja_env.get_template("pocket/start.html").render(
        waking=waking,
        translations=translations,
        policy=policy,
        style=Markup(style.decode()),
        script=Markup(script.decode()),
        icon=Markup(static["icons/icon.svg"].decode()),
        touch_icon=f"static/{app.extensions['host'].static_version}/icons/icon-192.png",
        script_sizes={name: len(data) for name, data in scripts.items()},
    )


def digest(data: bytes) -> str:
    """As browsers write a hash."""
    return b64encode(sha256(data).digest()).decode()
