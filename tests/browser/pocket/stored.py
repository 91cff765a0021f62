"""A phone's IndexedDB, read and written past the app, as its first release laid it out."""

import gzip
from base64 import b64decode, b64encode
from pathlib import Path

FROZEN = Path(__file__).parent / "frozen"
BLOCK_BYTES = 16384

OPEN = """
  const result = (asked) => new Promise((done) => { asked.onsuccess = () => done(asked.result) });
  const database = await result(indexedDB.open(`score-companion ${new URL(root).pathname}`, 1));
  const transaction = database.transaction(["state", "blocks"], "readwrite");
  const [states, blocks] = ["state", "blocks"].map((name) => transaction.objectStore(name));
"""
READ = """
  const [state, all] = await Promise.all([result(states.get("state")), result(blocks.getAll())]);
  return [state, all.map((block) => btoa(String.fromCharCode(...block)))];
"""
WRITE = """
  blocks.clear();
  given.forEach((text, n) => blocks.put(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)), n));
  states.put(state, "state");
  await new Promise((done) => { transaction.oncomplete = done });
"""


def read(phone):
    state, blocks = phone.page.evaluate(f"async (root) => {{ {OPEN} {READ} }}", phone.root)
    return {"file": b"".join(map(b64decode, blocks))[: state["size"]], "notes": state["notes"]}


def write(phone, file, notes):
    """The worker is then stopped, so that it starts from this."""
    starts = range(0, len(file), BLOCK_BYTES)
    blocks = [b64encode(file[start : start + BLOCK_BYTES]).decode() for start in starts]
    state = {"revision": 1000, "size": len(file), "notes": notes}
    script = f"async ([root, given, state]) => {{ {OPEN} {WRITE} }}"
    phone.visit_without_python()
    phone.page.evaluate(script, [phone.root, blocks, state])
    phone.stop_worker()


def tamper(phone, script):
    """The script has the object stores `states` and `blocks`."""
    done = "await new Promise((done) => { transaction.oncomplete = done })"
    phone.page.evaluate(f"async (root) => {{ {OPEN} {script}; {done} }}", phone.root)


def frozen():
    file = gzip.decompress((FROZEN / "companion.sqlite3.gz").read_bytes())
    return {"file": file, "notes": (FROZEN / "notes.json").read_text("utf-8")}
