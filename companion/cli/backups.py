"""`companion export` and `companion import`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from companion.cli.data import add_data_option, data_folder, open_store
from companion.cli.failure import Failure
from companion.cli.output import say, send
from companion.exchange.backups import Restore, write_backup
from companion.exchange.faults import explain_file
from companion.exchange.reading import read_path
from companion.exchange.spreadsheet import write_csv
from companion.files import write_whole
from companion.games.refusal import Refusal

WRITERS = {"json": write_backup, "csv": write_csv}


def register(commands: Any) -> None:
    parser = commands.add_parser("export", help="write a backup, or the results as CSV")
    parser.add_argument(
        "--format", choices=WRITERS, default="json", help="json is a backup (the default)"
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="instead of standard output")
    add_data_option(parser)
    parser.set_defaults(run=run_export)

    parser = commands.add_parser("import", help="add the games of a backup, or one record")
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup or a record")
    add_data_option(parser)
    parser.set_defaults(run=run_import)


def run_export(args: Namespace) -> int:
    if not data_folder(args).exists():
        print(f"There are no games yet in {data_folder(args)}.", file=sys.stderr)
    with open_store(args) as store, store.archive.exporting() as games:
        chunks = WRITERS[args.format](games)
        if args.out is None:
            send(chunks)
        elif store.owns(args.out):
            raise Failure(f"{args.out} belongs to the data folder; choose another name.")
        else:
            _write_file(args.out, chunks, private=args.format == "json")
    return 0


def _write_file(path: Path, chunks: Iterable[bytes], *, private: bool) -> None:
    """A link is followed, and a device or a pipe is written to; neither is replaced."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                file.writelines(chunks)
        else:
            write_whole(path.resolve(), chunks, private=private)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None


def run_import(args: Namespace) -> int:
    try:
        text = read_path(args.file)
        with open_store(args) as store:
            restore = Restore(text, store.keys.secret)
            with store.archive.importing() as shelf:
                _show_progress(restore.run(shelf), restore.total)
    except Refusal as refusal:
        raise Failure(f"{args.file}: {explain_file(refusal)} Nothing was stored.") from None
    say("\n".join([*map(str, restore.differing), " ".join(restore.summary())]))
    return 0


def _show_progress(steps: Iterable[int], total: int) -> None:
    """A terminal has one line, which is wiped at the end; a log gets a line for each step."""
    end = "\r" if sys.stderr.isatty() else "\n"
    line = ""
    try:
        for done in steps:
            line = f"{done} of {total} games"
            print(line, end=end, file=sys.stderr, flush=True)
    finally:
        if end == "\r":
            print(" " * len(line), end=end, file=sys.stderr)
