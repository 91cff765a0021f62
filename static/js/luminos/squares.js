/** What a square scores. The answers are the engine's, from squares.py, and are only looked up. */

import { page } from "../play/server.js";

export const SYMBOLS = ["sun", "moon", "star"];

/** @type {Record<string, [symbols: string[], value: number, why: string, label: string]> | undefined} */
let answers;

/** @type {Promise<void> | null} */
let loading = null;

export function loadAnswers() {
  loading ??= fetch(`${page.url}/squares.json`)
    .then(async (response) => {
      if (!response.ok) throw new Error(response.statusText);
      answers = await response.json();
    })
    .catch(() => {
      loading = null; // the next panel tries again
    });
  return loading;
}

/**
 * @param {number[]} shown How many of each symbol the tiles show.
 * @param {string[]} laid The markers on the new tile.
 */
export const answerFor = (shown, laid) =>
  answers?.[SYMBOLS.map((symbol, n) => shown[n] + Number(laid.includes(symbol))).join()];
