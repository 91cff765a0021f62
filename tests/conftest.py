import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from companion.server import create_app
from companion.server.addresses import Hosting
from companion.store import Store
from tests.phones import Phone

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory):
    """Each test has an app of its own, which would compile the templates again."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def app(store):
    app = create_app(store, Hosting("127.0.0.1"))
    app.testing = True
    app.test_client_class = Phone
    return app


@pytest.fixture
def client(app, store):
    """A phone of the household."""
    phone = app.test_client()
    assert phone.get(f"/?key={store.keys.household()}").status_code == 303
    return phone


@pytest.fixture
def guest(app):
    """A phone without the household key."""
    return app.test_client()
