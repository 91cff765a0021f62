"""`companion new-key`."""

from argparse import Namespace
from typing import Any

from companion.cli.data import add_data_option, open_store
from companion.store import StoreError
from companion.store.keys import spaced_key


def register(commands: Any) -> None:
    parser = commands.add_parser("new-key", help="replace the household key")
    add_data_option(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    with open_store(args) as store:
        try:
            key = store.keys.replace_household()
        except OSError as error:
            raise StoreError("unwritable") from error
    print(f"The new household key is {spaced_key(key)}. Every phone is signed out.")
    return 0
