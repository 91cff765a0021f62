/** Keeping this phone and the server in step, and saying truthfully how that stands. */

import { accept, announce, game } from "./board.js";
import * as outbox from "./outbox.js";
import { openPanel, openSent } from "./panels.js";
import { ask, byId, page, words } from "./server.js";
import { whenUntouched } from "./taps.js";

const POLL_MS = 1000;
const STILL_IN_MIND_MS = 3000;
const FINAL_REFUSALS = [403, 404, 413, 422];

let reachable = true;
/** Why the server, though reachable, cannot take entries. */
let trouble = "";
let lastHeldUp = Date.now();
let sending = false;
let polling = false;
let timer = 0;
let shownRows = "";

/** Sends what waits and asks for news; and again shortly, for as long as the page is in view. */
export async function sync() {
  whenUntouched(showOutbox);
  if (!reachable || trouble) lastHeldUp = Date.now() + 1;
  if (reachable) await send();
  if (polling) return;
  clearTimeout(timer);
  if (document.hidden) return;
  polling = true;
  const wasReachable = reachable;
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
  } else if (panel && !withdrawing && stillInMind(item)) {
    outbox.remove(item.key);
    openSent(panel);
  } else {
    const state = withdrawing ? "kept" : "refused";
    outbox.save({ ...item, state, message, rule, panel: withdrawing ? null : panel });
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

function showOutbox() {
  const items = outbox.items();
  const problem = reachable ? trouble : words.offline;
  const status = problem && items.some(outbox.unsettled) ? `${problem} ${words.stay}` : problem;
  if (byId("offline").textContent !== status) byId("offline").textContent = status;
  const rows = JSON.stringify([Boolean(problem), items.map((item) => [item.key, item.state])]);
  if (rows === shownRows) return;
  shownRows = rows;
  /** @param {outbox.Item} item */
  const drawn = (item) => row(item, Boolean(problem));
  byId("refused").replaceChildren(...items.filter((item) => !outbox.unsettled(item)).map(drawn));
  byId("outbox").replaceChildren(...items.filter(outbox.unsettled).map(drawn));
  byId("outbox").scrollTop = byId("outbox").scrollHeight;
}

/**
 * @param {outbox.Item} item
 * @param {boolean} stuck
 */
function row(item, stuck) {
  const template = /** @type {HTMLTemplateElement} */ (byId("outbox-row"));
  const element = /** @type {HTMLElement} */ (
    document.importNode(template.content, true).firstElementChild
  );
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (element.querySelector(selector));
  const state = item.state === "waiting" && !stuck ? "sending" : item.state;
  element.dataset.key = item.key;
  element.classList.add(outbox.unsettled(item) ? "waiting" : "refused");
  part("b").textContent = item.says;
  part("small").textContent = `${words[state]} ${item.message ?? ""}`;
  part("[data-act=rule]").hidden = !item.rule;
  part("[data-act=rule]").setAttribute("href", item.rule ?? "");
  part("[data-act=change]").hidden = !item.panel;
  part("[data-act=dismiss]").hidden = outbox.unsettled(item);
  part("[data-act=withdraw]").hidden = item.state !== "waiting";
  return element;
}
