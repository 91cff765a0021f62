/** Keeping this phone and the server in step, and saying truthfully how that stands. */

import { accept, announce, game, showBoard } from "./board.js";
import { timing } from "./clock.js";
import * as outbox from "./outbox.js";
import { showRows } from "./outbox_rows.js";
import { openPanel, openSent } from "./panels.js";
import { all, ask, page, words } from "./server.js";
import { whenUntouched } from "./touch.js";

const POLL_MS = 1000;
const LOCAL_ANSWER_MS = 80;
const STILL_IN_MIND_MS = 3000;
const FINAL_REFUSALS = [403, 404, 413, 422];

let reachable = true;
/** Entries from an earlier page wait for one reply, which tells the server's time. */
let asked = !outbox.items().length;
/** Why the server, though reachable, cannot take entries. */
let trouble = "";
/** Entries made up to this time, by the page's timer, have had to wait. */
let lastHeldUp = 0;
let sending = false;
let polling = false;
let timer = 0;

/** Sends what waits and asks for news; and again shortly, for as long as the page is in view. */
export async function sync() {
  // Where the answer is usually here within a frame or two, one drawing is quicker than two.
  if (page.local) setTimeout(whenUntouched, LOCAL_ANSWER_MS, show);
  else whenUntouched(show);
  if (!reachable || trouble) lastHeldUp = performance.now();
  const couldSend = reachable && asked;
  const { version } = game;
  if (couldSend) await send();
  if (polling) return;
  clearTimeout(timer);
  if (document.hidden) return;
  polling = true;
  // An entry's answer has just brought the news.
  if (game.version === version) await request(`${page.url}/live?version=${version}`);
  polling = false;
  asked = true;
  followRematch();
  timer = setTimeout(sync, reachable && !couldSend ? 0 : POLL_MS);
}

/**
 * Asks the server, and shows the game if the reply has it.
 * @param {string} url
 * @param {URLSearchParams} [fields]
 */
export async function request(url, fields) {
  const reply = await exchange(url, fields);
  whenUntouched(show);
  return reply;
}

/**
 * @param {string} url
 * @param {URLSearchParams} [fields]
 */
async function exchange(url, fields) {
  const askedAt = game.version;
  const reply = await ask(url, fields);
  reachable = reply !== null;
  if (reply) accept(reply, askedAt);
  if (reply && !outbox.items().some(outbox.waits))
    trouble = reply.status === 404 ? (reply.message ?? "") : "";
  return reply;
}

/** The rematch that this tab has been to. Back leads here from there, and must not bounce. */
const FOLLOWED = `followed ${page.url}`;

/** @param {string} url */
export function goToRematch(url) {
  page.rematch = url;
  try {
    sessionStorage[FOLLOWED] = url;
  } catch {
    // then only a page that the browser has kept in memory knows
  }
  location.assign(url);
}

/** One at a time, oldest first, so that they land in order. */
async function send() {
  if (sending) return;
  sending = true;
  for (let item = next(); item && (await sendOne(item)); item = next()) {
    trouble = "";
    whenUntouched(show);
  }
  sending = false;
  whenUntouched(show);
}

/** A refused entry is tried again whenever the game has changed, as it may fit now. */
const next = () =>
  outbox.items().find(outbox.waits) ??
  outbox.items().find((item) => (item.refusedAt ?? game.version) !== game.version);

/**
 * @param {outbox.Item} item
 * @returns {Promise<boolean>} False if it has to wait.
 */
async function sendOne(item) {
  outbox.save({ ...item, sent: true });
  const fields = new URLSearchParams(item.fields);
  const hold = stillInMind(item) ? "if-early" : "always";
  for (const [name, value] of Object.entries({ ...timing(item), hold })) fields.set(name, value);
  const reply = await exchange(`${page.url}/events`, fields);
  if (!reply) return false;
  if (reply.status !== 200 && !FINAL_REFUSALS.includes(reply.status)) {
    trouble = reply.message ?? "";
    return false;
  }
  const current = outbox.find(item.key);
  if (current?.fields !== item.fields) return true; // changed or dismissed meanwhile
  const undone = outbox.items().some((later) => outbox.targetOf(later) === outbox.idOf(item));
  const nothingToUndo = outbox.targetOf(item) && reply.code === "no_such_entry";
  if (reply.status === 200 || undone || nothingToUndo) outbox.remove(item.key);
  else keepRefused(current, reply, hold === "always");
  return true;
}

/**
 * An entry refused on the spot reopens its panel. One that had to wait, or that the server holds,
 * stays in view with its reason.
 * @param {outbox.Item} item
 * @param {import("./server.js").Reply} reply
 * @param {boolean} askedToHold
 */
function keepRefused(item, { message, rule, panel, held, code }, askedToHold) {
  if (panel && stillInMind(item)) {
    const opened = openSent(panel);
    if (!held) return outbox.remove(item.key);
    opened.dataset.instead = item.key;
  } else if (outbox.waits(item)) announce(`${item.says}. ${words.refused} ${message}`);
  const isEntry = code && !/(^|&)(replaces|target)=/.test(item.fields);
  const again = held || code === "too_many_held";
  const refusedAt = again ? game.version : isEntry && !askedToHold ? 0 : undefined;
  outbox.save({ ...item, state: "refused", message, rule, panel, refusedAt });
}

/** @param {outbox.Item} item It is the last thing done, a moment ago, on a page in view. */
function stillInMind(item) {
  const since = Math.max(lastHeldUp, performance.now() - STILL_IN_MIND_MS);
  const justNow = item.page === performance.timeOrigin && Number(item.timer) > since;
  const newest = outbox.waits(item) && outbox.items().at(-1)?.key === item.key;
  return justNow && newest && !openPanel() && !document.hidden;
}

/** A rematch that begins while this page is open brings it along, once nothing is left to do here. */
function followRematch() {
  const begun = game.rematch && game.rematch.split("?")[0] !== page.rematch.split("?")[0];
  if (!begun || openPanel() || outbox.items().length) return;
  if (all(".result").length) goToRematch(game.rematch);
  else page.rematch = game.rematch; // a late entry has reopened this game, which must be seen
}

try {
  page.rematch = sessionStorage[FOLLOWED] ?? page.rematch;
} catch {
  // the storage is switched off
}

/** The id of what had the keyboard's focus, which is lost whenever that is drawn anew. */
let focused = "";
addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && !target.closest("dialog")) focused = target.id;
});

function show() {
  showBoard();
  showRows(reachable ? trouble : words.offline);
  if (all(".result, dialog time").length) import("../result/afterword.js").catch(() => {});
  if (!focused || openPanel() || document.activeElement !== document.body) return;
  // After the last Undo or Redo, only the other one is left.
  const fallback = { undo: "redo", redo: "undo" }[focused] ?? "";
  (document.getElementById(focused) ?? document.getElementById(fallback))?.focus({
    preventScroll: true,
  });
}
