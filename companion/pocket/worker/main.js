/** The service worker: installs a release, and answers every request below the app's folder. */

import { App } from "./app.js";
import { Failure, FIRST, Files, LATER } from "./files.js";
import { Job } from "./job.js";
import { Storage } from "./storage.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope);
/** To the pages: `{done, total}` of a download, or `{failure, detail}` of an installation. */
const pages = new BroadcastChannel(root.href);
/** An unfinished game that has rested for this long no longer holds an update back. */
const ABANDONED_AFTER_SECONDS = 3 * 60 * 60;
/** A path, and where it notes the time in the cache, for the next release's worker. */
const UPDATE_NOW = "pocket/update-now";
const UPDATE_NOW_LASTS_MS = 5 * 60_000;

/** @type {import("./files.js").Release} */
let release;
/** @type {Files} */
let files;
/** @type {App} */
let app;
/** @type {Job | undefined} The latest one. */
let job;
/** @type {boolean | undefined} Whether the browser has promised to keep the storage. */
let persistent;

/**
 * @param {import("./files.js").Release} built
 * @param {import("./pyodide.js").Pyodide} pyodide
 * @param {import("./files.js").Unxz} unxz
 */
export function serve(built, pyodide, unxz) {
  release = built;
  files = new Files(root, release, unxz);
  app = new App(pyodide, files, new Storage(root));
  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) =>
    event.waitUntil(Promise.all([worker.clients.claim(), files.tidy()])),
  );
  worker.addEventListener("fetch", (event) => {
    if (event.request.url.startsWith(root.href)) event.respondWith(respond(event.request));
  });
}

/**
 * In mid-game this fails on purpose: a worker left waiting would take over as soon as the phone
 * closed the app. The files stay, and the browser tries again at a later page.
 */
async function install() {
  try {
    const needed = worker.registration.active ? [...FIRST, ...LATER] : FIRST;
    await files.download(needed, (done, total) => pages.postMessage({ done, total }));
    await refuseInMidGame();
    await app.rehearse(Boolean(worker.registration.active));
    await refuseInMidGame();
  } catch (error) {
    pages.postMessage(explain(error));
    throw error;
  }
  await worker.skipWaiting();
}

async function refuseInMidGame() {
  if (!worker.registration.active) return;
  const open = await worker.clients.matchAll({ includeUncontrolled: true });
  const { notes } = await app.storage.state();
  const lastPlayed = Math.max(0, ...Object.values(JSON.parse(notes || "{}").last_played ?? {}));
  const underWay = Date.now() / 1000 - lastPlayed < ABANDONED_AFTER_SECONDS;
  const inView = open.some((page) => page.url.startsWith(`${root}games/`));
  const askedAt = Number(await (await files.find(UPDATE_NOW))?.text());
  const askedFor = Date.now() - askedAt < UPDATE_NOW_LASTS_MS;
  if ((inView || underWay) && !askedFor) throw new Failure("mid-game");
}

/** @param {Request} request */
async function respond(request) {
  const { pathname, searchParams } = new URL(request.url);
  const path = pathname.slice(root.pathname.length);
  const area = path.split("/")[0];
  const busy = job && !job.done;
  try {
    if (path === "pocket/wake")
      return json(busy ? { busy } : { heapBytes: (await app.wake()).heapBytes() });
    if (path === "pocket/job") return json({ id: job?.id, done: !busy, progress: job?.progress });
    if (path === "pocket/whole") return json(!(await files.missing(LATER)).length);
    if (path === "pocket/download-all") return await files.download(LATER).then(() => json({}));
    if (path === "pocket/backup") return await backup(request);
    if (path === UPDATE_NOW)
      return await files.keep(UPDATE_NOW, String(Date.now())).then(() => json({}));
    if (path === "index.html") return Response.redirect(request.url.replace("/index.html", "/"));
    if (area === "static") return await app.statics.answer(path.split("/").slice(2).join("/"));
    if (!release.areas.includes(area)) {
      // It may be another site, or another copy of the app, in a folder below this one.
      const found = await fetch(request).catch(() => null);
      if (found && found.status !== 404) return found;
    }
    const opensPage = request.mode === "navigate" && request.method === "GET";
    // Python is started by that page, once it is on the screen. A file must not replace a page.
    if (opensPage && (busy || !app.python) && !/\.\w+$/.test(path)) return wakingPage();
    const answered = opensPage && job?.takeAnswer(searchParams.get("answer"));
    if (answered) return answered;
    if (request.headers.has("X-Pocket-Job")) return await startJob(request);
    return await fromPython(await describe(request), await request.arrayBuffer());
  } catch (error) {
    console.error(error);
    return request.mode === "navigate" ? wakingPage(explain(error)) : json(explain(error), 503);
  }
}

/** @param {Request} request */
async function startJob(request) {
  const [fetch, body] = [await describe(request), await request.arrayBuffer()];
  job = new Job(request.headers.get("X-Pocket-Job") ?? "", (report) =>
    fromPython(fetch, body, { report }).catch((error) => wakingPage(explain(error))),
  );
  return json({}, 202);
}

/**
 * A backup with the entries that wait in the page's outbox: see page/backup.js.
 * @param {Request} request
 */
async function backup(request) {
  const fetch = await describe(request);
  const { url, waiting } = await request.json();
  return fromPython({ ...fetch, method: "GET", url }, new ArrayBuffer(0), { waiting });
}

/**
 * @param {Request} request
 * @returns {Promise<import("./python.js").Fetch>}
 */
async function describe(request) {
  const { method, url } = request;
  if (persistent === undefined || request.mode === "navigate")
    persistent = (await navigator.storage?.persisted?.()) ?? false;
  // The browser adds these two only after a request has passed the worker.
  const late = { "accept-language": navigator.languages.join(","), referer: request.referrer };
  return { method, url, persistent, headers: { ...late, ...Object.fromEntries(request.headers) } };
}

/**
 * @param {import("./python.js").Fetch} fetch
 * @param {ArrayBuffer} body
 * @param {import("./app.js").Extras} [extras]
 */
async function fromPython(fetch, body, extras) {
  const answer = await app.answer(fetch, body, extras);
  const location = new Headers(answer.headers).get("Location");
  if (location) return Response.redirect(new URL(location, fetch.url), answer.status);
  return new Response(answer.parts.length ? new Blob(answer.parts) : null, answer);
}

/** It needs no other file, since this worker can answer nothing while Python starts. */
function wakingPage(failed = {}) {
  const told = encodeURIComponent(JSON.stringify({ root, ...failed }));
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  return new Response(release.wakingPage.replace("TOLD_BY_THE_WORKER", told), { headers });
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Failure)
    return { failure: error.message, detail: String(error.cause ?? "") };
  return { failure: "start", detail: String(error).trim().split("\n").at(-1) };
}

/** @param {unknown} value */
function json(value, status = 200) {
  const headers = { "Content-Type": "application/json" };
  return new Response(JSON.stringify(value), { status, headers });
}
