"""What the commands print. Standard output is UTF-8, whatever the locale."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import click


def say(text: str) -> None:
    send([f"{text}\n".encode(errors="replace")])


def warn(text: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        print(text, file=sys.stderr, flush=True)


def send(chunks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try the rest again as it exits, and complain
        raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A terminal has one line, which is wiped at the end; a log gets a line for each step."""
    end = "\r" if sys.stderr.isatty() else "\n"
    shown = [""]

    def show(line: str) -> None:
        shown[0] = line
        print(line, end=end, file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if end == "\r" and shown[0]:
            show(" " * len(shown[0]))
