/** The play screen: what each tap does. Without this, the same links and forms load pages. */

import { game, showBoard } from "./board.js";
import * as outbox from "./outbox.js";
import * as panels from "./panels.js";
import { byId, page, words } from "./server.js";
import { goToRematch, request, sync } from "./sync.js";
import { whenUntouched } from "./touch.js";

/** @type {Record<string, (control: HTMLElement) => void>} By the attribute that marks a control. */
const TAPS = {
  "data-close": closeUnsaved,
  "data-panel": (link) => open(/** @type {HTMLAnchorElement} */ (link)),
  "data-direct": (link) => askNow(link.getAttribute("href") ?? ""),
  "data-act": act,
  "data-step": ({ dataset }) => {
    outbox.undo(dataset.target ?? "", dataset.says ?? "", game.data.latest);
    sync();
  },
};

document.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  if (!(control instanceof HTMLElement)) return;
  // A result's PDF is dated in the phone's time zone, as the history is.
  if (control instanceof HTMLAnchorElement && control.dataset.started) {
    control.search = `utc_offset=${-new Date(control.dataset.started).getTimezoneOffset()}`;
  }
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
    const says = panels.wordsFor(form, event.submitter);
    enter(fields, { says, coins: Number(event.submitter?.dataset.coins ?? 0) });
    panels.close();
    sync();
  }
});

// In place of the browser's bubble, which would cover the choices. The first one missing is named.
document.addEventListener(
  "invalid",
  (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (!input.validity.valueMissing) return;
    event.preventDefault();
    const missing = input.form?.querySelector("input:invalid");
    const group = missing?.closest("fieldset[data-says], fieldset:has(> legend), label:has(.name)");
    const label = group?.getAttribute("data-says") ?? group?.firstElementChild?.textContent;
    complain(words.missing.replace("{label}", () => label ?? ""));
  },
  true,
);

/**
 * What is sent from the panel of a refused entry takes over from that entry.
 * @param {URLSearchParams} fields
 * @param {{says: string, coins: number}} details
 */
function enter(fields, details) {
  const { instead, inItsPlace, seen } = panels.openPanel()?.dataset ?? {};
  fields.set("seen", seen ?? String(game.data.seen));
  const refused = outbox.find(instead);
  if (refused && inItsPlace) {
    const old = new URLSearchParams(refused.fields);
    fields.set("id", outbox.idOf(refused));
    fields.set("seen", old.get("seen") ?? "");
    for (const id of old.getAll("after")) fields.append("after", id);
    outbox.save({ ...refused, ...details, fields: String(fields), state: "waiting" });
    return;
  }
  if (refused) outbox.remove(refused.key);
  // It has come to fit while the panel was open, so now it is corrected.
  else if (instead && !fields.has("replaces"))
    fields.set("replaces", instead.split(" ").at(-1) ?? "");
  outbox.add(fields, details, game.data.latest, refused && outbox.idOf(refused));
}

/** @param {HTMLAnchorElement} link */
function open(link) {
  const query = panels.queryOf(link);
  if (!panels.openReady(query)) askNow(`${page.url}?${query}`);
}

/** @param {EventTarget | null} target */
function prepare(target) {
  const link = target instanceof Element && target.closest("[data-panel]");
  if (!(link instanceof HTMLAnchorElement)) return;
  panels.prepare(panels.queryOf(link));
  whenUntouched(panels.discard);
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
  if (reply?.go) goToRematch(reply.go);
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

/** A correction that was changed but not saved is not dropped in silence. */
function closeUnsaved() {
  const panel = panels.openPanel();
  panels.close();
  if (!panel || !panels.hasUnsavedCorrection(panel)) return;
  const note = { className: "problem toast", textContent: words.unsaved, role: "alert" };
  const toast = document.body.appendChild(Object.assign(document.createElement("p"), note));
  setTimeout(() => toast.remove(), 4000);
}

/** @param {HTMLElement} button One beside an entry that was refused. */
function act(button) {
  const item = outbox.find(button.parentElement?.dataset.key);
  if (!item) return; // it has come to fit under the finger
  const [fields, id] = [new URLSearchParams(item.fields), outbox.idOf(item)];
  if (button.dataset.act === "change") {
    // A count says how the trays are now. Any other entry keeps its place in the order of play.
    fields.set("panel", "trays");
    const isCount = fields.get("type") === "trays" && panels.openReady(fields);
    if (!isCount) panels.openSent(item.panel ?? "").dataset.inItsPlace = "true";
    panels.openPanel()?.setAttribute("data-instead", item.key);
    return;
  }
  outbox.remove(item.key);
  if (button.dataset.act === "retry")
    outbox.add(fields, { says: item.says, coins: item.coins }, game.data.latest, id);
  // The server holds it too, and has to be told.
  else if (item.refusedAt !== undefined) outbox.undo(id, words.dismiss, game.data.latest);
  sync();
}

/** @type {WakeLockSentinel | undefined} */
let awake;

/** Only on HTTPS and localhost. The browser may decline, and iPhones do until the first tap. */
async function stayAwake() {
  if (awake && !awake.released) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

function wake() {
  if (document.hidden) return;
  sync();
  stayAwake();
}

showBoard();
const arrivedOpen = panels.openPanel();
if (arrivedOpen) panels.show(arrivedOpen);
// The first panel would wait for fonts and styles, so one is laid out unseen beforehand.
else
  setTimeout(
    () => whenUntouched(() => prepare(document.querySelector("#board [data-panel]"))),
    100,
  );
if (location.search) {
  history.replaceState(history.state, "", page.url);
  fetch(page.url).catch(() => {}); // so that Back finds the page in the cache under this address
}
addEventListener("pointerdown", ({ target }) => prepare(target));
panels.onBack(closeUnsaved);
addEventListener("keydown", (event) => event.key === "Escape" && closeUnsaved());
addEventListener("click", stayAwake);
addEventListener("beforeunload", (event) => outbox.atRisk() && event.preventDefault());
document.addEventListener("visibilitychange", wake);
addEventListener("online", sync);
addEventListener("storage", sync);
wake();
