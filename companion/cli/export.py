"""`companion export`. It only reads the data folder, and never destroys an earlier backup."""

import re
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import click

from companion.cli.data import data_option, explaining_trouble, trouble
from companion.cli.output import send, warn
from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.exchange.backups import write_backup
from companion.exchange.reading import decode_record, raw_records, read_path
from companion.exchange.spreadsheet import write_csv
from companion.files import unused_name, write_whole
from companion.store.database import DATABASE_FILE
from companion.store.keys import KEY_FILE, SECRET_FILE
from companion.store.recovery.copies import COPIES_FOLDER, count_missing
from companion.store.recovery.salvage import accounted_for, is_there, readable_file

SIGN_OF_A_GAME = re.compile(rb'"players"|"events"|\n"?\d+"?[,;]')
"""A key of a record, or a row of the CSV."""


@dataclass
class Findings:
    """What is known once the last game has been read."""

    problems: list[str] = field(default_factory=list)
    is_known: Callable[[str], bool] = lambda _id: False
    """Whether a game is stored, if only as deleted, or was erased."""


@click.command("export")
@click.option("--format", "kind", type=click.Choice(["json", "csv"]), default="json")
@click.option("--semicolons", is_flag=True, help="For the csv, as German and French Excel expect.")
@click.option("--out", type=Path, metavar="FILE", help="Instead of standard output.")
@data_option
def run(kind: str, semicolons: bool, out: Path | None, folder: Path) -> None:
    """Write a backup (json), or the results (csv)."""
    if semicolons and kind != "csv":
        raise click.UsageError("--semicolons needs --format csv.")
    if out and _belongs_to(folder, out):
        raise click.ClickException(f"{out} belongs to the data folder; choose another name.")
    found = Findings()
    with explaining_trouble(folder), closing(_games(folder, found)) as games:
        chunks = (
            write_csv(games, ";" if semicolons else ",") if kind == "csv" else write_backup(games)
        )
        if out is None:
            send(chunks)
        else:
            _write_file(out, chunks, found, backup=kind == "json")
    if found.problems:
        raise click.ClickException("\n".join(found.problems))


def _games(folder: Path, found: Findings) -> Generator[Game, None, None]:
    """The readable ones."""
    if not is_there(folder / DATABASE_FILE):
        warn(f"There are no games yet in {folder}: it has no database.")
        if count_missing(folder):
            warn(trouble("emptied", folder))
        return
    with readable_file(folder / DATABASE_FILE) as readable:
        yield from (saved.game for saved in readable.games())
        found.is_known = accounted_for(readable.connection)
        found.problems += [f"Left out, because it is damaged: {game}" for game in readable.left_out]
        if found.problems or not readable.whole:
            found.problems.append(trouble("damaged", folder))
        elif count_missing(folder, found.is_known):
            found.problems.append(trouble("emptied", folder))


def _write_file(path: Path, chunks: Iterator[bytes], found: Findings, *, backup: bool) -> None:
    """A link is followed, and a device or a pipe is written to; neither is replaced."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                file.writelines(chunks)
        else:
            guarded = _guarding_old_file(path, chunks, found, backup)
            write_whole(path.resolve(), guarded, private=backup)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None


def _guarding_old_file(
    path: Path, chunks: Iterator[bytes], found: Findings, backup: bool
) -> Iterator[bytes]:
    """If `path` has games, an empty export fails, and one that may lack some keeps a copy of it."""
    has_games = False
    for chunk in chunks:
        has_games = has_games or _shows_a_game(b"\n" + chunk)
        yield chunk
    if not path.exists():
        return
    with path.open("rb") as old:
        if not _shows_a_game(start := old.read(2**20)):
            return
    if not has_games:
        refusal = f"There is nothing to export, so {path} keeps the games that it has."
        raise click.ClickException("\n".join([*found.problems, refusal]))
    was_backup = b'"players"' in start.replace(b"\0", b"")
    if was_backup and not backup:
        warn(f"A CSV cannot be restored, so the earlier {path} is kept as {_keep(path)}.")
    elif found.problems:
        warn(f"The earlier {path} may have more games, and is kept as {_keep(path)}.")
    elif was_backup and _has_other_games(path, found.is_known):
        warn(f"The earlier {path} has games that the database lacks, and is kept as {_keep(path)}.")


def _has_other_games(backup: Path, is_known: Callable[[str], bool]) -> bool:
    """Also if it cannot be read, for then there is no telling."""
    try:
        records = map(decode_record, raw_records(read_path(backup)))
        return not all(isinstance(one, dict) and is_known(str(one.get("id"))) for one in records)
    except Refusal:
        return True


def _keep(path: Path) -> Path:
    written = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    kept = unused_name(path, f"{written:%Y-%m-%d-%H%M%S}")
    shutil.copy2(path, kept)
    return kept


def _shows_a_game(text: bytes) -> bool:
    return bool(SIGN_OF_A_GAME.search(text.replace(b"\0", b"")))  # UTF-16 has those between


def _belongs_to(folder: Path, path: Path) -> bool:
    """Whether writing to `path` could destroy the database, a copy or a key."""
    path, database = path.resolve(), (folder / DATABASE_FILE).resolve()
    if path.parent in (folder.resolve(), folder.resolve() / COPIES_FOLDER):
        return ".sqlite3" in path.name or path.name in (KEY_FILE, SECRET_FILE)
    return str(path).startswith(str(database))  # the database may be a link to another disk
