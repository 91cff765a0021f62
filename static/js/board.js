/** Showing the game as the server sends it. Nothing is scored here. */

import { byId, page } from "./server.js";
import { whenUntouched } from "./taps.js";

const HIGHLIGHT_MS = 1600;

export const game = {
  version: Number(page.version),
  /** @type {import("./server.js").Facts} */
  facts: JSON.parse(page.facts),
  rematch: page.rematch,
};

/** @type {import("./server.js").Reply | null} */
let unshown = null;
let shownBoard = "";
/** The notices that this phone has answered. */
const seen = new Set();

/**
 * @param {import("./server.js").Reply} reply
 * @param {number} askedAt The version when it was asked for. Replies can overtake each other.
 */
export function accept(reply, askedAt) {
  if (!reply.version || !reply.facts) return;
  if (reply.version < game.version && askedAt !== game.version) return;
  Object.assign(game, { version: reply.version, facts: reply.facts, rematch: reply.rematch ?? "" });
  unshown = reply;
  whenUntouched(show);
}

/** @param {Element} notice */
export function dismiss(notice) {
  const key = notice.getAttribute("data-notice") ?? "";
  seen.add(key);
  notice.remove();
}

/** @param {string} text Read out by screen readers. */
export function announce(text) {
  byId("announcer").textContent = text;
}

function show() {
  if (!unshown) return;
  const focused = document.activeElement?.id;
  const marks = new Set(all("[data-mark]").map(mark));
  const told = new Set(all("[data-announce]").map(news));
  const wasOver = all(".result").length;
  if (unshown.board !== shownBoard) byId("board").innerHTML = unshown.board ?? "";
  shownBoard = unshown.board ?? "";
  byId("dock").innerHTML = unshown.dock ?? "";
  unshown = null;

  for (const notice of all("[data-notice]")) if (seen.has(notice.dataset.notice)) notice.remove();
  for (const element of all("[data-mark]")) {
    if (marks.size && !marks.has(mark(element))) highlight(element);
  }
  const untold = all("[data-announce]").filter((element) => !told.has(news(element)));
  if (untold.length) announce(untold.map((element) => element.textContent).join(" "));
  if (all(".result").length !== wasOver) scrollTo(0, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {HTMLElement} element */
function highlight(element) {
  element.classList.add("fresh");
  setTimeout(() => element.classList.remove("fresh"), HIGHLIGHT_MS);
}

/**
 * Where an element is and what it says. One with a new mark is highlighted.
 * @param {HTMLElement} element
 */
function mark(element) {
  const place = element.id || [...(element.parentElement?.children ?? [])].indexOf(element);
  return `${element.closest("[id]")?.id} ${place} ${element.textContent}`;
}

/** @param {HTMLElement} element */
const news = (element) => `${element.dataset.announce} ${element.textContent}`;

/** @param {string} selector */
const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...byId("play").querySelectorAll(selector)]);
