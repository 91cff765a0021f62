/** Luminos: drawing the squares and markers that wait. */

import { game, pencilIn, usePencil } from "../play/board.js";
import { all } from "../play/server.js";
import { answerFor, loadAnswers, SYMBOLS } from "./squares.js";

const ANSWERS_AFTER_MS = 700;

/**
 * @typedef {{symbols: string[], value: number, laid: string[], shown: number[] | null}} Square
 * @typedef {Record<string, any>} Seat See `seat_data` in Python.
 */

/** @param {Seat} seat @returns {string[]} The markers on the seat's newest tile. */
export const laidOnTile = (seat) => seat.tile.flatMap((/** @type {Square} */ each) => each.laid);

/** @param {Seat} seat @returns {number[][]} The squares of one tile are written highest first. */
function columnsOf(seat) {
  /** @type {Square[]} */
  const tile = [...seat.tile].sort((a, b) => b.value - a.value);
  return SYMBOLS.map((symbol, n) => [
    ...seat.earlier[n],
    ...tile.filter((square) => square.symbols.includes(symbol)).map((square) => square.value),
  ]);
}

/** @type {import("../play/waiting.js").Apply} */
function apply(table, fields) {
  const [type, seat] = [fields.get("type"), table.seats[Number(fields.get("player"))]];
  const laid = fields.getAll("markers");
  for (const symbol of laid) seat[`marker-${symbol}`] = 0;
  seat.markers -= laid.length;
  if (type !== "score" && type !== "count") return type === "markers";

  if (!fields.has("same_tile")) Object.assign(seat, { earlier: columnsOf(seat), tile: [] });
  const shown = type === "count" ? SYMBOLS.map((symbol) => Number(fields.get(symbol))) : null;
  const [symbols, value] = [fields.getAll("symbols"), Number(fields.get("value"))];
  seat.squares = seat.tile.push({ symbols, value, laid, shown });
  for (const square of seat.tile) {
    const answer = square.shown ? answerFor(square.shown, laidOnTile(seat)) : null;
    if (answer === undefined) return false;
    if (answer) [square.symbols, square.value] = answer;
  }
  return true;
}

/** @param {Seat} seat */
const whatCounts = (seat) => JSON.stringify([columnsOf(seat), seat.markers, seat.total]);

/** @param {import("../play/server.js").Table} table */
function draw(table) {
  if (table.status === "playing") all(".banner")[0]?.classList.add("gone");
  for (const [number, seat] of table.seats.entries()) {
    if (!all(`#seat-${number}`).length) continue; // it is not my sheet
    const saved = game.data.table.seats[number];
    const columns = columnsOf(seat);
    if (seat.total !== saved.total)
      all(`#seat-${number}`)[0].parentElement?.classList.remove("given");
    if (whatCounts(seat) !== whatCounts(saved)) pencilIn(all(`#seat-${number} .total`)[0], "…"); // the adding up is left to the engine
    for (const [n, symbol] of SYMBOLS.entries()) {
      drawColumn(all(`#${symbol}-${number}`)[0], columns, n);
      const [icon, key] = [all(`#seat-${number} .markers i`)[n], `marker-${symbol}`];
      icon.classList.toggle("spent", !seat[key]);
      icon.classList.toggle("waits", !seat[key] !== !saved[key]);
    }
  }
}

/**
 * @param {HTMLElement} column
 * @param {number[][]} columns All three of its pad.
 * @param {number} n
 */
function drawColumn(column, columns, n) {
  const [values, whole] = [columns[n], Math.min(...columns.map((each) => each.length))];
  const boxes = all(":scope > span:not(.unseen, .head)", column);
  while (columns.some((each) => each.length > boxes.length))
    boxes.push(column.appendChild(document.createElement("span")));
  for (const [row, box] of boxes.entries()) {
    box.classList.toggle("whole", row < whole);
    box.classList.toggle("open", row >= whole && row < values.length);
    box.classList.toggle("free", row === values.length);
    if (row >= values.length) {
      box.replaceChildren();
      delete box.dataset.mark;
    } else if (box.textContent !== String(values[row])) pencilIn(box, values[row]);
  }
}

usePencil({ apply, draw });
// The first entry does not need the answers, so they come a moment after the page.
setTimeout(() => loadAnswers().then(() => usePencil({ apply, draw })), ANSWERS_AFTER_MS);
