import pytest
from jinja2 import FileSystemLoader

from companion.pocket import bridge
from companion.web import assets
from tests.pocket.worker import Worker


@pytest.fixture
def worker(tmp_path, monkeypatch):
    """Only a build has compiled templates."""
    loader = FileSystemLoader(assets.folder("templates"))
    monkeypatch.setattr(bridge, "ModuleLoader", lambda _folder: loader)
    started = Worker(tmp_path)
    yield started
    started.bridge.close()
