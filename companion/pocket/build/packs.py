"""The downloads: what scoring needs comes first, and the rest follows in the background."""

import json
import lzma
from collections.abc import Collection
from pathlib import Path

Files = dict[str, bytes]

COMPILED = {"python": "lib", "libraries": "libraries", "app": "app"}
"""Each pack's folder on a phone."""
XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "lc": 4}]
"""Neither WebAssembly nor byte code gains from the usual guess that data comes in fours."""


def compiled(out: Path) -> dict[str, Files]:
    """What compiling.py has written, by pack and by its path on a phone."""
    return {
        name: {
            f"/{path.relative_to(out).as_posix()}": path.read_bytes()
            for path in sorted((out / folder).rglob("*"))
            if path.is_file()
        }
        for name, folder in COMPILED.items()
    }


def set_the_rest_aside(packs: dict[str, Files], needed: Collection[str], stand_in: bytes) -> None:
    """Moves the fonts, and the libraries' modules that scoring has not `needed`, to "rest".

    A module leaves a stand-in, which raises when it is imported. worker/app.js then adds the rest
    and repeats the request. So nothing breaks if a page imports more than the rehearsal saw.
    """
    rest = packs["rest"] = {}
    for files in packs["python"], packs["libraries"]:
        for path in list(files):
            if path.endswith(".ttf"):  # only ReportLab reads them, and it is in the rest too
                rest[path] = files.pop(path)
            elif path.endswith(".pyc") and path not in needed:
                rest[path], files[path] = files[path], stand_in


def split_static(static: Files) -> dict[str, Files]:
    pictures = {name: data for name, data in static.items() if name.startswith("previews/")}
    return {"static": {n: static[n] for n in static if n not in pictures}, "pictures": pictures}


def join(files: Files) -> bytes:
    """`unpack` in worker/files.js reads it."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return len(index).to_bytes(4) + index + b"".join(files.values())


def compress(pack: bytes) -> bytes:
    """A quarter smaller than gzip, which is the best that every browser unpacks by itself."""
    return lzma.compress(pack, check=lzma.CHECK_CRC32, filters=XZ)
