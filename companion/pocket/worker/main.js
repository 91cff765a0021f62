/** The service worker: installs a release, and answers every request below the app's folder. */

import { App } from "./app.js";
import { Failure, Files, LATER } from "./files.js";
import { Job } from "./job.js";
import { Releases, reload } from "./releases.js";
import { Storage } from "./storage.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope);
/** To the pages: `{done, total}` of a download, or `{failure, detail}` of an installation. */
const pages = new BroadcastChannel(root.href);
/** A static host ends a page's address like this. The app's routes do not. */
const FOLDER_ENDING = /(^|\/)index\.html$|\/$/;

/** @type {Releases} */
let releases;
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
  const storage = new Storage(root);
  releases = new Releases(built, (each) => new App(pyodide, new Files(root, each, unxz), storage));
  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(releases.activate()));
  worker.addEventListener("fetch", (event) => {
    if (!event.request.url.startsWith(root.href)) return;
    event.respondWith(releases.running.then((app) => respond(app, event)));
    if (event.request.mode === "navigate")
      event.waitUntil(releases.running.then((app) => app.files.downloadLater()).catch(() => {}));
  });
}

async function install() {
  try {
    await releases.install((done, total) => pages.postMessage({ done, total }));
  } catch (error) {
    pages.postMessage(explain(error));
    throw error;
  }
  await worker.skipWaiting();
}

/** @type {Record<string, (app: App) => Promise<unknown>>} What pages can ask of the worker. */
const QUESTIONS = {
  "pocket/wake": async (app) =>
    isBusy() ? { busy: true } : { heapBytes: (await app.wake()).heapBytes() },
  "pocket/job": async () => ({ id: job?.id, done: !isBusy(), progress: job?.progress }),
  "pocket/whole": async (app) => (await app.files.missing(LATER)).length === 0,
  "pocket/download-all": (app) => app.files.downloadLater(),
  "pocket/has-update": async () => Boolean(await releases.heldBack()),
  "pocket/forget-update": () => releases.forgetHeldBack(),
  "pocket/update-now": () => releases.updateNow(),
};

const isBusy = () => job && !job.done;

/**
 * @param {App} app
 * @param {FetchEvent} event
 */
async function respond(app, { request, clientId }) {
  const { pathname, search, searchParams } = new URL(request.url);
  const path = pathname.slice(root.pathname.length);
  const [area, version, ...name] = path.split("/");
  const opensPage = request.mode === "navigate" && request.method === "GET";
  try {
    if (Object.hasOwn(QUESTIONS, path)) return json((await QUESTIONS[path](app)) ?? null);
    if (path === "pocket/backup") return await backup(app, request);
    if (area === "static") {
      if (version === app.files.release.staticVersion)
        return await app.statics.answer(name.join("/"));
      reload(await worker.clients.get(clientId)); // the page is from the release before
      return new Response(null, { status: 404 });
    }
    if (!app.files.release.areas.includes(area) && path !== "index.html") {
      // It may be a static page, another site, or another copy of the app in a folder below.
      const found = await fetch(request).catch(() => null);
      if (found && found.status !== 404) return found;
    }
    if (opensPage && FOLDER_ENDING.test(path))
      return Response.redirect(root + path.replace(FOLDER_ENDING, "") + search);
    if (path === "print") await app.files.downloadLater(); // or else its pictures would be missing
    // Python is started by that page, once it is on the screen. A file must not replace a page.
    if (opensPage && (isBusy() || !app.python) && !/\.\w+$/.test(path)) return wakingPage(app);
    const answered = opensPage && job?.takeAnswer(searchParams.get("answer"));
    if (answered) return answered;
    if (request.headers.has("X-Pocket-Job")) return await startJob(app, request);
    return await fromPython(app, await describe(request), await request.arrayBuffer());
  } catch (error) {
    console.error(error);
    const failed = explain(error);
    return request.mode === "navigate" ? wakingPage(app, failed) : json(failed, 503);
  }
}

/**
 * @param {App} app
 * @param {Request} request
 */
async function startJob(app, request) {
  const [fetch, body] = [await describe(request), await request.arrayBuffer()];
  job = new Job(request.headers.get("X-Pocket-Job") ?? "", (report) =>
    fromPython(app, fetch, body, { report }).catch((error) => wakingPage(app, explain(error))),
  );
  return json({}, 202);
}

/**
 * A backup with the entries that wait in the page's outbox: see page/backup.js.
 * @param {App} app
 * @param {Request} request
 */
async function backup(app, request) {
  const fetch = await describe(request);
  const { url, waiting } = await request.json();
  return fromPython(app, { ...fetch, method: "GET", url }, new ArrayBuffer(0), { waiting });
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
 * @param {App} app
 * @param {import("./python.js").Fetch} fetch
 * @param {ArrayBuffer} body
 * @param {import("./app.js").Extras} [extras]
 */
async function fromPython(app, fetch, body, extras) {
  const answer = await app.answer(fetch, body, extras);
  const location = new Headers(answer.headers).get("Location");
  if (location) return Response.redirect(new URL(location, fetch.url), answer.status);
  return new Response(answer.parts.length ? new Blob(answer.parts) : null, answer);
}

/**
 * It needs no other file, since this worker can answer nothing while Python starts.
 * @param {App} app
 */
function wakingPage({ files: { release } }, failed = {}) {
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
