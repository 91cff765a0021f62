/** The app's own files: downloading them once, and reading them from the browser's cache. */

/**
 * @typedef {object} Pack One download. Its name has its hash in it, so it never changes.
 * @property {string} name
 * @property {number} size
 * @property {string} sha256 In base64.
 *
 * @typedef {"runtime" | "python" | "libraries" | "app" | "static" | "rest" | "pictures"} PackName
 * @typedef {(packed: ReadableStream) => ReadableStream} Unxz
 *
 * @typedef {object} Release What the build says of itself; see build/site.py.
 * @property {Record<PackName, Pack>} packs
 * @property {string[]} scripts The folders of the worker's own scripts, and of those it imports.
 * @property {string[]} libraries The modules that scoring imports, other than the app's own.
 * @property {string} staticVersion
 * @property {Record<string, string>} types Media types, by a file's suffix.
 * @property {string[]} areas The first part of each route's path.
 * @property {string} wakingPage
 */

/** @type {PackName[]} What scoring needs. */
export const FIRST = ["runtime", "python", "libraries", "app", "static"];
/** @type {PackName[]} What only printing and the search need. */
export const LATER = ["rest", "pictures"];

const STALLED_AFTER_MS = 30_000;

/** Something that the start page can explain. `message` is the id of its section there. */
export class Failure extends Error {}

/** @param {unknown} error One from the browser's storage. */
export const isFull = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

export class Files {
  /** @type {Map<PackName, Promise<void>>} So that no pack is downloaded twice at once. */
  arriving = new Map();

  /**
   * @param {URL} root
   * @param {Release} release
   * @param {Unxz} unxz
   */
  constructor(root, release, unxz) {
    this.root = root;
    this.release = release;
    this.unxz = unxz;
    this.cacheName = `score-companion ${root.pathname}`;
    const { runtime, python, libraries } = release.packs;
    this.snapshotName = `snapshot/${runtime.name}/${python.name}/${libraries.name}`;
  }

  /** @param {PackName[]} names */
  async missing(names) {
    const cached = (await (await this.cache()).keys()).map((request) => request.url);
    return names.filter((name) => !cached.includes(this.address(this.release.packs[name].name)));
  }

  /**
   * Fetches what the cache lacks. What has arrived whole stays, even if this fails.
   * @param {PackName[]} names
   * @param {(done: number, total: number) => void} [report] In bytes.
   */
  async download(names, report) {
    const missing = await this.missing(names);
    const total = missing.reduce((sum, name) => sum + this.release.packs[name].size, 0);
    let done = 0;
    const arrived = (/** @type {number} */ count) => {
      done += count;
      report?.(done, total);
    };
    for (const name of missing) {
      const arriving = this.arriving.get(name) ?? this.bring(name, arrived);
      this.arriving.set(name, arriving);
      await arriving.finally(() => this.arriving.delete(name));
    }
  }

  /** Waits for what printing and the search need. */
  downloadLater(names = LATER) {
    return this.download(names).catch((error) => {
      throw error.message === "download" ? new Failure("not-yet") : error;
    });
  }

  /**
   * @param {PackName} name
   * @param {(count: number) => void} arrived
   */
  async bring(name, arrived) {
    const pack = this.release.packs[name];
    if (await this.find(pack.name)) return;
    const packed = await fetchPack(this.address(pack.name), pack, arrived).catch((cause) => {
      throw new Failure("download", { cause });
    });
    await this.keep(pack.name, await new Response(this.unxz(packed.stream())).arrayBuffer());
  }

  /**
   * If it has not come yet, or the browser has evicted it, this waits for its download.
   * @param {PackName} name
   */
  read = async (name) => {
    const find = () => this.find(this.release.packs[name].name);
    const found = (await find()) ?? (await this.download([name]).then(find));
    if (!found) throw new Failure("storage");
    return found.arrayBuffer();
  };

  /** @param {string[]} others Everything else that this release does not need is deleted. */
  async tidy(...others) {
    const cache = await this.cache();
    const packs = Object.values(this.release.packs).map((pack) => pack.name);
    const needed = [this.snapshotName, ...packs, ...others];
    for (const request of await cache.keys())
      if (!needed.some((name) => this.address(name) === request.url)) await cache.delete(request);
  }

  /** @param {string} name */
  async find(name) {
    return (await this.cache()).match(this.address(name));
  }

  /**
   * @param {string} name
   * @param {BodyInit} content
   */
  async keep(name, content) {
    await (await this.cache()).put(this.address(name), new Response(content)).catch(storageFailure);
  }

  /** @param {string} name */
  async forget(name) {
    await (await this.cache()).delete(this.address(name));
  }

  cache() {
    return caches.open(this.cacheName).catch(storageFailure);
  }

  /** @param {string} name */
  address(name) {
    return new URL(name, this.root).href;
  }
}

/**
 * A pack of files is the length of its index, the index as JSON, and then the files.
 * @param {ArrayBuffer} pack
 * @returns {Map<string, Uint8Array<ArrayBuffer>>}
 */
export function unpack(pack) {
  const indexLength = new DataView(pack).getUint32(0);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, indexLength)));
  const files = new Map();
  let start = 4 + indexLength;
  for (const [path, size] of index) {
    files.set(path, new Uint8Array(pack, start, size));
    start += size;
  }
  return files;
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
export function storageFailure(cause) {
  throw new Failure(isFull(cause) ? "full" : "storage", { cause });
}

/**
 * The build compresses each pack itself, so the download is small whatever the host does.
 * @param {string} url
 * @param {Pack} pack
 * @param {(count: number) => void} arrived
 */
async function fetchPack(url, pack, arrived) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED_AFTER_MS);
  let timer = watch();
  const parts = [];
  try {
    const response = await fetch(url, { cache: "no-store", signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      parts.push(part.value);
      arrived(part.value.length);
    }
  } finally {
    clearTimeout(timer);
  }
  const packed = new Blob(parts);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
  if (btoa(String.fromCharCode(...hash)) !== pack.sha256) throw new Error(`${url} is not whole`);
  return packed;
}
