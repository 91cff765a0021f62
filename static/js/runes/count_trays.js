/** Counting the trays with keys, from the first seat to the last. */

import { game } from "../play/board.js";
import { all } from "../play/server.js";

const fields = () => /** @type {HTMLInputElement[]} */ (all("dialog:not(.coming) .counted input"));
const isCorrection = () => all("dialog [name=replaces]").length > 0;

/** @param {HTMLInputElement | undefined} field The one that the next key fills, if any. */
function moveTo(field) {
  for (const each of fields()) each.classList.toggle("here", each === field);
  for (const keys of all("dialog :is(.tray-keys, [data-fill=same])"))
    keys.toggleAttribute("disabled", !field);
}

/** A formation may have been lost unnoticed only where coins have come back to the tray. */
function askAboutFormations() {
  for (const row of isCorrection() ? [] : all("dialog .lost")) {
    const { value, placeholder } = fields()[Number(row.dataset.seat)];
    const matters = Number(value) > Number(placeholder);
    row.classList.toggle("asked", matters);
    for (const choice of row.querySelectorAll("input")) choice.required = matters;
  }
}

function begin() {
  for (const [seat, field] of fields().entries()) {
    field.inputMode = "none";
    if (!isCorrection()) field.placeholder = String(game.seats[seat].coins);
    field.addEventListener("focus", () => moveTo(field));
  }
  moveTo(fields().find((field) => !field.value));
  askAboutFormations();
}

addEventListener("panel-opened", begin);
addEventListener("input", askAboutFormations);
addEventListener("click", ({ target }) => {
  const here = fields().findIndex((field) => field.matches(".here"));
  if (!(target instanceof HTMLElement && "fill" in target.dataset) || here < 0) return;
  const field = fields()[here];
  field.value = target.dataset.fill === "same" ? field.placeholder : (target.textContent ?? "");
  moveTo(fields()[here + 1] ?? fields().find((each) => !each.value));
  askAboutFormations();
});
