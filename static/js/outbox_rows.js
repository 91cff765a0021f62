/** Showing the entries that are waiting or were refused, and why. */

import { items, unsettled } from "./outbox.js";
import { byId, copyOf, words } from "./server.js";

let shown = "";

/** @param {string} problem Why entries cannot be saved just now; empty if they can. */
export function showRows(problem) {
  const all = items();
  const status = problem && all.some(unsettled) ? `${problem} ${words.stay}` : problem;
  if (byId("offline").textContent !== status) byId("offline").textContent = status;
  const rows = JSON.stringify([
    Boolean(problem),
    all.map((item) => [item.key, item.state, item.says]),
  ]);
  if (rows === shown) return;
  shown = rows;
  const drawn = all.map((item) => row(item, Boolean(problem)));
  byId("refused").replaceChildren(...drawn.filter((each) => each.matches(".refused")));
  byId("outbox").replaceChildren(...drawn.filter((each) => each.matches(".waiting")));
  byId("outbox").scrollTop = byId("outbox").scrollHeight;
}

/**
 * @param {import("./outbox.js").Item} item
 * @param {boolean} stuck
 */
function row(item, stuck) {
  const element = copyOf(byId("outbox-row"));
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (element.querySelector(selector));
  const state = item.state === "waiting" && !stuck ? "sending" : item.state;
  element.dataset.item = JSON.stringify(item);
  element.classList.add(unsettled(item) ? "waiting" : "refused");
  part("b").textContent = item.says;
  part("small").textContent = `${words[state]} ${unsettled(item) ? "" : item.message}`;
  part("a").hidden = unsettled(item) || !item.rule;
  part("a").setAttribute("href", item.rule ?? "");
  part("[data-act=change]").hidden = item.state !== "refused" || !item.panel;
  part("[data-act=retry]").hidden = item.state !== "refused" || Boolean(item.panel);
  part("[data-act=dismiss]").hidden = unsettled(item);
  part("[data-act=withdraw]").hidden = item.state !== "waiting";
  return element;
}
