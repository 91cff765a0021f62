/** Opening panels without the server: filling in those that came with the page, as panel.py does. */

import { game } from "./board.js";
import { holds } from "./conditions.js";
import { all, byId, copyOf, page, words } from "./server.js";

const AFTER_PAINT_MS = 30;

export const openPanel = () =>
  /** @type {HTMLElement | null} */ (document.querySelector("dialog:not(.coming)"));

/** @type {Element | null} What had the focus before the panel. */
let opener = null;

export function close() {
  if (!openPanel()) return;
  openPanel()?.remove();
  queueMicrotask(handBack); // this restyles the board, so an entry is sent off first
}

function handBack() {
  if (openPanel()) return;
  byId("play").inert = false;
  const again = opener?.id ? document.getElementById(opener.id) : opener; // the board may be new
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * What a link asks for, with the choices that it carries over from its panel.
 * @param {HTMLAnchorElement} link
 */
export function queryOf(link) {
  const query = new URLSearchParams(link.search);
  const form = link.closest("form");
  if (form && "carry" in link.dataset) {
    const chosen = fieldsOf(form);
    for (const name of page.carried.split(" ")) {
      query.delete(name);
      for (const value of chosen.getAll(name)) query.append(name, value);
    }
  }
  return query;
}

/** @type {HTMLElement | null} The panel that is being laid out below the screen's edge. */
let coming = null;

/** @param {URLSearchParams} query */
function ready(query) {
  const template = document.getElementById(`panel-${query.get("panel")}`);
  if (!template || query.has("replaces")) return null;
  const panel = copyOf(template);
  fill(panel, query);
  return panel;
}

/**
 * Lays a panel out while the finger is still down, so that the tap only has to move it into view.
 * @param {URLSearchParams} query
 */
export function prepare(query) {
  discard();
  coming = openPanel() ? null : ready(query);
  if (!coming) return;
  coming.classList.add("coming");
  coming.id = String(query);
  mount(coming);
  coming.getBoundingClientRect();
}

/** For a touch that has not become a tap. */
export function discard() {
  coming?.remove();
  coming = null;
}

/**
 * @param {URLSearchParams} query
 * @returns {boolean} False if the panel has to come from the server.
 */
export function openReady(query) {
  if (coming?.id !== String(query)) discard();
  const panel = coming ?? ready(query);
  coming = null;
  if (panel) show(panel);
  return Boolean(panel);
}

/** @param {string} html A panel as the server rendered it. */
export function openSent(html) {
  const holder = document.createElement("div");
  holder.innerHTML = html;
  const panel = /** @type {HTMLElement} */ (holder.firstElementChild);
  show(panel);
  return panel;
}

/** @param {HTMLElement} panel */
export function show(panel) {
  const before = openPanel();
  // A panel that leads to another is still at work on the same refused entry, unless it corrects one.
  if (before && !panel.querySelector("[name=replaces]"))
    Object.assign(panel.dataset, before.dataset);
  if (!before) opener = document.activeElement;
  if (before !== panel) before?.remove();
  if (!panel.matches(".scripted")) mount(panel);
  panel.classList.remove("coming");
  all(".sheet", panel)[0].focus({ preventScroll: true });
  panel.dispatchEvent(new Event("panel-opened", { bubbles: true }));
  // This restyles the whole board, as showModal would, so it waits until the panel is painted.
  requestAnimationFrame(() => setTimeout(takeOver, AFTER_PAINT_MS));
}

/** @param {HTMLElement} panel */
function mount(panel) {
  // What the seats have at this moment is kept, so that an update never changes an open panel.
  const { seats } = game;
  applyNeeds(panel, seats);
  panel.addEventListener("change", ({ target }) => {
    applyNeeds(panel, seats);
    // A switch that unfolds a part of the panel names it, so that it can be brought into view.
    const { shows } = /** @type {HTMLElement} */ (target).dataset;
    if (shows) all(shows, panel)[0].scrollIntoView({ block: "nearest" });
  });
  panel.dataset.seen ??= String(game.data.seen); // what comes in later is hidden behind the panel
  panel.classList.add("scripted");
  panel.classList.toggle("over", all(".result").length > 0);
  all(".sheet", panel)[0].autofocus = false; // that is for when there is no script
  document.body.append(panel);
}

/** The first panel adds a step to the browser's history, so that Back closes it and stays here. */
let stepAdded = history.state === "panel";

function takeOver() {
  if (!openPanel()) return;
  byId("play").inert = true;
  if (!stepAdded) history.pushState("panel", "");
  stepAdded = true;
}

/** @param {() => void} closePanel If none is open, Back goes on past the step that one has added. */
export function onBack(closePanel) {
  addEventListener("popstate", () => {
    if (openPanel()) closePanel();
    else if (stepAdded && history.state !== "panel") history.back();
    stepAdded = history.state === "panel";
  });
}

/** @param {HTMLElement} panel */
export function hasUnsavedCorrection(panel) {
  const inputs = panel.querySelectorAll("form:has([name=replaces]) input[name]");
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (inputs)].some(
    (input) => input.checked !== input.defaultChecked || input.value !== input.defaultValue,
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button] The one that sends it.
 */
export function fieldsOf(form, button) {
  const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  // A button has one value; one that stands for several fields has them as a query in `with`.
  for (const [name, value] of new URLSearchParams(fields.get("with") ?? ""))
    fields.set(name, value);
  for (const name of ["with", "csrf_token"]) fields.delete(name);
  return fields;
}

/**
 * An entry in the panel's own words, to show while it waits for the server.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function wordsFor(form, button) {
  const chosen = all(
    "[name]:enabled:not([name=player], [value=''], .lost *):checked, [type=number]:enabled",
    form,
  );
  const pressed =
    button?.matches("[name]:not(.save *)") || (!chosen.length && !form.dataset.says)
      ? button
      : null;
  const parts = [form.dataset.says, ...[...chosen, pressed].map(label)].filter(Boolean).join(" · ");
  const seat = fieldsOf(form).get("player");
  return seat && form.closest("dialog") ? labelled(game.data.names[Number(seat)], parts) : parts;
}

/** @param {HTMLElement | null} control */
function label(control) {
  if (!control) return "";
  if (control instanceof HTMLInputElement && control.type === "number") return control.value;
  const own =
    control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
  const group = control.closest("fieldset[data-says]")?.getAttribute("data-says");
  return (group ? labelled(group, own) : (own ?? "")).replace(/[ \n]+/g, " ").trim();
}

/** @type {(label: string, text: string | null) => string} */
const labelled = (label, text) => label + words.colon + text;

/**
 * @param {HTMLElement} panel
 * @param {URLSearchParams} query
 */
function fill(panel, query) {
  const { names, boxes } = game.data;
  for (const input of panel.querySelectorAll("input")) {
    if (!query.has(input.name) || input.name === "type") continue;
    if (["hidden", "number"].includes(input.type)) input.value = query.get(input.name) ?? "";
    else input.checked = query.getAll(input.name).includes(input.value);
    if (input.checked) input.closest("details")?.setAttribute("open", "");
  }
  if (query.has("markers"))
    for (const unfold of all(".show-markers", panel)) unfold.setAttribute("checked", "");
  for (const slot of all("[data-name]", panel)) {
    slot.textContent = names[Number(slot.dataset.name || query.get("player"))];
  }
  for (const slot of all("[data-name-of]", panel)) {
    const [name] = all(`#seat-${slot.dataset.nameOf} .name`);
    if (name) slot.replaceChildren(name.cloneNode(true));
  }
  for (const list of all("[data-boxes]", panel)) {
    for (const [id, value] of boxes[`${query.get("player")}:${query.get("symbols")}`] ?? []) {
      const link = Object.assign(document.createElement("a"), {
        href: `${page.url}?replaces=${id}`,
      });
      link.dataset.panel = "";
      link.textContent = String(value);
      list.append(link);
      list.hidden = false;
    }
  }
}

/**
 * @param {HTMLElement} panel
 * @param {Record<string, number>[]} seats
 */
function applyNeeds(panel, seats) {
  /** @param {string} name */
  const seat = (name) => {
    const [input] = all(`[name=${name}]:is([type=hidden], :checked)`, panel);
    return input instanceof HTMLInputElement ? Number(input.value) : null;
  };
  for (const part of all("[data-needs]", panel)) {
    const offered = holds(part.dataset.needs ?? "", seats, seat("player"), seat("owner"));
    part.toggleAttribute("disabled", !offered);
  }
}
