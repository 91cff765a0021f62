"""The pages for a household: phones reach them over the network, and a key keeps others out."""

from collections.abc import Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, render_template, url_for
from markupsafe import Markup

from companion import app as pages
from companion.server import compression, guard, static
from companion.server.addresses import Hosting
from companion.server.invite import invitations
from companion.store import Store
from companion.store.keys import spaced_key
from companion.web.context import store
from companion.web.host import Host, Slot
from companion.web.visitor import Visitor


def create_app(store: Store, hosting: Hosting) -> Flask:
    return pages.create_app(store, Server(hosting))


class Server(Host):
    shared = True

    def __init__(self, hosting: Hosting) -> None:
        self.hosting = hosting
        self.public_url = hosting.public_url
        self.static_version = static.version()

    def install(self, app: Flask) -> None:
        prefix, secure = self.hosting.prefix, self.hosting.secure
        app.config.update(SESSION_COOKIE_PATH=prefix or "/", SESSION_COOKIE_SECURE=secure)
        app.after_request(compression.compress)
        guard.install(app)
        app.add_url_rule("/invite", "invite", self._invite_to_household)
        static.install(app, self.static_version)
        if prefix:
            app.wsgi_app = UnderPrefix(app.wsgi_app, prefix)  # type: ignore[assignment]

    def visitor(self) -> Visitor:
        return guard.visitor()

    def fill(self, slot: Slot, path: str = "") -> Markup:
        if slot == "home":
            return Markup(render_template("server/home.html"))
        if slot == "invite":
            found = invitations(self.hosting, path)
            return Markup(render_template("server/invite.html", invitations=found))
        return Markup()

    def _invite_to_household(self) -> str:
        """A page of its own, because others may be looking at the home page."""
        key = store().keys.household()
        found = invitations(self.hosting, url_for("home.index", key=key))
        return render_template("server/household.html", invitations=found, key=spaced_key(key))


class UnderPrefix(NamedTuple):
    """Serves an app below a path, whether or not the proxy in front has taken that path off."""

    app: WSGIApplication
    prefix: str

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if f"{path}/".startswith(f"{self.prefix}/"):
            environ["PATH_INFO"] = path.removeprefix(self.prefix) or "/"
        environ["SCRIPT_NAME"] = self.prefix
        return self.app(environ, start_response)
