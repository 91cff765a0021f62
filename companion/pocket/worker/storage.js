/**
 * The games in IndexedDB: the SQLite file in blocks, and one record of its size and the notes.
 *
 * A request's changed blocks are written in one transaction, so what is stored is always the file
 * as it was after some request. Later releases must read this: see tests/browser/pocket/frozen/.
 */

export const BLOCK_BYTES = 16 * 1024;

/**
 * @typedef {object} State
 * @property {number} revision Rises with each write.
 * @property {number} size The file's, in bytes.
 * @property {string} notes JSON; see notes.py.
 */

/** @type {State} */
const EMPTY = { revision: 0, size: 0, notes: "" };

/** Another worker has written since this one read. */
export class Outdated extends Error {}

/** The browser has emptied the storage since this worker read it. */
export class Emptied extends Error {}

export class Storage {
  /** @type {Promise<IDBDatabase> | null} */
  connection = null;

  /** @param {URL} root Each copy of the app on a host has a database of its own. */
  constructor(root) {
    this.name = `score-companion ${root.pathname}`;
  }

  /** @returns {Promise<State>} */
  state() {
    return this.transact("readonly", (states) => readState(states));
  }

  /**
   * A lost block reads as zeros, and leaves the others in their places for mending.
   * @returns {Promise<State & {file: Uint8Array}>}
   */
  load() {
    return this.transact("readonly", async (states, blocks) => {
      const [state, numbers, found] = await Promise.all([
        readState(states),
        result(blocks.getAllKeys()),
        result(blocks.getAll()),
      ]);
      const starts = numbers.map((number) => Number(number) * BLOCK_BYTES);
      const end = (starts.at(-1) ?? 0) + (found.at(-1)?.length ?? 0);
      const size = state.size || end; // the record of the size can be lost too
      const file = new Uint8Array(Math.max(size, end));
      for (const [index, block] of found.entries())
        if (block instanceof Uint8Array) file.set(block, starts[index]);
      return { ...state, size, file: file.subarray(0, size) };
    });
  }

  /**
   * Resolves once the browser has it on disk. If it rejects, nothing was written.
   * @param {State} state
   * @param {Map<number, Uint8Array>} changed By the block's number.
   */
  save(state, changed) {
    return this.transact("readwrite", async (states, blocks) => {
      const { revision } = await readState(states);
      if (revision !== state.revision - 1) throw revision ? new Outdated() : new Emptied();
      for (const [number, block] of changed) blocks.put(block, number);
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(state.size / BLOCK_BYTES)));
      states.put(state, "state");
    });
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(states: IDBObjectStore, blocks: IDBObjectStore) => Promise<T>} work
   */
  async transact(mode, work) {
    const begin = async () => {
      this.connection ??= this.connect();
      return (await this.connection).transaction(["state", "blocks"], mode, {
        durability: "strict",
      });
    };
    // Browsers close the connection of an app in the background, Safari without a word.
    const transaction = await begin().catch(() => {
      this.connection = null;
      return begin();
    });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(transaction.objectStore("state"), transaction.objectStore("blocks"));
    worked.catch(() => transaction.error || transaction.abort());
    return (await Promise.all([worked, ended]))[0];
  }

  async connect() {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("state");
      opening.result.createObjectStore("blocks");
    };
    const database = await result(opening);
    database.onversionchange = () => database.close();
    return database;
  }
}

/**
 * @param {IDBObjectStore} states
 * @returns {Promise<State>}
 */
const readState = async (states) => (await result(states.get("state"))) ?? EMPTY;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
