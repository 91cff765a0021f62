"""The pages know nothing of where they run."""

import subprocess
import sys
from pathlib import Path
from types import FunctionType

import pytest

from companion.app import create_app
from companion.web.host import Host
from tests.phones import Phone, words

WITHOUT_A_SERVER = """
import sys, pathlib
sys.modules.update(dict.fromkeys(["waitress", "ifaddr", "segno", "platformdirs"]))
from companion.store import Store
from companion.app import create_app
from companion.web.host import Host
with Store(pathlib.Path(sys.argv[1])) as store:
    print(create_app(store, Host()).test_client().get("/").status_code)
"""


def test_the_pages_work_without_the_servers_libraries(tmp_path):
    command = [sys.executable, "-c", WITHOUT_A_SERVER, tmp_path]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True) == "200\n"


@pytest.mark.parametrize("kind", ["luminos", "runes"])
def test_a_host_without_other_phones_has_no_word_of_them(store, kind):
    app = create_app(store, Host())
    app.test_client_class = Phone
    phone = app.test_client()
    page = phone.get(f"{phone.start(kind)}?panel=menu")
    assert "All entries" in words(page)
    assert [
        text for text in ("Invite", "I am", "connection", "the server") if text in page.text
    ] == []


def test_no_template_global_reaches_the_store(app):
    functions = [each for each in app.jinja_env.globals.values() if type(each) is FunctionType]
    assert len(functions) > 8
    assert [each for each in functions if "store" in each.__code__.co_names] == []
