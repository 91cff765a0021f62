/** "Count for me" shows what its fields make of the square, before it is saved. It changes none. */

import { game } from "../play/board.js";
import { all } from "../play/server.js";
import { laidOnTile } from "./pads.js";
import { answerFor, loadAnswers, SYMBOLS } from "./squares.js";

/**
 * The markers that were entered with the tile's other squares.
 * @param {FormData} fields
 * @param {HTMLElement} row In a correction, it has the server's answer.
 * @returns {string[]}
 */
function laidBefore(fields, row) {
  const [seat, sameTile] = [Number(fields.get("player")), fields.has("same_tile")];
  if (row.dataset.laid) return JSON.parse(row.dataset.laid)[seat][Number(sameTile)];
  return sameTile ? laidOnTile(game.seats[seat]) : [];
}

function showAnswers() {
  const [row] = all("dialog:not(.coming) .lay");
  const form = row?.closest("form");
  if (!form) return;
  const fields = new FormData(form);
  const shown = SYMBOLS.map((symbol) => Number(fields.get(symbol) ?? Number.NaN));
  const laid = [...laidBefore(fields, row), ...fields.getAll("markers").map(String)];
  all(".answer", form)[0].textContent = answerFor(shown, laid)?.[2] ?? "";
  for (const [n, symbol] of SYMBOLS.entries()) {
    all(".added", form)[n].classList.toggle("shown", laid.includes(symbol));
    const preview = all(".then", row)[n];
    const [scored, value, , label] = answerFor(shown, [...laid, symbol]) ?? [];
    preview.hidden = !scored;
    for (const [index, icon] of all("i", preview).entries())
      icon.hidden = !scored?.includes(SYMBOLS[index]);
    all("b", preview)[0].textContent = String(value ?? "");
    all("small", preview)[0].textContent = label ?? "";
  }
}

function loadAndShow() {
  showAnswers();
  if (all("dialog .lay").length) loadAnswers().then(showAnswers);
}

addEventListener("panel-opened", loadAndShow);
addEventListener("change", showAnswers);
