/** What the server has put in the page, and asking it for more. */

import { noteServerTime } from "./clock.js";

/**
 * @typedef {object} Table This and the next two are explained in screen.py.
 * @property {string} status
 * @property {boolean} begun
 * @property {Record<string, any>[]} seats
 *
 * @typedef {{target: string, action: string, says: string, table: Table | null}} Tap
 *
 * @typedef {object} PanelData
 * @property {string[]} names
 * @property {Table} table
 * @property {Record<string, [string, number][]>} boxes
 * @property {string | null} latest
 * @property {number} seen
 * @property {Tap[]} undo
 * @property {Tap[]} redo
 *
 * @typedef {object} Reply
 * @property {number} status
 * @property {number} [version] With `board`, `dock`, `data` and `rematch`, if the game is sent.
 * @property {string} [board]
 * @property {string} [dock]
 * @property {PanelData} [data]
 * @property {string | null} [rematch]
 * @property {string | null} [panel]
 * @property {string} [message]
 * @property {string | null} [rule]
 * @property {string | null} [code]
 * @property {boolean} [held] The server keeps the refused entry, until it fits.
 * @property {string} [token]
 * @property {string} [go]
 */

const TIMEOUT_MS = 5000;
const WAKING_TIMEOUT_MS = 60000;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export const all = (selector, parent = document) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {HTMLElement} template */
export function copyOf(template) {
  const { content } = /** @type {HTMLTemplateElement} */ (template);
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

export const page = /** @type {Record<string, string>} */ ({ ...byId("play").dataset });

export const words = /** @type {Record<string, string>} */ (byId("words").dataset);

/**
 * A GET, or a POST of `fields`. Null means no answer: a POST may or may not have arrived.
 * @param {string} url
 * @param {URLSearchParams} [fields]
 * @returns {Promise<Reply | null>}
 */
export async function ask(url, fields) {
  const reply = await askOnce(url, fields);
  if (reply?.status !== 400 || !reply.token) return reply;
  page.token = reply.token; // the session cookie was lost, and the server has set a new one
  return askOnce(url, fields);
}

/**
 * @param {string} url
 * @param {URLSearchParams} [fields]
 * @returns {Promise<Reply | null>}
 */
async function askOnce(url, fields) {
  fields?.set("csrf_token", page.token);
  const start = performance.now();
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields,
      headers: { "X-Companion": "script" },
      signal: AbortSignal.timeout(page.local ? WAKING_TIMEOUT_MS : TIMEOUT_MS),
    });
    noteServerTime(Number(response.headers.get("X-Companion-Time")), performance.now() - start);
    // A proxy's or a hotel's own page is not JSON, and so counts as no answer.
    return { status: response.status, ...(await response.json()) };
  } catch {
    return null;
  }
}
