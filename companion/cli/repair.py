"""`companion repair`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import click

from companion.cli.data import command_line, data_option, explaining_trouble, trouble
from companion.cli.output import say
from companion.store.database import DATABASE_FILE
from companion.store.recovery.repair import Repair, repair
from companion.store.recovery.salvage import GameLabel, game_ids, is_there, opened

GAMES_LISTED = 10


@click.command("repair")
@data_option
def run(folder: Path) -> None:
    """Rebuild a damaged or emptied database."""
    with explaining_trouble(folder):
        done = repair(folder, datetime.now().astimezone())
        if done:
            say("\n".join(_report(done, folder)))
            return
        if _has_games(folder / DATABASE_FILE):
            say(f"The database in {folder} is sound.")
        else:
            say(trouble("no_games", folder))
    say("Nothing was changed. If the app is started with --data, give the repair the same folder.")


def _has_games(database: Path) -> bool:
    if not is_there(database):
        return False
    with opened(database) as connection:
        return bool(game_ids(connection))


def _report(done: Repair, folder: Path) -> Iterator[str]:
    yield f"The database in {folder} has been rebuilt."
    if done.unopened:
        yield "Nothing could be read from the old one."
    else:
        yield f"Recovered from the old one: {_count(done.read)}."
    for copy, games in done.copied.items():
        source = copy.name if copy.parent == folder else f"the copy of {copy.stem}"
        yield f"Recovered from {source}: {_count(len(games))}."
        yield from _listed(games[:GAMES_LISTED])
        if games[GAMES_LISTED:]:
            yield f"  and {len(games) - GAMES_LISTED} more"
    if done.copied:
        yield "These may lack what was played or changed after the copy was made."
    yield from _losses(done)
    if done.kept_as:
        yield f"The old file is kept as {done.kept_as}."
    if not (done.read or done.copied):
        yield trouble("no_games", folder)
    elif done.lost or done.may_have_lost_more:
        command = command_line("import", "--data", folder, "FILE")
        yield f"If you have a backup, this adds what is still missing: {command}"
    yield "You can start the app again."


def _losses(done: Repair) -> Iterator[str]:
    if done.incomplete:
        yield f"Recovered with entries missing: {_count(len(done.incomplete))}."
        yield from _listed(done.incomplete)
    if done.lost:
        yield f"Not recovered: {'at least ' * done.may_have_lost_more}{_count(len(done.lost))}."
        yield from _listed(done.lost)
    elif done.may_have_lost_more and not done.unopened:
        yield "No game is known to be lost, but the old file may have had more than it shows."


def _listed(games: list[GameLabel]) -> Iterator[str]:
    return (f"  {game}" for game in games)


def _count(games: int) -> str:
    return f"{games} game{'s' * (games != 1)}"
