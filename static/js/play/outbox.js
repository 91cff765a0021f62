/**
 * Entries that the server has not confirmed, kept in the browser's storage.
 *
 * Each has its id from the start, so sending it again, even from another tab, is safe.
 */

import { moment } from "./clock.js";
import { page } from "./server.js";

/**
 * @typedef {import("./clock.js").Moment & Details} Item
 *
 * @typedef {object} Details
 * @property {string} key Sorts in the order of entry.
 * @property {string} fields
 * @property {string} says
 * @property {number} [coins] What its key said that it places.
 * @property {string} state "waiting" or "refused".
 * @property {boolean} [sent] It may have arrived.
 * @property {number} [refusedAt] The game's version then. With any other, it is sent again.
 * @property {string} [message]
 * @property {string | null} [rule]
 * @property {string | null} [panel]
 */

const PREFIX = `outbox ${page.url} `;

/** @type {Map<string, Item>} For what the storage refuses, as when it is switched off or full. */
const unstored = new Map();

/** @returns {Item[]} Oldest first. */
export function items() {
  const found = new Map();
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) found.set(key, JSON.parse(localStorage[key]));
    }
  } catch {
    // then there is only `unstored`
  }
  return [...new Map([...found, ...unstored]).values()].sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** @param {Item} item */
export const waits = (item) => item.state === "waiting";

/** @param {Item} item */
export const idOf = (item) => item.key.split(" ").at(-1) ?? "";

/** @param {Item} item The line that it undoes or confirms, if it is not an entry. */
export const targetOf = (item) => new URLSearchParams(item.fields).get("target");

/** @param {string | undefined} key */
export const find = (key) => items().find((item) => item.key === key);

/** Closing the page would lose an entry. */
export const atRisk = () => [...unstored.keys()].some((key) => !inStorage(key));

/** @param {string} key */
function inStorage(key) {
  try {
    return key in localStorage;
  } catch {
    return false;
  }
}

/**
 * Adds an entry made just now.
 * @param {URLSearchParams} fields
 * @param {Pick<Item, "says" | "coins">} details
 * @param {string | null} latest The id of the newest line on the screen.
 * @param {string} [id] That of a refused entry, which this one takes over from.
 */
export function add(fields, details, latest, id = newId()) {
  const previous = items().at(-1);
  fields.set("id", id);
  fields.delete("after");
  for (const known of [latest, previous && idOf(previous)])
    if (known) fields.append("after", known);
  // Later than all the others, even if the clock has been put back.
  const number = Math.max(Date.now(), Number(previous?.key.split(" ").at(-2) ?? 0) + 1);
  const key = `${PREFIX}${number} ${id}`;
  save({ ...details, ...moment(), key, fields: String(fields), state: "waiting" });
}

function newId() {
  const random = crypto.getRandomValues(new Uint8Array(12));
  return btoa(String.fromCharCode(...random)).replace(/[+/]/g, "-");
}

/** @param {Item} item */
export function save(item) {
  try {
    localStorage.setItem(item.key, JSON.stringify(item));
    unstored.delete(item.key);
  } catch {
    unstored.set(item.key, item);
  }
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // then it was never there
  }
}

/**
 * An entry that waits is sent all the same, and then undone. So it does not matter whether it has
 * arrived, and Redo can bring it back. Only an undo that has never left is simply taken out.
 * @param {string} target
 * @param {string} says
 * @param {string | null} latest
 */
export function undo(target, says, latest) {
  const newest = items().at(-1);
  const isUnsentUndo = newest && targetOf(newest) && !newest.sent;
  if (isUnsentUndo && idOf(newest) === target) remove(newest.key);
  else add(new URLSearchParams({ type: "undo", target }), { says }, latest);
}
