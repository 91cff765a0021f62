/** The play screen: what each tap does. Without this, the same links and forms load pages. */

import { dismiss } from "./board.js";
import * as outbox from "./outbox.js";
import * as panels from "./panels.js";
import { byId, page, words } from "./server.js";
import { leaveFor, request, sync } from "./sync.js";

/** @type {Record<string, (control: HTMLElement) => void>} By the attribute that marks a control. */
const TAPS = {
  "data-close": panels.close,
  "data-panel": (link) => open(/** @type {HTMLAnchorElement} */ (link)),
  "data-direct": (link) => askNow(link.getAttribute("href") ?? ""),
  "data-seen": (link) => dismiss(link.closest("[data-notice]") ?? link),
  "data-step": step,
  "data-act": act,
};

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  if (!(control instanceof HTMLElement)) return;
  const tap = Object.keys(TAPS).find((name) => control.hasAttribute(name));
  if (!tap) return;
  event.preventDefault();
  TAPS[tap](control);
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = panels.fieldsOf(form, event.submitter);
  if ("direct" in form.dataset) {
    event.preventDefault();
    askNow(form.action, fields);
  } else if ("entry" in form.dataset) {
    event.preventDefault();
    if (event.submitter?.hidden && form.querySelector(".key[name]")) return; // Enter, and no key yet
    outbox.add(fields, panels.wordsFor(form, event.submitter));
    outbox.remove(form.closest("dialog")?.dataset.instead ?? "");
    form.closest("[data-notice]")?.remove();
    panels.close();
    sync();
  }
});

// In place of the browser's bubble, which would cover the choices. The first one missing is named.
document.addEventListener(
  "invalid",
  (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.type !== "radio") return;
    event.preventDefault();
    const label = input.form
      ?.querySelector("input:invalid")
      ?.closest("[data-says]")
      ?.getAttribute("data-says");
    complain(words.missing.replace("{label}", label ?? ""));
  },
  true,
);

/** @param {HTMLAnchorElement} link */
function open(link) {
  // An opening stone that is still waiting has opened the game all the same.
  const href = (outbox.items().some(outbox.unsettled) && link.dataset.later) || link.href;
  const query = panels.queryOf(link, href);
  if (!panels.openReady(query)) askNow(`${page.url}?${query}`);
}

/**
 * For what cannot wait on the phone: panels that the server draws, names, and the rematch.
 * @param {string} url
 * @param {URLSearchParams} [fields]
 */
async function askNow(url, fields) {
  const from = panels.openPanel();
  const reply = await request(url, fields);
  if (panels.openPanel() !== from) return; // the player has moved on
  if (reply?.go) leaveFor(reply.go);
  else if (reply?.panel) panels.openSent(reply.panel);
  else if (reply?.status === 200) panels.close();
  else complain(reply?.message ?? words.later);
}

/** @param {string} message */
function complain(message) {
  const note = Object.assign(document.createElement("p"), {
    className: "problem",
    textContent: message,
  });
  note.setAttribute("role", "alert");
  const top = panels.openPanel()?.querySelector(".sheet-top");
  (top?.parentElement ?? byId("dock")).querySelector(".problem")?.remove();
  if (top) {
    top.after(note);
    note.scrollIntoView({ block: "nearest" });
  } else {
    byId("dock").prepend(note);
    setTimeout(() => note.remove(), 6000);
  }
}

/** @param {HTMLElement} button */
function step(button) {
  button.parentElement?.querySelector("input")?.stepUp(Number(button.dataset.step));
}

/** @param {HTMLElement} button One beside an entry that is waiting or was refused. */
function act(button) {
  const shown = JSON.parse(button.parentElement?.dataset.item ?? "");
  const item = outbox.find(shown.key) ?? { ...shown, sent: true }; // saved under the finger
  if (button.dataset.act === "change") panels.openSent(item.panel).dataset.instead = item.key;
  else if (button.dataset.act === "retry") outbox.save({ ...item, state: "waiting", sent: false });
  else if (button.dataset.act === "withdraw") outbox.withdraw(item);
  else outbox.remove(item.key);
  sync();
}

function wake() {
  if (document.hidden) return;
  sync();
  // Only on HTTPS and localhost, and the browser may decline.
  navigator.wakeLock?.request("screen").catch(() => {});
}

const arrivedOpen = panels.openPanel();
if (arrivedOpen) panels.show(arrivedOpen);
else setTimeout(panels.warmUp, 100);
history.replaceState(history.state, "", page.url);
addEventListener("popstate", panels.close);
addEventListener("keydown", (event) => event.key === "Escape" && panels.close());
document.addEventListener("visibilitychange", wake);
addEventListener("online", sync);
addEventListener("storage", sync);
wake();
