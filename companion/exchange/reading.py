"""From a file's bytes to decoded records, however an editor has saved it."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader, BytesIO
from itertools import count
from pathlib import Path
from typing import Any, TypedDict

import msgspec
from msgspec import Raw

from companion.engine.refusal import Refusal
from companion.exchange.faults import syntax_fault
from companion.exchange.records import check_format

FILE_LIMIT_MB = 300
FILE_LIMIT = FILE_LIMIT_MB * 2**20
GAME_LIMIT = 2_000_000
RECORD_LIMIT = 8 * 2**20
"""A record is decoded at once, and `[[],[],…]` then takes 25 times the memory."""
CHUNK = 2**20
PACKED = (b"PK\x03\x04", b"\x1f\x8b")
"""How zip and gzip files begin."""

_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_ESCAPE = re.compile(rb"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2})|.)", re.IGNORECASE)


class _Outline(TypedDict, total=False):
    """What tells a backup from a record."""

    format: Raw
    games: Raw
    events: Raw


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise Refusal("out_of_memory") from None


def read_path(path: Path) -> bytes:
    try:
        if path.stat().st_size > FILE_LIMIT:
            raise Refusal("file_too_large", most=FILE_LIMIT_MB)
        return read_stream(path.open("rb", buffering=0))
    except OSError as error:
        raise Refusal("unreadable_file", reason=error.strerror) from None


@_within_memory()
def read_stream(file: Any) -> bytes:
    """The text in UTF-8, from UTF-8 or UTF-16. It is recoded in chunks, to save memory."""
    with BufferedReader(file) as source, BytesIO() as text:
        if source.peek(4).startswith(PACKED):
            raise Refusal("zipped")
        recoded = codecs.EncodedFile(source, "utf-8", json.detect_encoding(source.peek(4)))
        try:
            while text.write(recoded.read(CHUNK)):
                if text.tell() > FILE_LIMIT:
                    raise Refusal("file_too_large", most=FILE_LIMIT_MB)
        except UnicodeError:
            raise Refusal("not_text") from None
        return text.getvalue()


@_within_memory()
def one_record(text: bytes) -> Any:
    text = _without_lone_surrogates(text)
    if _is_backup(_outline(text)):
        raise Refusal("is_a_backup")
    return decode_record(text)


@_within_memory()
def raw_records(text: bytes) -> Sequence[Raw]:
    """The games of a backup, or a single record, each still to be decoded in its turn."""
    text = _without_lone_surrogates(text)
    outline = _outline(text)
    if not _is_backup(outline):
        return [Raw(text)]
    check_format({"format": decode_record(outline["format"])})
    try:
        if len(outline["games"]) > RECORD_LIMIT:
            _count_games(outline["games"])
        return msgspec.json.decode(outline["games"], type=list[Raw])
    except msgspec.ValidationError:
        raise Refusal("not_a_record") from None


@_within_memory()
def decode_record(raw: Raw | bytes) -> Any:
    """For JSON that is known to be well formed."""
    if len(raw) > RECORD_LIMIT:
        raise Refusal("record_too_large", most=RECORD_LIMIT // 2**20)
    try:
        try:
            return msgspec.json.decode(raw)
        except msgspec.ValidationError:  # a huge number; cut to 100 digits, it is still refused
            return json.loads(bytes(raw), parse_int=lambda digits: int(digits[:100]))
    except RecursionError:
        raise Refusal("too_deep") from None


def _count_games(games: Raw) -> None:
    """Stops at the limit, or at an item that is no object, before a list of them fills memory."""
    numbers = count(1)

    class Counted(msgspec.Struct):
        def __post_init__(self) -> None:
            if next(numbers) > GAME_LIMIT:
                raise Refusal("too_many_games", most=GAME_LIMIT)

    msgspec.json.decode(games, type=list[Counted])


def _without_lone_surrogates(text: bytes) -> Any:
    """JSON can spell half an emoji. It becomes U+FFFD, in an escape of the same length."""
    escapes = _ESCAPE.finditer(text) if _SURROGATE.search(text) else ()
    mended = None
    for lone in (escape for escape in escapes if escape[1]):
        mended = mended or bytearray(text)
        mended[lone.start() : lone.end()] = rb"\ufffd"
    return mended or text


def _is_backup(outline: _Outline) -> bool:
    return "format" in outline and "games" in outline and "events" not in outline


def _outline(text: bytes) -> _Outline:
    """This checks the syntax of the whole text."""
    start = re.search(rb"\S", text)
    if start is None:
        raise Refusal("empty_file")
    if start[0] != b"{":
        raise Refusal("not_a_record")
    try:
        return msgspec.json.decode(text, type=_Outline)
    except RecursionError:
        raise Refusal("too_deep") from None
    except msgspec.DecodeError as error:
        raise syntax_fault(text, str(error)) from None
