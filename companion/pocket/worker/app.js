/** The running app: one request at a time, and no answer before what it changed is stored. */

import { Failure, FIRST, isFull, storageFailure } from "./files.js";
import { addPack, makeSnapshot, startFromSnapshot, startPyodide } from "./pyodide.js";
import { Python } from "./python.js";
import { StaticFiles } from "./static.js";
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

/** Until the pack "rest" is added, its modules raise this: see build/packs.py. */
const needsTheRest = (/** @type {unknown} */ error) => String(error).includes("NEEDS_THE_REST");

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
   */
  constructor(modules, files, storage) {
    this.modules = modules;
    this.files = files;
    this.storage = storage;
    this.statics = new StaticFiles(files);
  }

  /** Resolves when the app can answer at once. */
  wake() {
    return this.withAllItNeeds(() => this.open());
  }

  /**
   * Proves that this release starts with the stored games, and leaves them as they are.
   * @param {boolean} isUpdate Damage holds no update back, since the update may mend it.
   */
  rehearse(isUpdate) {
    const { modules, files } = this;
    return this.withAllItNeeds(async () => {
      if (!WebAssembly.validate(await files.read("runtime"))) throw new Failure("browser");
      if (!(await files.find(files.snapshotName))) {
        const making = makeSnapshot(modules, files.read, files.release.libraries);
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
    return this.withAllItNeeds(async () => {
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
   * A task that meets a module of the pack "rest" begins again with that pack, from what is stored.
   * Other requests are answered while it waits for the download.
   * @template T
   * @param {() => Promise<T>} task
   */
  async withAllItNeeds(task) {
    try {
      return await this.inTurn(task);
    } catch (error) {
      if (!needsTheRest(error)) throw error;
    }
    await this.files.downloadLater(["rest"]);
    const rest = await this.files.read("rest");
    return this.inTurn(async () => {
      this.python ??= await this.start();
      addPack(this.python.fs, rest);
      return task();
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  inTurn(task) {
    const done = this.queue.then(task);
    // After a fault Python's state is unknown, so the next request starts a new one.
    this.queue = done.catch((error) => {
      this.stored = null;
      if (!needsTheRest(error)) this.python = null;
    });
    return done;
  }

  async open() {
    if (this.python && this.stored) return this.python;
    const [python, { file, ...state }] = await Promise.all([
      this.python ?? this.start(),
      this.storage.load().catch(storageFailure),
    ]);
    this.python = python;
    python.open(file, state.notes);
    this.stored = state;
    return python;
  }

  async start() {
    const { modules, files } = this;
    const { staticVersion } = files.release;
    await files.download(FIRST);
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
