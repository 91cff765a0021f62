/** Starting Pyodide from the app's packs. */

import { unpack } from "./files.js";

/**
 * @typedef {object} Pyodide The two modules of Pyodide, which a service worker must import itself.
 * @property {(options: object) => Promise<any>} loadPyodide
 * @property {unknown} createPyodideModule
 *
 * @typedef {(name: import("./files.js").PackName) => Promise<ArrayBuffer>} Read
 */

const NOWHERE = "https://pyodide.invalid/";
/** If WebAssembly cannot be set up, as with too little memory, Pyodide waits for ever. */
const START_TIMEOUT_MS = 60_000;

/**
 * @param {Pyodide} modules
 * @param {Read} read
 * @param {object} [options] For `loadPyodide`.
 */
export async function startPyodide({ loadPyodide, createPyodideModule }, read, options) {
  const runtime = read("runtime");
  const packs = Promise.all([read("python"), read("libraries"), read("app")]);
  // Pyodide takes these two only by `fetch`, and a worker's own fetches go past its cache. The
  // standard library is in a pack, so its zip file is left empty.
  const realFetch = globalThis.fetch;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url, init) =>
    String(url).startsWith(NOWHERE)
      ? new Response(String(url).endsWith(".wasm") ? await runtime : "", { headers })
      : realFetch(url, init);
  let timer = 0;
  try {
    const loading = loadPyodide({
      createPyodideModule,
      indexURL: NOWHERE,
      stdLibURL: `${NOWHERE}empty.zip`,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      env: { PYTHONHOME: "/", PYTHONPATH: "/lib/python:/libraries:/app" },
      fsInit: async (/** @type {any} */ fs) => {
        for (const pack of await packs) addPack(fs, pack);
      },
      ...options,
    });
    return await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("Python did not start")), START_TIMEOUT_MS);
      Promise.all([loading, runtime, packs]).then(([pyodide]) => resolve(pyodide), reject);
    });
  } finally {
    clearTimeout(timer);
    globalThis.fetch = realFetch;
  }
}

/**
 * @param {any} fs
 * @param {ArrayBuffer} pack
 */
export function addPack(fs, pack) {
  const folders = new Set();
  for (const [path, bytes] of unpack(pack)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, bytes, { canOwn: true });
  }
}

/**
 * Python's memory with the libraries imported. Starting from it takes half the time. Pyodide does
 * not promise this feature, so nothing may depend on it.
 * @param {Pyodide} modules
 * @param {Read} read
 * @param {string[]} libraries
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function makeSnapshot(modules, read, libraries) {
  const pyodide = await startPyodide(modules, read, { _makeSnapshot: true });
  // Not msgspec, or the app, which imports it: a snapshot cannot hold a loaded extension module.
  const names = libraries.filter((name) => !name.startsWith("msgspec"));
  pyodide.runPython(`for name in ${JSON.stringify(names)}: __import__(name)`);
  return pyodide.makeMemorySnapshot();
}

/**
 * @param {Pyodide} modules
 * @param {Read} read
 * @param {Promise<ArrayBuffer>} snapshot
 */
export async function startFromSnapshot(modules, read, snapshot) {
  const pyodide = await startPyodide(modules, read, { _loadSnapshot: snapshot });
  pyodide.pyimport("random").seed(); // or else every start would draw the same numbers
  return pyodide;
}
