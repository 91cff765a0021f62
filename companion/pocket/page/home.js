/** The home page: whether everything works offline. */

import { root } from "./page.js";

/** @param {string} question One of those in worker/main.js. */
const ask = async (question) =>
  (await fetch(`${root}pocket/${question}`, { method: "POST" })).json();

/**
 * Of the lines with this data attribute, shows the one that has this value.
 * @param {string} name
 * @param {unknown} value
 */
function showLine(name, value) {
  for (const line of document.querySelectorAll(`[data-${name}]`))
    line.toggleAttribute("hidden", line.getAttribute(`data-${name}`) !== String(value));
}

async function sayWhatWorksOffline() {
  showLine("whole", await ask("whole"));
  await ask("download-all");
  showLine("whole", await ask("whole"));
}

addEventListener("online", sayWhatWorksOffline);
sayWhatWorksOffline();
