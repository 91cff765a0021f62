/** Showing the game as the server sends it, with the entries that wait drawn over it. */

import { items, waits } from "./outbox.js";
import { all, byId, page } from "./server.js";
import { lookAhead } from "./waiting.js";

const HIGHLIGHT_MS = 1600;
const KEPT = `board ${page.url}`;

/** @type {import("./server.js").PanelData} */
const firstData = JSON.parse(page.panelData);

export const game = {
  version: Number(page.version),
  data: firstData,
  rematch: page.rematch,
  /** The game as the waiting entries leave it. */
  ahead: lookAhead(firstData, [], () => false),
  /** What the seats have then, as far as that is known. */
  seats: firstData.table.seats,
};

/**
 * @typedef {object} Pencil How a game's own script shows the entries that wait.
 * @property {import("./waiting.js").Apply} apply
 * @property {(table: import("./server.js").Table) => void} draw Changes the saved board to this.
 */

/** @type {Pencil} */
let pencil = { apply: () => false, draw() {} };
/** @type {import("./server.js").Reply | null} */
let newest = null;
/** @type {import("./server.js").Reply | null} */
let shown = null;
let savedBoard = byId("board").innerHTML;
let pencilled = false;
let drawnWaiting = "";

/** @param {Pencil} own */
export function usePencil(own) {
  pencil = own;
  drawnWaiting = "";
}

/**
 * @param {import("./server.js").Reply} reply
 * @param {number} askedAt The version when it was asked for. Replies can overtake each other.
 */
export function accept(reply, askedAt) {
  if (!reply.version || !reply.data) return;
  if (reply.version < game.version && askedAt !== game.version) return;
  Object.assign(game, { version: reply.version, data: reply.data, rematch: reply.rematch ?? "" });
  newest = reply;
}

/** @param {string} text Read out by screen readers. */
export function announce(text) {
  byId("announcer").textContent = text;
}

export function showBoard() {
  const waiting = items().filter(waits);
  const keys = `${game.version} ${waiting.map((item) => item.key)}`;
  if (newest === shown && keys === drawnWaiting) return;
  drawnWaiting = keys;
  const [board, wasOver] = [byId("board"), all(".result").length];
  const marks = new Set(all("[data-mark]").map(mark));
  const told = new Set(all("[data-announce]").map(news));

  const html = newest?.board ?? savedBoard;
  if (pencilled || html !== savedBoard)
    redraw(board, Object.assign(board.cloneNode(), { innerHTML: html }));
  savedBoard = html;
  if (newest !== shown) {
    byId("dock").innerHTML = newest?.dock ?? "";
    shown = newest;
    for (const element of all("[data-mark]"))
      if (marks.size && !marks.has(mark(element))) highlight(element);
    const untold = all("[data-announce]").filter((element) => !told.has(news(element)));
    if (untold.length) announce(untold.map((element) => element.textContent).join(" "));
  }
  drawWaiting(waiting);
  if (all(".result").length !== wasOver) scrollTo(0, 0);
}

/**
 * Replaces only what differs, since laying out a whole board takes longer than saving an entry.
 * @param {Node} node
 * @param {Node} wanted
 */
function redraw(node, wanted) {
  const [now, next] = [[...node.childNodes], [...wanted.childNodes]];
  if (now.length !== next.length) return /** @type {Element} */ (node).replaceChildren(...next);
  for (const [index, child] of now.entries()) {
    const other = next[index];
    if (child instanceof HTMLTemplateElement)
      child.replaceWith(other); // no comparison sees into it
    else if (child.isEqualNode(other)) continue;
    else if (child.cloneNode().isEqualNode(other.cloneNode())) redraw(child, other);
    else child.replaceWith(other);
  }
}

/** @param {import("./outbox.js").Item[]} waiting */
function drawWaiting(waiting) {
  game.ahead = lookAhead(game.data, waiting, pencil.apply);
  const { table } = game.ahead;
  game.seats = (table ?? game.data.table).seats;
  byId("board").classList.toggle("behind", !table);
  pencilled = Boolean(table) && table !== game.data.table;
  if (!table || !pencilled) return;
  const reopened = document.getElementById("reopened");
  if (reopened) byId("board").innerHTML = reopened.innerHTML;
  pencil.draw(table);
}

/**
 * Puts a value that is not saved yet in the place of what the element says.
 * @param {HTMLElement} element
 * @param {string | number} value
 */
export function pencilIn(element, value) {
  delete element.dataset.mark;
  element.replaceChildren(Object.assign(document.createElement("em"), { textContent: value }));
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
  const position = element.id || [...(element.parentElement?.children ?? [])].indexOf(element);
  return `${element.closest("[id]")?.id} ${position} ${element.textContent}`;
}

/** @param {HTMLElement} element */
const news = (element) => `${element.dataset.announce} ${element.textContent}`;

// Back brings this page from the browser's cache, as it was first sent, so the newest board is kept.
try {
  const kept = JSON.parse(sessionStorage[KEPT]);
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (navigation.type === "back_forward" && kept.version > game.version) {
    accept(kept, game.version);
    page.rematch = game.rematch;
  }
} catch {
  // none was kept
}
addEventListener("pagehide", () => {
  try {
    if (newest) sessionStorage[KEPT] = JSON.stringify(newest);
  } catch {
    // then the page catches up when the server answers
  }
});
