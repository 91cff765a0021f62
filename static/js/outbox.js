/**
 * Entries that the server has not confirmed, kept in the browser's storage.
 *
 * Each has its id from the start, so sending it again, even from another tab, is safe.
 */

import { page } from "./server.js";

/**
 * @typedef {object} Item
 * @property {string} key Sorts in the order of entry.
 * @property {number} made
 * @property {string} fields
 * @property {string} says
 * @property {"waiting" | "withdrawing" | "refused" | "kept"} state
 * @property {boolean} [sent] It may have arrived.
 * @property {string} [message]
 * @property {string | null} [rule]
 * @property {string | null} [panel]
 */

const PREFIX = `outbox ${page.url} `;
const SQUARES = ["score", "square"];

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
export const unsettled = (item) => item.state === "waiting" || item.state === "withdrawing";

/** @param {string | undefined} key */
export const find = (key) => items().find((item) => item.key === key);

/**
 * @param {URLSearchParams} fields
 * @param {string} says
 */
export function add(fields, says) {
  const random = crypto.getRandomValues(new Uint8Array(12));
  const id = btoa(String.fromCharCode(...random)).replace(/[+/]/g, "-");
  fields.set("id", id);
  fields.delete("csrf_token");
  // Later than all the others, even if the clock has been put back.
  const made = Math.max(Date.now(), ...items().map((item) => item.made + 1));
  save({ key: `${PREFIX}${made} ${id}`, made, fields: String(fields), says, state: "waiting" });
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

/** @param {Item} item One that may have arrived waits until the server has taken it back. */
export function withdraw(item) {
  handOnTile(item);
  if (item.sent) save({ ...item, state: "withdrawing" });
  else remove(item.key);
}

/**
 * If a tile's first square will not count, the next one becomes the first, as after an undo.
 * Otherwise the server would join it to the tile before.
 * @param {Item} gone
 */
export function handOnTile(gone) {
  const first = new URLSearchParams(gone.fields);
  if (first.has("same_tile") || first.has("replaces") || !SQUARES.includes(first.get("type") ?? ""))
    return;
  for (const item of items().filter((each) => each.key > gone.key && each.state === "waiting")) {
    const fields = new URLSearchParams(item.fields);
    if (fields.get("player") !== first.get("player") || !SQUARES.includes(fields.get("type") ?? ""))
      continue;
    fields.delete("same_tile");
    if (!item.sent) save({ ...item, fields: String(fields) });
    return;
  }
}
