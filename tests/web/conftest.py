from datetime import timedelta

import pytest

from companion.web.context import now
from companion.web.play import entries


@pytest.fixture
def clock(monkeypatch):
    """The server's, which the test moves on."""
    start, seconds = now() + timedelta(minutes=1), [0.0]
    monkeypatch.setattr(entries, "now", lambda: start + timedelta(seconds=seconds[0]))
    return seconds
