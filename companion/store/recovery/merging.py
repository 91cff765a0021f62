"""One game in two files, such as a copy and the database: which of its rows can be believed."""

from hashlib import sha256
from sqlite3 import Connection
from typing import Any, NamedTuple

Row = dict[str, Any]

SET_UP = ("id", "kind", "options", "started_at")
"""These columns never change while a game keeps its `log_id`."""


class GameRows(NamedTuple):
    """Without the game's number, which may differ from file to file."""

    head: Row
    lines: list[Row]


def merged(trusted: GameRows, other: GameRows) -> GameRows:
    """A log only grows. So this keeps all of `trusted`, and takes only what is newer in `other`."""
    if other.head["log_id"] != trusted.head["log_id"]:
        return _better_log(trusted, other)
    if _number(other, "version") <= _number(trusted, "version"):
        return trusted
    lines, by_position = [*trusted.lines], {line["position"]: line for line in other.lines}
    while len(lines) in by_position:
        lines.append(by_position[len(lines)])
    return GameRows(other.head | {column: trusted.head[column] for column in SET_UP}, lines)


def _better_log(*two: GameRows) -> GameRows:
    """The later one, unless it is an old backup's version that was imported after a loss."""
    old, new = sorted(two, key=lambda rows: _number(rows, "log_id"))
    old_ids, new_ids = ({line["id"] for line in rows.lines} for rows in (old, new))
    return old if _number(new, "version") < _number(old, "version") and new_ids < old_ids else new


def _number(rows: GameRows, column: str) -> int:
    """Damage can put anything into a column."""
    return value if isinstance(value := rows.head[column], int) else 0


def read_rows(connection: Connection, number: int) -> GameRows:
    """A byte that is not UTF-8 becomes U+FFFD."""

    def select(table: str, key: str) -> list[Row]:
        columns = _columns(connection, table)
        sql = f"SELECT {', '.join(columns)} FROM {table} WHERE {key} = ?"
        return [dict(zip(columns, row, strict=True)) for row in connection.execute(sql, (number,))]

    connection.text_factory = lambda text: text.decode(errors="replace")
    try:
        return GameRows(select("games", "number")[0], select("lines", "game"))
    finally:
        connection.text_factory = str


def write_rows(connection: Connection, number: int, rows: GameRows) -> None:
    """In the place of any game with that number. Gaps between the lines are closed."""

    def insert(table: str, row: Row) -> None:
        values = ", ".join(f":{column}" for column in row)
        connection.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values})", row)

    delete_rows(connection, number)
    insert("games", rows.head | {"number": number})
    for position, line in enumerate(rows.lines):
        insert("lines", line | {"game": number, "position": position})


def delete_rows(connection: Connection, number: int) -> None:
    for table, column in ("seats", "game"), ("lines", "game"), ("games", "number"):
        connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (number,))


def digests(connection: Connection) -> dict[int, bytes]:
    """By game number: equal for games whose rows are equal, and far quicker than reading those."""
    head, line = (_as_one_text(_columns(connection, table)) for table in ("games", "lines"))
    lines = f"SELECT group_concat({line}) FROM lines WHERE game = number"
    sql = f"SELECT number, CAST({head} || coalesce(({lines}), '') AS BLOB) FROM games"
    return {number: sha256(text).digest() for number, text in connection.execute(sql)}


def _as_one_text(columns: list[str]) -> str:
    return f"printf('{'%Q,' * len(columns)}', {', '.join(columns)})"


def _columns(connection: Connection, table: str) -> list[str]:
    """All but the first, which is the game's number."""
    return [row[1] for row in connection.execute(f"PRAGMA table_info({table})")][1:]
