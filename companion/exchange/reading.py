"""From a file's bytes to decoded records, however an editor has saved it."""

import codecs
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Raw

from companion.exchange.faults import Broken
from companion.exchange.records import check_format
from companion.games.refusal import Refusal

FILE_LIMIT_MB = 300
FILE_LIMIT = FILE_LIMIT_MB * 2**20
CHUNK = 2**20

_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_ESCAPE = re.compile(rb"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f][0-9a-f]{2})|.)", re.IGNORECASE)


def read_path(path: Path) -> bytes:
    """The file's text in UTF-8; see `read_stream`."""
    try:
        if path.stat().st_size > FILE_LIMIT:
            raise Refusal("file_too_large", most=FILE_LIMIT_MB)
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise Refusal("unreadable_file", reason=error.strerror) from None


def read_stream(file: IO[bytes]) -> bytes:
    """The text in UTF-8, from UTF-8 or UTF-16, with or without a byte order mark."""
    chunk, size, parts = file.read(CHUNK), 0, []
    decoder = codecs.getincrementaldecoder(json.detect_encoding(chunk))()
    while chunk:
        size += len(chunk)
        if size > FILE_LIMIT:
            raise Refusal("file_too_large", most=FILE_LIMIT_MB)
        try:
            parts.append(decoder.decode(chunk).encode())
        except UnicodeError:
            raise Refusal("not_text") from None
        chunk = file.read(CHUNK)
    # Half a character at the very end is dropped; the JSON around it is then seen to be cut off.
    return b"".join(parts)


def one_record(text: bytes) -> Any:
    text = _without_lone_surrogates(text)
    if _is_backup(_outline(text)):
        raise Refusal("is_a_backup")
    return decode(text)


def raw_records(text: bytes) -> Sequence[Raw]:
    """The games of a backup, or a single record, each still to be decoded in its turn."""
    text = _without_lone_surrogates(text)
    outline = _outline(text)
    if not _is_backup(outline):
        return [Raw(text)]
    check_format({"format": decode(outline["format"])})
    try:
        return msgspec.json.decode(outline["games"], type=list[Raw])
    except msgspec.ValidationError:
        raise Refusal("not_a_record") from None


def decode(raw: Raw | bytes) -> Any:
    """For JSON that is known to be well formed."""
    try:
        try:
            return msgspec.json.decode(raw)
        except msgspec.ValidationError:  # a number of absurd size, which stays absurd when cut
            return json.loads(bytes(raw), parse_int=lambda digits: int(digits[:100]))
    except RecursionError:
        raise Refusal("too_deep") from None


def _without_lone_surrogates(text: bytes) -> bytes:
    """JSON can spell half an emoji. It becomes U+FFFD, in an escape of the same length."""
    if not _SURROGATE.search(text):
        return text
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], text)


def _is_backup(outline: dict[str, Raw]) -> bool:
    return "format" in outline and "games" in outline and "events" not in outline


def _outline(text: bytes) -> dict[str, Raw]:
    """The outermost object. This checks the syntax of the whole text."""
    start = re.search(rb"\S", text)
    if start is None:
        raise Refusal("empty_file")
    if start[0] != b"{":
        raise Refusal("not_a_record")
    try:
        return msgspec.json.decode(text, type=dict[str, Raw])
    except RecursionError:
        raise Refusal("too_deep") from None
    except msgspec.DecodeError as error:
        raise _syntax_fault(text, str(error)) from None


def _syntax_fault(text: bytes, complaint: str) -> Broken:
    position = re.search(r"\(byte (\d+)\)", complaint)
    before = text[: int(position[1])] if position else text
    if position is None or not text[len(before) :].strip(b"\0 \t\r\n"):
        return Broken("cut_off", *_whereabouts(before))
    line = before.count(b"\n") + 1
    column = len(before[before.rfind(b"\n") + 1 :].decode(errors="ignore")) + 1
    return Broken("not_json", *_whereabouts(before), line=line, column=column)


def _whereabouts(before: bytes) -> tuple[int, int]:
    """How many games have begun in this much of a file, and how many entries in the last."""
    games = max(before.count(key) for key in (b'"game":', b'"players":', b'"events":'))
    if before.count(b'"events":') < max(games, 1):
        return games, 0
    return games, before.count(b'"type":', before.rfind(b'"events":'))
