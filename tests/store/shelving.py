"""Whole backups into and out of a store."""

from companion.exchange.backups import Restore, write_backup
from companion.store import Store


def add(store: Store, *games) -> None:
    with store.archive.importing() as shelf:
        for game in games:
            shelf.add(game)


def export(store: Store) -> bytes:
    with store.archive.exporting() as games:
        return b"".join(write_backup(games))


def restore(store: Store, text: bytes) -> Restore:
    restoring = Restore(text, store.keys.secret)
    with store.archive.importing() as shelf:
        list(restoring.run(shelf))
    return restoring
