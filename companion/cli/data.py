"""The data folder, as the commands find and open it."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from companion.cli.failure import Failure
from companion.store import Store, StoreError

TROUBLES = {
    "busy": "The database in {folder} is locked by another program; try again when that is done.",
    "full": "The disk that holds {folder} is full; free some space and try again.",
    "unwritable": "Cannot write to the data folder {folder}; choose another with --data.",
    "damaged": "The database in {folder} is damaged; move it aside and import a backup.",
    "newer": "The database in {folder} is from a newer version of Score Companion; please upgrade.",
}


def add_data_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        help="the data folder (default: COMPANION_DATA, or else your user data directory)",
    )


def data_folder(args: Namespace) -> Path:
    chosen = args.data or os.environ.get("COMPANION_DATA")
    if not chosen:
        return user_data_path("score-companion", False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError as error:  # ~someone who has no home folder
        raise Failure(TROUBLES["unwritable"].format(folder=chosen)) from error


@contextmanager
def open_store(args: Namespace) -> Iterator[Store]:
    folder = data_folder(args)
    try:
        with Store(folder) as store:
            yield store
    except StoreError as error:
        raise Failure(TROUBLES[error.code].format(folder=folder)) from error
