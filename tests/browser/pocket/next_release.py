"""The release after a built one, made in a second by changing its app pack."""

import json
import lzma
import shutil

from companion.pocket.build import packs, site

OLD_LINE, NEWS = "Unofficial. The rulebook in the box decides.", "Now with a new line"
"""The news is padded to the old line's length, so that byte code with it stays valid."""


def derive(built, target, migration="CREATE TABLE added_later (a);"):
    """It has another line on the home page, and a migration."""
    shutil.copytree(built, target, dirs_exist_ok=True)
    (old,) = target.glob("packs/app-*")
    files = unpack(lzma.decompress(old.read_bytes()))
    for name in filter(lambda name: name.startswith("/app/templates/"), files):
        files[name] = files[name].replace(OLD_LINE.encode(), NEWS.ljust(len(OLD_LINE)).encode())
    files["/app/companion/store/migrations/999_next.sql"] = migration.encode()
    data = lzma.compress(packs.join(files), check=lzma.CHECK_CRC32, preset=0)

    before, after = site.listing("app", old.read_bytes()), site.listing("app", data)
    old.unlink()
    (target / after["name"]).write_bytes(data)
    worker = (target / "worker.js").read_text("utf-8")
    assert json.dumps(before) in worker
    (target / "worker.js").write_text(worker.replace(*map(json.dumps, (before, after))), "utf-8")
    return target


def with_other_scripts(built, target):
    """The same, but as if its worker's scripts had changed too."""
    worker = derive(built, target) / "worker.js"
    worker.write_text(
        worker.read_text("utf-8").replace('"scripts": [', '"scripts": ["new", '), "utf-8"
    )
    return target


def with_other_pictures(built, target):
    """The same, but the host no longer has the old pack of pictures."""
    worker = derive(built, target) / "worker.js"
    (old,) = target.glob("packs/pictures-*")
    new = old.rename(old.with_name("pictures-next"))
    worker.write_text(worker.read_text("utf-8").replace(old.name, new.name), "utf-8")
    return target


def unpack(pack):
    start, files = 4 + int.from_bytes(pack[:4]), {}
    for name, size in json.loads(pack[4:start]):
        files[name], start = pack[start : start + size], start + size
    return files
