"""A large download, from a real server that cannot write a temporary file."""

import sys

from companion.store import Store
from tests.exchange.samples import THREE_GAMES
from tests.hosting.visitor import visit
from tests.servers import Server
from tests.store.shelving import add

PADDING = 3_000_000
WITHOUT_TEMPORARY_FILES = f"""
import errno, io, tempfile
from companion.cli import main
from companion.web.history import backups

class OnAFullDisk(io.BytesIO):
    def write(self, _data):
        raise OSError(errno.ENOSPC, "No space left on device")

def padded(write):
    return lambda games, **options: [*write(games, **options), b" " * {PADDING}]

backups.write_backup, backups.write_csv = padded(backups.write_backup), padded(backups.write_csv)
tempfile.TemporaryFile = lambda *_mode: OnAFullDisk()
main()
"""


def test_the_backup_and_the_csv_arrive_whole(tmp_path):
    with Store(tmp_path) as store:
        add(store, *THREE_GAMES)
    with Server(tmp_path, command=(sys.executable, "-c", WITHOUT_TEMPORARY_FILES)) as server:
        phone = visit(server).sign_in(server.key)
        backup, results = (phone.get(f"backups/{name}") for name in ("backup.json", "results.csv"))
    assert len(backup.json["games"]) == 3
    assert len(results.text.strip().splitlines()) == 7
    assert min(len(backup.data), len(results.data)) > PADDING
