/** Which release runs: installing one, holding it back in mid-game, and "Update now". */

import { Failure, FIRST, LATER } from "./files.js";

/**
 * @typedef {import("./files.js").Release} Release
 * @typedef {import("./app.js").App} App
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** An unfinished game that has rested for this long no longer holds an update back. */
const ABANDONED_AFTER_SECONDS = 3 * 60 * 60;
const ASKED_LASTS_MS = 60_000;

// Notes in the cache, as JSON. The workers of other releases read them too.
/** When "Update now" was tapped. */
const ASKED = "pocket/update-now";
/** A release that is downloaded whole, and was held back. */
const HELD_BACK = "pocket/held-back";
/** `{from, to}`: the worker of one release has switched to another. */
const SWITCHED = "pocket/switched";

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Releases {
  asked = false;

  /**
   * @param {Release} built The one that came with this worker.
   * @param {(release: Release) => App} appOf
   */
  constructor(built, appOf) {
    this.built = built;
    this.appOf = appOf;
    this.own = appOf(built);
    this.running = this.note(SWITCHED).then(
      (switched) => (same(switched?.from, built) ? appOf(switched.to) : this.own),
      () => this.own, // with no cache, each request goes on to say so
    );
  }

  /**
   * A first visit waits only for what scoring needs. An update waits for everything.
   * @param {(done: number, total: number) => void} report In bytes.
   */
  async install(report) {
    const { files } = this.own;
    if (!worker.registration.active) {
      await files.download(FIRST, report);
      files.download(LATER).catch(() => {}); // each page that is opened tries again
      return this.own.rehearse(false);
    }
    await this.wasAskedFor(); // before the download, which can outlast the note
    await files.download([...FIRST, ...LATER]);
    await this.refuseInMidGame();
    await this.own.rehearse(true);
    await this.refuseInMidGame();
  }

  async activate() {
    this.running = Promise.resolve(this.own);
    for (const page of await openGames()) reload(page);
    await worker.clients.claim();
    await this.own.files.tidy();
  }

  /**
   * The installation fails on purpose: a worker left waiting would take over as soon as the phone
   * closed the app. The files stay, and the browser tries again at a later page.
   */
  async refuseInMidGame() {
    const { notes } = await this.own.storage.state();
    const lastPlayed = Math.max(0, ...Object.values(JSON.parse(notes || "{}").last_played ?? {}));
    const underWay = Date.now() / 1000 - lastPlayed < ABANDONED_AFTER_SECONDS;
    const inView = (await openGames()).length > 0;
    if (!(inView || underWay) || (await this.wasAskedFor())) return;
    await this.own.files.keep(HELD_BACK, JSON.stringify(this.built));
    throw new Failure("mid-game");
  }

  async wasAskedFor() {
    this.asked ||= Date.now() - (await this.note(ASKED)) < ASKED_LASTS_MS;
    return this.asked;
  }

  /** @returns {Promise<Release | undefined>} */
  async heldBack() {
    const release = await this.note(HELD_BACK);
    return same(release, (await this.running).files.release) ? undefined : release;
  }

  forgetHeldBack() {
    return this.own.files.forget(HELD_BACK);
  }

  /**
   * A browser takes a new worker only from the network. So a release that has this worker's very
   * scripts is run by this worker, which needs no connection.
   * @returns {Promise<"switched" | "installed" | "offline" | "failed">}
   */
  async updateNow() {
    const next = await this.heldBack();
    if (!next || !same(next.scripts, this.built.scripts)) return this.installNow();
    return this.switchTo(next).catch(() => "failed");
  }

  /** @param {Release} release */
  async switchTo(release) {
    const [before, app] = [await this.running, this.appOf(release)];
    await before.inTurn(async () => {
      await app.rehearse(true);
      await app.files.keep(SWITCHED, JSON.stringify({ from: this.built, to: release }));
      this.running = Promise.resolve(app);
    });
    for (const page of await openGames()) reload(page);
    await app.files.tidy(SWITCHED);
    return /** @type {const} */ ("switched");
  }

  /** The tap counts for this one attempt, so that nothing takes over later in mid-game. */
  async installNow() {
    const { registration } = worker;
    await this.own.files.keep(ASKED, String(Date.now()));
    try {
      if (await installs(registration.installing)) return "installed";
      await registration.update();
      return (await installs(registration.installing)) ? "installed" : "failed";
    } catch {
      return "offline";
    } finally {
      await this.own.files.forget(ASKED);
    }
  }

  /** @param {string} name */
  async note(name) {
    return (await this.own.files.find(name))?.json();
  }
}

async function openGames() {
  const open = await worker.clients.matchAll({ includeUncontrolled: true });
  return open.filter((page) => page.url.startsWith(`${worker.registration.scope}games/`));
}

/**
 * So that no page runs one release's scripts with another's files or boards.
 * @param {Client} [page]
 */
export function reload(page) {
  if (page instanceof WindowClient) page.navigate(page.url.split("#")[0]).catch(() => {});
}

/** @param {ServiceWorker | null} next */
async function installs(next) {
  while (next?.state === "installing")
    await new Promise((changed) => next.addEventListener("statechange", changed, { once: true }));
  return next !== null && next.state !== "redundant";
}
