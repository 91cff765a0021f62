/** Showing the entries that are waiting or were refused, and why. */

import { game } from "./board.js";
import { atRisk, idOf, items, targetOf, waits } from "./outbox.js";
import { all, byId, copyOf, words } from "./server.js";

let shown = "";

/** @param {string} problem Why entries cannot be saved just now; empty if they can. */
export function showRows(problem) {
  const [waiting, refused] = [items().filter(waits), items().filter((item) => !waits(item))];
  const advice = atRisk() ? words.unstored : words.stay;
  const status = problem && waiting.length ? `${problem} ${advice}` : problem;
  if (byId("offline").textContent !== status) byId("offline").textContent = status;
  // A notice goes once this phone has answered it, or has a row of its own that says more.
  const own = [...waiting.map(targetOf), ...refused.map(idOf)];
  for (const notice of all("[data-about]"))
    notice.hidden = own.includes(notice.dataset.about ?? "");
  markDoubt(refused.length > 0 || Boolean(problem && waiting.length));

  const rows = JSON.stringify([
    problem,
    game.ahead,
    items().map((i) => [i.key, i.state, i.message]),
  ]);
  if (rows === shown) return;
  shown = rows;
  byId("refused").replaceChildren(...refused.map(refusedRow));
  showWaiting(waiting, Boolean(problem));
}

/**
 * The newest takes the place of the last saved entry, with Undo and Redo where they always are.
 * @param {import("./outbox.js").Item[]} waiting
 * @param {boolean} heldUp
 */
function showWaiting(waiting, heldUp) {
  const [details, summary, list, oldBar] = all("details, summary, ol, .bar", byId("outbox"));
  const earlier = waiting.slice(0, -1).map((item) => item.says);
  details.hidden = !earlier.length;
  summary.textContent = words.earlier.replace("{n}", String(earlier.length));
  list.replaceChildren(
    ...earlier.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  if (!waiting.length) return oldBar?.remove();

  const bar = oldBar ?? byId("outbox").appendChild(copyOf(byId("waiting-bar")));
  const [says, state, redo, undo] = all("b, small, button", bar);
  says.textContent = waiting[earlier.length].says;
  state.textContent = !heldUp ? words.sending : game.ahead.table ? words.waiting : words.behind;
  redo.hidden = !game.ahead.redo;
  undo.toggleAttribute("disabled", !game.ahead.undo);
  for (const [button, step] of /** @type {const} */ ([
    [undo, "undo"],
    [redo, "redo"],
  ])) {
    const { target = "", says = "" } = game.ahead[step] ?? {};
    Object.assign(button.dataset, { target, says: words[step].replace("{entry}", () => says) });
  }
}

/** @param {boolean} inDoubt A result says so, too, if only this phone knows of the entry. */
function markDoubt(inDoubt) {
  if (!inDoubt) all(".doubt.own")[0]?.remove();
  else if (!all(".doubt").length) {
    const note = { className: "doubt own", textContent: words.doubt };
    all(".winner")[0]?.append(Object.assign(document.createElement("p"), note));
  }
}

/** @param {import("./outbox.js").Item} item */
function refusedRow(item) {
  const row = copyOf(byId("refused-row"));
  const [says, reason, rule, change, retry] = all("b, small, .tool", row);
  row.dataset.key = item.key;
  says.textContent = item.says;
  reason.textContent = `${words.refused} ${item.message}`;
  rule.hidden = !item.rule;
  rule.setAttribute("href", item.rule ?? "");
  change.hidden = !item.panel;
  retry.hidden = item.refusedAt !== undefined; // then it is tried again by itself
  return row;
}
