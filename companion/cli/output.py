"""Standard output as UTF-8 bytes, whatever the locale."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from companion.cli.failure import Failure


def say(text: str) -> None:
    send([f"{text}\n".encode(errors="replace")])


def send(chunks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try the rest again as it exits, and complain
        raise Failure(f"Cannot write the output: {error.strerror}.") from None
