"""From a service worker's fetch to WSGI, and back. worker/python.js is the other half."""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIEnvironment

from flask import Flask
from jinja2 import ModuleLoader
from msgspec import Struct, json
from werkzeug.test import run_wsgi_app

from companion.app import create_app
from companion.pocket.host import PERSISTENT, STORE_ERROR, Pocket
from companion.store import StoreError

COMPILED_TEMPLATES = Path("/app/templates")


class Fetch(Struct):
    method: str
    url: str
    headers: dict[str, str]
    persistent: bool = False
    store_error: str | None = None


class Bridge:
    """`root` is the folder's address, with its final slash. Values cross as JSON or as bytes."""

    def __init__(self, root: str, static_version: str, folder: str) -> None:
        self._prefix = _wsgi_path(root).rstrip("/")
        self._folder = Path(folder)
        self._host = Pocket(static_version)
        self._storage = self._host.storage
        self._app: Flask | None = None

    def open(self, notes: str) -> str | None:
        """Opens the data folder as it is now. Returns a `StoreError`'s code if it cannot."""
        try:
            self._storage.open(self._folder, notes)
        except StoreError as error:
            return error.code
        if self._app is None:
            self._app = create_app(self._storage.store, self._host)
            self._app.jinja_env.loader = ModuleLoader(COMPILED_TEMPLATES)
        return None

    def close(self) -> None:
        self._storage.close()

    def fails_on_a_sound_file(self) -> bool:
        return self._storage.fails_on_a_sound_file()

    def notes(self) -> str:
        return json.encode(self._storage.catch_up(), order="deterministic").decode()

    def answer(self, fetch: str, body: bytes) -> Iterator[str | bytes]:
        """The status and headers as JSON, and then the body in parts."""
        assert self._app
        environ = self._environ(json.decode(fetch, type=Fetch), body)
        parts, status, headers = run_wsgi_app(self._app, environ)
        try:
            self._keep_cookies(headers.getlist("Set-Cookie"))
            headers.remove("Set-Cookie")
            yield json.encode({"status": int(status[:3]), "headers": list(headers)}).decode()
            yield from parts
        finally:
            if hasattr(parts, "close"):
                parts.close()

    def _environ(self, fetch: Fetch, body: bytes) -> WSGIEnvironment:
        url = urlsplit(fetch.url)
        cookies = self._storage.notes.cookies
        headers = {name.upper().replace("-", "_"): text for name, text in fetch.headers.items()}
        return {
            **{f"HTTP_{name}": text for name, text in headers.items()},
            "HTTP_HOST": url.netloc,
            "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "CONTENT_TYPE": headers.get("CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(body)),
            "REQUEST_METHOD": fetch.method,
            "SCRIPT_NAME": self._prefix,
            "PATH_INFO": _wsgi_path(fetch.url).removeprefix(self._prefix),
            "QUERY_STRING": url.query,
            "SERVER_NAME": url.hostname,
            "SERVER_PORT": str(url.port or 443),
            "SERVER_PROTOCOL": "HTTP/1.1",
            "wsgi.url_scheme": url.scheme,
            "wsgi.input": BytesIO(body),
            "wsgi.errors": sys.stderr,
            PERSISTENT: fetch.persistent,
            STORE_ERROR: fetch.store_error,
        }

    def _keep_cookies(self, set_cookie: list[str]) -> None:
        """Every cookie lasts, and is for every page. One set to nothing is deleted."""
        cookies = self._storage.notes.cookies
        for line in set_cookie:
            name, _equals, value = line.partition(";")[0].partition("=")
            cookies[name] = value
            if not value:
                del cookies[name]


def _wsgi_path(url: str) -> str:
    """WSGI wants a path's bytes, each as the character of that number."""
    return unquote(urlsplit(url).path, encoding="latin-1")
