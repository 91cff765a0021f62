"""The data folder, as the commands find and open it, and `companion new-key`."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from platformdirs import user_data_path

from companion.cli.output import progress_line
from companion.store import Store, StoreError
from companion.store.database import DATABASE_FILE
from companion.store.keys import spaced_key

UPDATING = "Updating the database for this version: {} of {} games"
TROUBLES = {
    "busy": "The database in {folder} is locked by another program; try again when that is done.",
    "full": "The disk that holds {folder} is full; free some space and try again.",
    "unwritable": "Cannot write to the data folder {folder}; choose another with --data.",
    "damaged": "The database in {folder} is damaged. "
    "Stop the app if it is running, and run: {repair}",
    "emptied": "The database in {folder} has lost games that it had before. "
    "Stop the app if it is running, and run: {repair}",
    "no_games": "There are no games in {folder}, "
    "and no copy that companion repair could bring any back from. "
    "If you moved {file} away, stop the app and put it back. "
    "If you have a backup, run: {restore}",
    "moved": "The database in {folder} has been moved or deleted. To rebuild it, run: {repair}",
    "in_use": "The database in {folder} is damaged, and the app is still using it. "
    "Stop the app, and run this again: {repair}",
    "newer": "The database in {folder} is from a newer version of Score Companion; please upgrade.",
}


def command_line(*words: object) -> str:
    """As it is to be typed."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["companion", *map(str, words)])


def trouble(code: str, folder: Path) -> str:
    return TROUBLES[code].format(
        folder=folder,
        file=DATABASE_FILE,
        repair=command_line("repair", "--data", folder),
        restore=command_line("import", "--data", folder, "FILE"),
    )


def _folder(chosen: str) -> Path:
    if not (chosen := chosen or os.environ.get("COMPANION_DATA", "")):
        return user_data_path("score-companion", False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError as error:  # ~someone who has no home folder
        raise click.ClickException(trouble("unwritable", Path(chosen))) from error


data_option = click.option(
    "--data",
    "folder",
    metavar="DIR",
    callback=lambda _context, _option, chosen: _folder(chosen),
    help="The data folder. Without it, COMPANION_DATA, or else your user data directory.",
)


@contextmanager
def explaining_trouble(folder: Path) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise click.ClickException(trouble(error.code, folder)) from error


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    with explaining_trouble(folder):
        with progress_line() as show:
            store = Store(folder, progress=lambda *counts: show(UPDATING.format(*counts)))
        with store:
            yield store


@click.command("new-key")
@data_option
def new_key(folder: Path) -> None:
    """Replace the household key."""
    with open_store(folder) as store:
        try:
            key = store.keys.replace_household()
        except OSError as error:
            raise StoreError("unwritable") from error
    print(f"The new household key is {spaced_key(key)}. Every phone is signed out.")
