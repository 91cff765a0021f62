/** What the server has put in the page, and asking it for more. */

/**
 * @typedef {object} Facts What panels show of the game; see `Facts` in gamepages.py.
 * @property {string[]} flags
 * @property {string[]} names
 * @property {Record<string, number>} numbers
 * @property {Record<string, [string, number][]>} entries
 *
 * @typedef {object} Reply
 * @property {number} status
 * @property {number} [version] With `board`, `dock`, `facts` and `rematch`, if the game is sent.
 * @property {string} [board]
 * @property {string} [dock]
 * @property {Facts} [facts]
 * @property {string | null} [rematch]
 * @property {string | null} [panel]
 * @property {string} [message]
 * @property {string | null} [rule]
 * @property {string} [token]
 * @property {string} [go]
 */

const PATIENCE_MS = 5000;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {HTMLElement} template */
export function copyOf(template) {
  const { content } = /** @type {HTMLTemplateElement} */ (template);
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

export const page = /** @type {Record<string, string>} */ ({ ...byId("play").dataset });

/** @type {Record<string, string>} */
export const words = JSON.parse(byId("words").textContent ?? "");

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
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields,
      headers: { "X-Companion": "script" },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // A proxy's or a hotel's own page is not JSON, and so counts as no answer.
    return { status: response.status, ...(await response.json()) };
  } catch {
    return null;
  }
}
