import sqlite3
from contextlib import closing

from companion.store import Store
from companion.store.history.career import Career
from tests.store.test_migrations import thaw


def test_games_of_format_1_follow_the_new_keys_and_gain_the_new_figures(tmp_path):
    with closing(sqlite3.connect(thaw(tmp_path, 1))) as connection, connection:
        for kind, name in ("luminos", "O’Neil"), ("runes", "O'Ne\u200bil"):
            connection.execute(
                "UPDATE games SET players = replace(players, 'Anna', ?) WHERE kind = ?",
                (name, kind),
            )
    with Store(tmp_path) as store:
        assert sum(ending.games for ending in Career(store.database, "o'neil").endings()) == 2
        assert Career(store.database, "o'neil", kind="luminos").endings()[0].figures["suns"] > 0


def test_format_2_follows_the_new_apostrophes_and_a_renaming_can_still_be_undone(tmp_path):
    """Format 2 kept ʽ in a key, and spelt ΄ as a space with an accent."""
    with closing(sqlite3.connect(thaw(tmp_path, 2))) as connection, connection:
        for old, name, key in ("Uta", "O΄Neil", "o \u0301neil"), ("Jürgen", "OʽNeil", "oʽneil"):
            values = {"old": old, "old_key": old.lower(), "name": name, "key": key}
            for sql in (
                "UPDATE games SET players = replace(players, :old, :name)",
                "UPDATE seats SET name = :name, player = :key WHERE name = :old",
                "UPDATE renamed_seats SET holder = :key WHERE holder = :old_key",
            ):
                connection.execute(sql, values)
    with Store(tmp_path) as store:
        assert {game.kind for game in store.history.games(None, "o'neil", 0, 9)} == {
            "luminos",
            "runes",
        }
        store.players.undo("o'neil", store.players.renamings("o'neil")[0].number)
        assert store.games.load("frozen-luminos-game").game.players == ("Vic", "Ute")
