/** Opening panels without the server: filling in those that came with the page, as panel.py does. */

import { game } from "./board.js";
import { byId, copyOf, page } from "./server.js";

const AFTER_PAINT_MS = 30;
const CARRIED = ["player", "symbols", "markers", "same_tile", "replaces"];

export const openPanel = () => /** @type {HTMLElement | null} */ (document.querySelector("dialog"));

/** @type {Element | null} What had the focus before the panel. */
let opener = null;

export function close() {
  if (!openPanel()) return;
  openPanel()?.remove();
  byId("play").inert = false;
  const again = opener?.id ? document.getElementById(opener.id) : opener; // the board may be new
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * What a link asks for, with the choices that it carries over from its panel.
 * @param {HTMLAnchorElement} link
 * @param {string} href
 */
export function queryOf(link, href) {
  const query = new URL(href, link.href).searchParams;
  const form = link.closest("form");
  if (form && "carry" in link.dataset) {
    const chosen = fieldsOf(form);
    for (const name of CARRIED) {
      query.delete(name);
      for (const value of chosen.getAll(name)) query.append(name, value);
    }
  }
  return query;
}

/**
 * @param {URLSearchParams} query
 * @returns {boolean} False if the panel has to come from the server.
 */
export function openReady(query) {
  const template = document.getElementById(`panel-${query.get("panel")}`);
  if (!template || query.has("replaces")) return false;
  const panel = copyOf(template);
  fill(panel, query);
  show(panel);
  return true;
}

/** Lays a panel out unseen, so that the first real one does not wait for fonts and styles. */
export function warmUp() {
  const template = /** @type {HTMLElement} */ (document.querySelector("template"));
  const panel = copyOf(template);
  within(panel, ".sheet")[0].autofocus = false;
  document.body.append(panel);
  panel.getBoundingClientRect();
  panel.remove();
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
  // A panel that leads to another is still at work on the same refused entry.
  if (before?.dataset.instead) panel.dataset.instead = before.dataset.instead;
  if (!before) opener = document.activeElement;
  before?.remove();
  // The flags of this moment are kept, so that an update never changes an open panel.
  const flags = panel.dataset.flags?.split(" ") ?? game.facts.flags;
  applyNeeds(panel, flags);
  panel.addEventListener("change", () => applyNeeds(panel, flags));
  for (const stepper of within(panel, "[data-step]")) stepper.hidden = false;
  const [sheet] = within(panel, ".sheet");
  sheet.autofocus = false; // that is for when there is no script
  document.body.append(panel);
  sheet.focus({ preventScroll: true });
  // This restyles the whole board, as showModal would, so it waits until the panel is painted.
  requestAnimationFrame(() => setTimeout(takeOver, AFTER_PAINT_MS));
}

function takeOver() {
  if (!openPanel()) return;
  byId("play").inert = true;
  if (!history.state) history.pushState("panel", ""); // so that Back closes it, and stays here
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button] The one that sends it.
 */
export function fieldsOf(form, button) {
  const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  return fields;
}

/**
 * An entry in the panel's own words, to show while it waits for the server.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function wordsFor(form, button) {
  const chosen = within(
    form,
    ":enabled[name]:not([name=player], [value='']):is(:checked, [type=number])",
  );
  const pressed =
    button?.hasAttribute("name") || (!chosen.length && !form.dataset.says) ? button : null;
  const parts = [form.dataset.says, ...[...chosen, pressed].map(label)].filter(Boolean).join(" · ");
  const seat = fieldsOf(form).get("player");
  return seat && form.closest("dialog") ? `${game.facts.names[Number(seat)]}: ${parts}` : parts;
}

/** @param {HTMLElement | null} control */
function label(control) {
  if (!control) return "";
  if (control instanceof HTMLInputElement && control.type === "number") return control.value;
  const own =
    control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
  const group = control.closest("fieldset[data-says]")?.getAttribute("data-says");
  return group ? `${group}: ${own}` : own;
}

/**
 * @param {HTMLElement} panel
 * @param {URLSearchParams} query
 */
function fill(panel, query) {
  const { names, numbers, entries } = game.facts;
  for (const input of panel.querySelectorAll("input")) {
    if (input.dataset.number) input.value = String(numbers[put(input.dataset.number, query)]);
    if (!query.has(input.name)) continue;
    if (input.type === "hidden") input.value = query.get(input.name) ?? "";
    else input.checked = query.getAll(input.name).includes(input.value);
    if (input.checked) input.closest("details")?.setAttribute("open", "");
  }
  for (const slot of within(panel, "[data-name]")) {
    slot.textContent = names[Number(put(slot.dataset.name, query))];
  }
  for (const list of within(panel, "[data-entries]")) {
    for (const [id, value] of entries[put(list.dataset.entries, query)] ?? []) {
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
 * @param {string[]} flags
 */
function applyNeeds(panel, flags) {
  const form = panel.querySelector("form.stack");
  const chosen = form instanceof HTMLFormElement ? fieldsOf(form) : new URLSearchParams();
  /** @param {string} term */
  const holds = (term) => (term[0] === "!" ? !flags.includes(term.slice(1)) : flags.includes(term));
  for (const part of within(panel, "[data-needs]")) {
    part.hidden = !put(part.dataset.needs, chosen).split(" ").every(holds);
    part.toggleAttribute("disabled", part.hidden);
  }
}

/**
 * Puts the values of fields in the place of their {names}.
 * @param {string | undefined} text
 * @param {URLSearchParams} fields
 */
const put = (text, fields) => (text ?? "").replace(/{(\w+)}/g, (_, name) => fields.get(name) ?? "");

/**
 * @param {HTMLElement} parent
 * @param {string} selector
 */
const within = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
