/** The running app: one request at a time, and no answer before what it changed is stored. */

import { Failure, isFull, storageFailure } from "./files.js";
import { makeSnapshot, startFromSnapshot, startPyodide } from "./pyodide.js";
import { Python } from "./python.js";
import { Emptied, Outdated } from "./storage.js";

/**
 * @typedef {object} Extras
 * @property {(part: Uint8Array) => void} [report] Gets each part of the answer as it is made.
 * @property {{url: string, fields: string}[]} [waiting] Entries to post first. The answer has them
 *   even if the browser cannot store them.
 */

const ENTRY_HEADERS = {
  "content-type": "application/x-www-form-urlencoded",
  "x-companion": "script",
};

export class App {
  /** @type {Python | null} */
  python = null;
  /** @type {import("./storage.js").State | null} As last read or written; null to read again. */
  stored = null;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();

  /**
   * @param {import("./pyodide.js").Pyodide} modules
   * @param {import("./files.js").Files} files
   * @param {import("./storage.js").Storage} storage
   * @param {string} staticVersion
   */
  constructor(modules, files, storage, staticVersion) {
    this.modules = modules;
    this.files = files;
    this.storage = storage;
    this.staticVersion = staticVersion;
  }

  /** Resolves when the app can answer at once. */
  wake() {
    return this.inTurn(() => this.open());
  }

  /**
   * Proves that this release starts with the stored games, and leaves them as they are.
   * @param {boolean} isUpdate Damage holds no update back, since the update may mend it.
   */
  rehearse(isUpdate) {
    const { modules, files } = this;
    return this.inTurn(async () => {
      if (!WebAssembly.validate(await files.read("runtime"))) throw new Failure("browser");
      if (!(await files.find(files.snapshotName))) {
        const making = makeSnapshot(modules, files.read);
        await making.then((made) => files.keep(files.snapshotName, made)).catch(console.warn);
      }
      const python = await this.open();
      this.stored = null;
      if (isUpdate && python.failsOnSoundFile()) throw new Failure("start");
    });
  }

  /**
   * @param {import("./python.js").Fetch} fetch
   * @param {ArrayBuffer} body
   * @param {Extras} [extras]
   */
  answer(fetch, body, { report, waiting = [] } = {}) {
    return this.inTurn(async () => {
      const python = await this.open();
      for (const { url, fields } of waiting) {
        const entry = { ...fetch, method: "POST", url, headers: ENTRY_HEADERS };
        await python.answer(entry, new TextEncoder().encode(fields).buffer);
      }
      const answer = await python.answer(fetch, body, report);
      const changesGames = fetch.method === "POST" && python.changed.size > 0;
      try {
        await this.save(python);
        if (python.fileIsReplaced()) this.stored = null;
        return answer;
      } catch (error) {
        if (changesGames || waiting.length || error instanceof Outdated) this.stored = null;
        if (!changesGames) return answer; // with full storage one can still read, and back up
        // Back to what is stored, and the app words the error.
        const store_error = isFull(error)
          ? "full"
          : error instanceof Outdated
            ? "busy"
            : "unwritable";
        return (await this.open()).answer({ ...fetch, store_error }, body);
      }
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  inTurn(task) {
    const done = this.queue.then(task);
    // After a fault Python's state is unknown, so the next request starts a new one.
    this.queue = done.catch(() => {
      this.python = this.stored = null;
    });
    return done;
  }

  async open() {
    if (this.python && this.stored) return this.python;
    const [python, { file, ...state }] = await Promise.all([
      this.python ?? this.start(),
      this.storage.load().catch(storageFailure),
    ]);
    python.open(file, state.notes);
    this.python = python;
    this.stored = state;
    return python;
  }

  async start() {
    const { modules, files, staticVersion } = this;
    await files.download(() => {});
    const snapshot = await files.find(files.snapshotName);
    try {
      if (snapshot) {
        const pyodide = await startFromSnapshot(modules, files.read, snapshot.arrayBuffer());
        return new Python(pyodide, files.root, staticVersion);
      }
    } catch (error) {
      console.warn(error);
      await files.forget(files.snapshotName);
    }
    return new Python(await startPyodide(modules, files.read), files.root, staticVersion);
  }

  /**
   * @param {Python} python
   * @returns {Promise<void>}
   */
  async save(python) {
    const { blocks, size, notes } = python.changes();
    if (!this.stored || (!blocks.size && notes === this.stored.notes)) return;
    const state = { revision: this.stored.revision + 1, size, notes };
    try {
      await this.storage.save(state, blocks);
    } catch (error) {
      if (!(error instanceof Emptied)) throw error;
      // Python still has every game, so all of them are stored again.
      this.stored = { revision: 0, size: 0, notes: "" };
      python.markAllChanged();
      return this.save(python);
    }
    this.stored = state;
    python.changed.clear();
  }
}
