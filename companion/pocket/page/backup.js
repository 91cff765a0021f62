/** Saving a backup. It has the entries that still wait, and counts only once it is handed over. */

import { root, token, whileBusy, words } from "./page.js";
import { download, fileOf } from "./saving.js";

/** @typedef {{file: File, id: string}} Backup */

/** An iPhone asks before a download and keeps the answer to itself. Its share sheet tells. */
const USES_SHARE_SHEET = "standalone" in navigator && navigator.maxTouchPoints > 0;
/** The key of an entry in static/js/play/outbox.js: the app's path, and the game's id. */
const OUTBOX_KEY = /^outbox (.*\/)games\/([\w-]+) \d+ \S+$/;

/** @type {WeakMap<Element, Backup>} Made too slowly for the share sheet, which needs a fresh tap. */
const ready = new WeakMap();

// Before installed.js, which takes the taps on all other files.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link?.href.split("?")[0] !== `${root}backups/backup.json`) return;
    event.preventDefault();
    whileBusy(link, () => saveBackup(link).catch(() => say(link, words.failed)));
  },
  { capture: true },
);

/** @param {HTMLAnchorElement} link */
async function saveBackup(link) {
  const madeBefore = ready.get(link);
  ready.delete(link);
  const backup = madeBefore ?? (await make(new URL(link.href)));
  if (!backup) return location.assign(link.href); // that page says what is wrong
  try {
    const files = [backup.file];
    if (USES_SHARE_SHEET && navigator.canShare?.({ files })) await navigator.share({ files });
    else download(backup.file);
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "AbortError") return say(link, words.dismissed);
    if (name !== "NotAllowedError" || madeBefore) throw error;
    ready.set(link, backup);
    return say(link, words.ready);
  }
  await countAsSaved(backup);
  say(link, words.saved.replace("{name}", backup.file.name));
}

/**
 * @param {URL} url
 * @returns {Promise<Backup | null>}
 */
async function make(url) {
  const body = JSON.stringify({ url, waiting: waitingEntries() });
  const response = await fetch(`${root}pocket/backup`, { method: "POST", body });
  if (!response.ok) return null;
  return { file: await fileOf(response, url), id: response.headers.get("X-Backup-Id") ?? "" };
}

/** Oldest first. They stay in the outbox: when their game sends them again, they count once. */
function waitingEntries() {
  const entries = [];
  for (const key of Object.keys(localStorage).sort()) {
    const [, path, gameId] = key.match(OUTBOX_KEY) ?? [];
    if (!path || new URL(path, root).href !== root.href) continue;
    const item = takeIfWaiting(key);
    if (!item) continue;
    const fields = new URLSearchParams(item.fields);
    const waited = String(Math.max(0, Date.now() - item.made) / 1000 || 0);
    for (const [name, value] of Object.entries({ csrf_token: token, hold: "always", waited }))
      fields.set(name, value);
    entries.push({ url: `${root}games/${gameId}/events`, fields: String(fields) });
  }
  return entries;
}

/**
 * It is marked as sent, so that withdrawing it undoes it in the game too.
 * @param {string} key
 * @returns {{fields: string, made: number} | null}
 */
function takeIfWaiting(key) {
  let item = null;
  try {
    item = JSON.parse(localStorage[key]);
    if (item.state === "waiting") localStorage[key] = JSON.stringify({ ...item, sent: true });
  } catch {
    // neither a garbled entry nor full storage may stop a backup
  }
  return item?.state === "waiting" ? item : null;
}

/** @param {Backup} backup */
async function countAsSaved({ id }) {
  const body = new URLSearchParams({ csrf_token: token, backup: id });
  const answer = await fetch(`${root}backups/saved`, { method: "POST", body });
  if (answer.ok) document.getElementById("not-backed-up")?.replaceChildren(await answer.text());
}

/**
 * @param {Element} link
 * @param {string} text
 */
function say(link, text) {
  if (!document.getElementById("backup-says"))
    link.insertAdjacentHTML("afterend", '<p id="backup-says" role="status"></p>');
  document.getElementById("backup-says")?.replaceChildren(text);
}
