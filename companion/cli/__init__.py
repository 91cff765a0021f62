"""The `companion` command."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from companion import __version__
from companion.cli import backups, keys, printing, serve, tally
from companion.cli.failure import Failure


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="companion",
        description="Keeps score for Luminos and Runes: The Game. Without a command, it serves.",
    )
    top.add_argument("--version", action="version", version=f"companion {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for module in (serve, tally, printing, backups, keys):
        module.register(commands)
    for command in commands.choices.values():
        command.set_defaults(parser=command)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name must not crash a narrow code page
    args, unknown = parser().parse_known_args(
        _with_command(list(sys.argv[1:] if arguments is None else arguments))
    )
    if unknown:  # answered by the command's own parser, whose usage lists its options
        args.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    try:
        return int(args.run(args))
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _with_command(words: list[str]) -> list[str]:
    """`serve` may be left out, and `--data DIR` may come before any command."""
    first = words[0] if words else "--"
    length = 2 if first == "--data" else 1 if first.startswith("--data=") else 0
    if length and words[length:] and not words[length].startswith("-"):
        return [words[length], *words[:length], *words[length + 1 :]]
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        return ["serve", *words]
    return words
