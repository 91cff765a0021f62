"""`companion import`."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.cli.data import command_line, data_option, open_store, trouble
from companion.cli.output import progress_line, say, warn
from companion.engine.refusal import Refusal
from companion.exchange.backups import Restore
from companion.exchange.faults import explain_file
from companion.exchange.reading import read_path
from companion.store.recovery.copies import count_missing
from companion.store.recovery.salvage import accounted_for


@click.command("import")
@click.argument("file", type=Path)
@click.option("--replace", is_flag=True, help="Take the file's version of each game that differs.")
@data_option
def run(file: Path, replace: bool, folder: Path) -> None:
    """Add the games of a backup, or one record."""
    try:
        text = read_path(file)
        with open_store(folder) as store:
            restore = Restore(text, store.keys.secret, "replace" if replace else "leave")
            with store.archive.importing() as stored_games, progress_line() as show:
                for done in restore.run(stored_games):
                    show(f"{done} of {restore.total} games")
            with store.database.read() as connection:
                missing = count_missing(folder, accounted_for(connection))
    except Refusal as refusal:
        raise click.ClickException(f"{file}: {explain_file(refusal)} Nothing was stored.") from None
    for warning in restore.warnings:
        warn(f"{file}: {warning}")
    remedy = None if replace else command_line("import", "--replace", "--data", folder, file)
    say("\n".join(_report(restore, stored_games.damaged, remedy)))
    if missing:
        warn(trouble("emptied", folder))


def _report(restore: Restore, damaged: set[str], remedy: str | None) -> Iterator[str]:
    """Without a `remedy`, the games that differ have been replaced."""
    for game in restore.differing:
        if remedy:
            yield f"{game.label} differs from the stored game, which was left as it is."
        else:
            yield f"{game.label} has replaced the stored game."
        if not remedy and game.id in damaged:
            yield "  The stored game was damaged, and has not been kept."
        elif remedy and game.comparison.recommended:
            yield f"  {game.comparison.text} Taking the file's version is recommended."
        else:
            yield f"  {game.comparison.text}"
    yield " ".join(restore.summary())
    if restore.differing and remedy:
        yield f"To take the file's version of each game that differs, run: {remedy}"
    elif any(game.id not in damaged for game in restore.differing):
        yield "To have a replaced game back, open History, then Backup, in the app."
