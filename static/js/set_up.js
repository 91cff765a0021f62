/** Setting up a game: recent names as taps. */

import { keepTyped } from "./typed.js";

const names = [...document.querySelectorAll("input")].filter((input) =>
  input.name.startsWith("players-"),
);
const buttons = [...document.querySelectorAll("button")];
const chips = buttons.filter((button) => button.closest("#recent"));

/** @param {string} name */
const seatOf = (name) => names.find((input) => input.value.trim() === name);

function refresh() {
  for (const chip of chips) chip.setAttribute("aria-pressed", String(Boolean(seatOf(chip.value))));
  const named = names.map((input) => Boolean(input.value.trim())).lastIndexOf(true) + 1;
  for (const button of buttons.filter(({ name }) => name === "count")) {
    button.classList.toggle("too-few", Number(button.value) < named);
  }
}

for (const chip of chips) {
  chip.addEventListener("click", () => {
    const taken = seatOf(chip.value);
    const seat = taken ?? seatOf("");
    if (seat) seat.value = taken ? "" : chip.value;
    refresh();
    keepTyped();
  });
}

document.getElementById("recent")?.removeAttribute("hidden");
document.addEventListener("input", refresh);
refresh();
