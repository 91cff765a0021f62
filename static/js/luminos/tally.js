/** Copying paper sheets in: one player at a time, with number keys that move on by themselves. */

import { keepTyped } from "../typed.js";

/** @param {string} selector @param {ParentNode} within */
const inputs = (selector, within = document) =>
  /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);

const form = /** @type {HTMLFormElement} */ (document.getElementById("sheets"));
const keys = /** @type {HTMLFieldSetElement} */ (document.getElementById("keys"));
const full = /** @type {HTMLElement} */ (document.getElementById("full"));
const sheets = [...form.querySelectorAll("section")];
const [showHigh] = inputs(".show-high");
/** Where the copying has got to. These two are in the address, so a reload carries on there. */
const [sheetField, boxField] = inputs('[name="sheet"], [name="box"]');
const AT_MARKERS = "markers";

let sheet = sheets[0];
/** @type {HTMLInputElement | undefined} Where the next number goes; none at the markers. */
let box;
/** @type {HTMLInputElement | undefined} The box that a key has just filled, for Erase. */
let justFilled;
/** The box has been tapped, so a key is meant to replace its number even in a full column. */
let chosen = false;

const boxes = () => inputs(".paper input", sheet);
const isBegun = () => boxes().some((input) => input.value);

/** @param {1 | -1} step The box below or above, in the same column. */
function neighbour(step) {
  const found = box && boxes()[boxes().indexOf(box) + step];
  return found?.parentElement === box?.parentElement ? found : undefined;
}

/** The next column's first empty box. */
function nextColumn() {
  const column = box?.parentElement?.nextElementSibling;
  const inColumn = column ? inputs("input", column) : [];
  return inColumn.find((input) => !input.value) ?? inColumn.at(-1);
}

function keep() {
  const typed = keepTyped();
  try {
    sessionStorage.setItem(`tally ${typed.get("id")}`, String(typed)); // for tally_count.js
  } catch {
    // The address has it too.
  }
}

/** @param {HTMLInputElement | undefined} next */
function moveTo(next) {
  box?.classList.remove("here");
  box = next;
  box?.classList.add("here");
  (box ?? sheet.querySelector(".steps"))?.scrollIntoView({ block: "nearest" });
  justFilled = undefined;
  full.hidden = true;
  chosen = false;
  showHigh.checked = false;
  keys.disabled = !box;
  form.classList.toggle("at-markers", !box);
  // So that the tap that brought up an empty sheet cannot skip it, if it comes twice.
  sheet.querySelector(".onward")?.toggleAttribute("disabled", Boolean(box) && !isBegun());
  boxField.value = box ? String(boxes().indexOf(box)) : AT_MARKERS;
  keep();
}

/** Moves the keyboard's focus too, which would be lost with a control that goes away. */
function focusHere() {
  (box ?? inputs(".used input", sheet)[0]).focus({ preventScroll: true });
}

/** @param {number} index @param {string} boxIndex */
function showSheet(index, boxIndex = "") {
  sheet = sheets[index] ?? sheets[0];
  sheetField.value = String(sheets.indexOf(sheet));
  for (const each of sheets) each.hidden = each !== sheet;
  const [refused] = inputs("[aria-invalid]", sheet);
  const usual = isBegun() ? undefined : boxes()[0];
  moveTo(refused ?? (boxIndex ? boxes()[Number(boxIndex)] : usual));
}

/** @param {string} value */
function write(value) {
  if (!box) return;
  box.value = value;
  box.removeAttribute("aria-invalid");
}

for (const key of keys.querySelectorAll(".key")) {
  key.addEventListener("click", () => {
    full.hidden = chosen || !box?.value || Boolean(neighbour(1));
    if (!full.hidden) return;
    const filled = box;
    write(key.getAttribute("value") ?? "");
    moveTo(neighbour(1) ?? box);
    justFilled = filled;
  });
}

// Takes back the number just entered; else clears the chosen box, or the one above an empty box.
document.getElementById("erase")?.addEventListener("click", () => {
  moveTo(justFilled ?? (box?.value ? box : (neighbour(-1) ?? box)));
  write("");
  keep();
});

document.getElementById("column-done")?.addEventListener("click", () => {
  moveTo(nextColumn());
  if (!box) focusHere();
});

for (const button of form.querySelectorAll("[data-sheet]")) {
  button.addEventListener("click", () => {
    showSheet(Number(button.getAttribute("data-sheet")));
    focusHere();
  });
}

for (const input of inputs(".paper input")) {
  input.inputMode = "none";
  input.autofocus = false; // it would scroll the reason for a refusal out of view
  for (const type of ["focus", "click", "input"]) {
    input.addEventListener(type, () => {
      moveTo(input);
      chosen = true;
    });
  }
}
form.addEventListener("input", keep);

// Enter on a keyboard moves on, rather than adding up sheets that are half copied.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target === box) moveTo((box.value && neighbour(1)) || nextColumn());
  focusHere();
});

form.classList.add("stepwise");
showSheet(Number(sheetField.value), boxField.value);
if (form.querySelector(".problem")) focusHere();
