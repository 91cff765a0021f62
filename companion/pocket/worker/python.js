/** Python, with the app in it and the database as a file in its memory. bridge.py is its half. */

import { Failure } from "./files.js";
import { BLOCK_BYTES } from "./storage.js";

/**
 * @typedef {object} Fetch
 * @property {string} method
 * @property {string} url
 * @property {Record<string, string>} headers
 * @property {boolean} persistent
 * @property {string} [store_error]
 *
 * @typedef {{status: number, headers: [string, string][], parts: Uint8Array<ArrayBuffer>[]}} Answer
 */

const FOLDER = "/data";
const DATABASE = `${FOLDER}/companion.sqlite3`;
const BREATHE_EVERY_MS = 200;

export class Python {
  /** @type {Set<number>} The blocks of the database that were written since this was cleared. */
  changed = new Set();
  /** @type {unknown} The file whose writes are noted. */
  watched = null;

  /**
   * @param {any} pyodide
   * @param {URL} root
   * @param {string} staticVersion
   */
  constructor(pyodide, root, staticVersion) {
    this.pyodide = pyodide;
    this.fs = pyodide.FS;
    this.fs.mkdirTree(FOLDER);
    // Importing makes many objects and no garbage, so the collector need never look at them.
    const gc = pyodide.pyimport("gc");
    gc.disable();
    const { Bridge } = pyodide.pyimport("companion.pocket.bridge");
    gc.freeze();
    gc.enable();
    this.bridge = Bridge(root.href, staticVersion, FOLDER);
    this.toBytes = pyodide.runPython("lambda buffer: buffer.to_bytes()");
  }

  /**
   * Starts anew from this database, and migrates it if it is older.
   * @param {Uint8Array} file
   * @param {string} notes
   */
  open(file, notes) {
    this.bridge.close();
    for (const name of this.fs.readdir(FOLDER))
      if (name !== "." && name !== "..") this.fs.unlink(`${FOLDER}/${name}`);
    this.fs.writeFile(DATABASE, file, { canOwn: true });
    this.changed.clear();
    this.watchWrites();
    const code = this.bridge.open(notes);
    if (code) throw new Failure(code === "newer" ? code : "storage");
  }

  /** @returns {boolean} */
  failsOnSoundFile() {
    return this.bridge.fails_on_a_sound_file();
  }

  file() {
    return this.fs.lookupPath(DATABASE).node;
  }

  /** Mending does that. Writes to the new file go unnoticed until the next `open`. */
  fileIsReplaced() {
    return this.file() !== this.watched;
  }

  markAllChanged() {
    const { usedBytes } = this.file();
    for (let number = 0; number * BLOCK_BYTES < usedBytes; number++) this.changed.add(number);
  }

  watchWrites() {
    const node = this.file();
    this.watched = node;
    const usual = node.stream_ops;
    /** @type {(stream: any, from: any, at: number, length: number, position: number) => number} */
    const write = (stream, from, at, length, position) => {
      // A write past the end also makes the blocks in between.
      const first = Math.floor(Math.min(position, node.usedBytes) / BLOCK_BYTES);
      for (let number = first; number * BLOCK_BYTES < position + length; number++)
        this.changed.add(number);
      return usual.write(stream, from, at, length, position);
    };
    node.stream_ops = { ...usual, write };
  }

  /** WebAssembly's memory never shrinks, so this is the most that Python has needed. */
  heapBytes() {
    return this.pyodide._module.HEAP8.length;
  }

  /** What there is to store. */
  changes() {
    const { contents, usedBytes: size } = this.file();
    /** @type {Map<number, Uint8Array>} */
    const blocks = new Map();
    for (const number of this.changed) {
      const start = number * BLOCK_BYTES;
      const end = Math.min(start + BLOCK_BYTES, size);
      if (start < end) blocks.set(number, new Uint8Array(contents.subarray(start, end)));
    }
    return { blocks, size, notes: /** @type {string} */ (this.bridge.notes()) };
  }

  /**
   * @param {Fetch} fetch
   * @param {ArrayBuffer} body
   * @param {(part: Uint8Array) => void} [report]
   * @returns {Promise<Answer>}
   */
  async answer(fetch, body, report) {
    const bytes = this.toBytes(body);
    const answering = this.bridge.answer(JSON.stringify(fetch), bytes);
    try {
      const head = JSON.parse(answering.next().value);
      const parts = [];
      let breathed = performance.now();
      for (let part = answering.next(); !part.done; part = answering.next()) {
        parts.push(part.value.toJs());
        part.value.destroy();
        report?.(parts[parts.length - 1]);
        // Browsers end a worker that does not respond, as during a long restore.
        if (performance.now() - breathed < BREATHE_EVERY_MS) continue;
        await new Promise((resolve) => setTimeout(resolve));
        breathed = performance.now();
      }
      if (this.fileIsReplaced()) this.markAllChanged();
      return { ...head, parts };
    } finally {
      answering.destroy();
      bytes.destroy();
    }
  }
}
