/** Keeping this phone and the server in step, and saying truthfully how that stands. */

import { accept, announce, game } from "./board.js";
import * as outbox from "./outbox.js";
import { showRows } from "./outbox_rows.js";
import { openPanel, openSent } from "./panels.js";
import { ask, page, words } from "./server.js";
import { whenUntouched } from "./taps.js";

const POLL_MS = 1000;
const STILL_IN_MIND_MS = 3000;
const FINAL_REFUSALS = [403, 404, 413, 422];

let reachable = true;
/** Why the server, though reachable, cannot take entries. */
let trouble = "";
/** Entries made up to this time have had to wait. */
let lastHeldUp = Date.now();
let sending = false;
let polling = false;
let timer = 0;

/** Sends what waits and asks for news; and again shortly, for as long as the page is in view. */
export async function sync() {
  whenUntouched(showOutbox);
  if (!reachable || trouble)
    lastHeldUp = Math.max(Date.now(), ...outbox.items().map((item) => item.made));
  const wasReachable = reachable;
  if (reachable) await send();
  if (polling) return;
  clearTimeout(timer);
  if (document.hidden) return;
  polling = true;
  await request(`${page.url}/live?version=${game.version}`);
  polling = false;
  followRematch();
  timer = setTimeout(sync, reachable && !wasReachable ? 0 : POLL_MS);
}

/**
 * Asks the server, and shows the game if the reply has it.
 * @param {string} url
 * @param {URLSearchParams} [fields]
 */
export async function request(url, fields) {
  const askedAt = game.version;
  const reply = await ask(url, fields);
  reachable = reply !== null;
  if (reply) accept(reply, askedAt);
  if (reply && !outbox.items().some(outbox.unsettled))
    trouble = reply.status === 404 ? (reply.message ?? "") : "";
  whenUntouched(showOutbox);
  return reply;
}

/** @param {string} url */
export function leaveFor(url) {
  page.rematch = game.rematch; // so that Back does not bounce
  location.assign(url);
}

/** One at a time, oldest first, so that they land in order. */
async function send() {
  if (sending) return;
  sending = true;
  for (let item = next(); item && (await sendOne(item)); item = next()) trouble = "";
  sending = false;
  whenUntouched(showOutbox);
}

const next = () => outbox.items().find(outbox.unsettled);

/**
 * @param {outbox.Item} item
 * @returns {Promise<boolean>} False if it has to wait.
 */
async function sendOne(item) {
  outbox.save({ ...item, sent: true });
  const fields = new URLSearchParams(item.fields);
  fields.set("waited", String(Math.round((Date.now() - item.made) / 1000)));
  const withdrawing = item.state === "withdrawing";
  const reply = await request(`${page.url}/${withdrawing ? "withdraw" : "events"}`, fields);
  if (!reply) return false;
  if (reply.status !== 200 && !FINAL_REFUSALS.includes(reply.status)) {
    trouble = reply.message ?? "";
    return false;
  }
  if (outbox.find(item.key)?.state !== item.state) return true; // withdrawn meanwhile
  const { message, rule, panel } = reply;
  if (reply.status === 200) {
    outbox.remove(item.key);
    return true;
  }
  if (!withdrawing) outbox.handOnTile(item);
  if (panel && !withdrawing && stillInMind(item)) {
    outbox.remove(item.key);
    openSent(panel);
  } else {
    const state = withdrawing ? "kept" : "refused";
    outbox.save({ ...item, state, message, rule, panel });
    announce(`${item.says}. ${words[state]} ${message}`);
  }
  return true;
}

/**
 * An entry refused on the spot reopens its panel. One that had to wait is listed instead.
 * @param {outbox.Item} item
 */
function stillInMind(item) {
  const justNow = item.made > Math.max(lastHeldUp, Date.now() - STILL_IN_MIND_MS);
  return justNow && !openPanel() && !document.hidden && outbox.items().at(-1)?.key === item.key;
}

/** A rematch that begins while this page is open brings it along, once nothing is left to do here. */
function followRematch() {
  const begun = game.rematch && game.rematch.split("?")[0] !== page.rematch.split("?")[0];
  if (begun && !openPanel() && !outbox.items().length) leaveFor(game.rematch);
}

const showOutbox = () => showRows(reachable ? trouble : words.offline);
