"""Data folders, and the things that a bad disk does to them."""

import sqlite3
from contextlib import closing
from datetime import date
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.store import Store
from companion.store.database import DATABASE_FILE
from companion.store.recovery.copies import make_copy
from tests.exchange.samples import random_game
from tests.store.shelving import add

PAGE = 4096
DAY = date(2025, 3, 1)


@cache
def games():
    return [random_game(seed, 25) for seed in range(20)]


@cache
def _filled_database():
    with TemporaryDirectory() as folder:
        with Store(Path(folder)) as store:
            add(store, *games())
        return store.database.path.read_bytes()


def fill(folder, *, copied=False):
    """Gives the path of the database."""
    folder.mkdir(exist_ok=True)
    (folder / DATABASE_FILE).write_bytes(_filled_database())
    with Store(folder) as store:
        if copied:
            make_copy(store.database, DAY)
    return store.database.path


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def misspell(path):
    """One stored "moon" becomes "mnon". Gives the id of its game."""
    sql = "SELECT game, position FROM lines WHERE event LIKE '%[\"moon\"]%' LIMIT 1"
    ((game, position),) = query(path, sql)
    change = "UPDATE lines SET event = replace(event, 'moon', 'mnon')"
    query(path, f"{change} WHERE game = ? AND position = ?", game, position)
    return query(path, "SELECT id FROM games WHERE number = ?", game)[0][0]


def drop_last_entry(path, number=1):
    """The game still replays. Gives its id."""
    last = "SELECT max(position) FROM lines WHERE game = ?"
    query(path, f"DELETE FROM lines WHERE game = ? AND position = ({last})", number, number)
    return query(path, "SELECT id FROM games WHERE number = ?", number)[0][0]


def zero_page(path, index):
    with path.open("r+b") as file:
        file.seek(index * PAGE)
        file.write(bytes(PAGE))


def zero_a_page_of_lines(path):
    zero_page(path, path.read_bytes().rindex(b"line-0010") // PAGE)
