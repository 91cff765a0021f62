import gzip
import io
import json
import tracemalloc
import zipfile
from unittest.mock import Mock

import pytest

from companion.engine.refusal import Refusal
from companion.exchange import reading
from companion.exchange.backups import write_backup
from companion.exchange.faults import explain_file
from companion.exchange.reading import (
    decode_record,
    one_record,
    raw_records,
    read_path,
    read_stream,
)
from companion.exchange.records import from_record
from tests.exchange.samples import random_game, runes_game

BACKUP = b"".join(write_backup(random_game(seed, 6) for seed in (1, 5, 8)))
DATA = json.loads(BACKUP)
INDENTED = json.dumps(DATA, indent="\t", ensure_ascii=False, sort_keys=True)
STRANGER = "This is not a game record or a backup of Score Companion."


def records(content):
    return [decode_record(raw) for raw in raw_records(read_stream(io.BytesIO(content)))]


def refusal(content):
    with pytest.raises(Refusal) as refused:
        records(content)
    return refused.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["no BOM", "BOM"])
@pytest.mark.parametrize(
    "text",
    [BACKUP.decode(), INDENTED, "\r\n" + INDENTED.replace("\n", "\r\n"), json.dumps(DATA)],
    ids=["as written", "indented and sorted", "CRLF", "escaped"],
)
def test_an_editor_makes_no_difference(text, mark, encoding, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK", 7)  # so that characters straddle chunks
    assert records((mark + text).encode(encoding)) == DATA["games"]


@pytest.mark.parametrize("content", [BACKUP.strip(), json.dumps(DATA).encode("utf-16")])
def test_a_file_cut_anywhere_is_known_to_be_cut_off(content):
    assert {refusal(content[:end]).code for end in range(4, len(content), 3)} == {"cut_off"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The file is empty."),
        (b"\xef\xbb\xbf\r\n", "The file is empty."),
        (b"name,score\nAnna,3\n", STRANGER),
        (b'{"format": 1, "games": 3}', STRANGER),
        (b"\x89PNG\r\n\x1a\n", "The file is not UTF-8 or UTF-16 text."),
        ('{"players": ["Jürgen"]}'.encode("cp1252"), "The file is not UTF-8 or UTF-16 text."),
        ('{\n "ä": [1,, 2]}'.encode(), "The file is not valid JSON, at line 2, column 10."),
        (b'{"a":' + b"[" * 10**5, "The file nests its brackets too deeply."),
        (
            b'{"format": 2, "games": {}}',
            "This is format 2. It needs a newer version of Score Companion.",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    assert explain_file(refusal(content)) == message


def test_absurd_numbers_and_half_emoji_are_read():
    text = rb'{"a": 1e999, "b": %s, "c": "\ud83c \\ud83c \ud83c\udfb2\udfb2"}' % (b"9" * 5000)
    assert one_record(text) == {"a": float("inf"), "b": 10**100 - 1, "c": "� \\ud83c 🎲�"}


def test_a_backup_is_not_one_record():
    with pytest.raises(Refusal, match="is_a_backup"):
        one_record(BACKUP)


def test_the_size_limit_holds_for_files_and_streams(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "FILE_LIMIT", len(BACKUP) - 1)
    assert explain_file(refusal(BACKUP)) == "A file can have 300 MB at most."
    (tmp_path / "big").write_bytes(BACKUP)
    with pytest.raises(Refusal, match="file_too_large"):
        read_path(tmp_path / "big")


def test_a_zipped_backup_is_told_to_be_unzipped():
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("backup.json", BACKUP)
    for content in zipped.getvalue(), gzip.compress(BACKUP):
        assert "Unzip it" in explain_file(refusal(content))


def test_a_backup_outlives_the_redirection_of_windows_powershell():
    """It decodes a program's output by the console's code page, and writes that as UTF-16."""
    backup = b"".join(write_backup([runes_game({"Jürgen 🎲": 1, "李": 0})]))
    (record,) = records(backup.decode("cp850").replace("\n", "\r\n").encode("utf-16"))
    assert record["players"] == ["Jürgen 🎲", "李"]


def test_running_out_of_memory_is_a_refusal(monkeypatch):
    monkeypatch.setattr("codecs.StreamRecoder.read", Mock(side_effect=MemoryError))
    assert "too large for the memory" in explain_file(refusal(BACKUP))


def outcome_and_memory(text):
    tracemalloc.start()
    try:
        outcome = [from_record(decode_record(raw)).players for raw in raw_records(text)]
    except Refusal as refused:
        outcome = refused.code, refused.index
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return outcome, memory


RECORD = b'{"format":1,"game":"runes","players":["A","B"],'


@pytest.mark.parametrize(
    ("start", "item", "expected"),
    [
        (b'{"format":1,"games":[', b"0", ("not_a_record", None)),
        (b'{"format":1,"games":[', b"{}", ("too_many_games", None)),
        (RECORD + b'"events":[', b'{"type":"ritual","player":0}', ("record_too_large", None)),
        (RECORD + b'"events":[],"photo":[', b"[]", ("record_too_large", None)),
    ],
)
def test_a_huge_file_takes_little_more_memory_than_its_text(monkeypatch, start, item, expected):
    monkeypatch.setattr(reading, "RECORD_LIMIT", 100_000)
    monkeypatch.setattr(reading, "GAME_LIMIT", 1000)
    text = start + b",".join([item] * 1_000_000) + b"]}"
    outcome, memory = outcome_and_memory(text)
    assert (outcome, memory < 8_000_000) == (expected, True)
