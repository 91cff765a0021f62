import pytest

from companion.app import create_app
from companion.web.host import Host
from tests.phones import words


def test_the_way_to_a_backup_is_through_the_history(client):
    assert "Backup" not in words(client.get("/"))
    assert "Backup" in words(client.get("/history"))


def test_only_an_app_on_one_phone_hides_the_browsers_bars(guest, store):
    assert guest.get("/manifest.webmanifest").json["display"] == "browser"
    alone = create_app(store, Host()).test_client()
    assert alone.get("/manifest.webmanifest").json["display"] == "standalone"


@pytest.mark.parametrize("field", ["path", "back"])
@pytest.mark.parametrize(
    "address", ["", "//other.test/a.pdf", "/\\other.test", "/\t/other.test", "javascript:1"]
)
def test_the_page_for_saving_a_file_links_to_this_host_only(guest, field, address):
    usual = {"path": "/print/luminos-pad.pdf?paper=a4", "back": "/print"}
    assert guest.get("/save-file", query_string=usual).status_code == 200
    assert guest.get("/save-file", query_string={**usual, field: address}).status_code == 404
