/** Setting up Runes: a different coin colour for each seat. */

import { keepTyped } from "../typed.js";

const colours = [...document.querySelectorAll("select")];

// Taking another seat's colour gives that seat one's own.
for (const select of colours) {
  select.dataset.was = select.value;
  select.addEventListener("change", () => {
    const other = colours.find((each) => each !== select && each.value === select.value);
    if (other) other.value = select.dataset.was ?? "";
    for (const each of colours) each.dataset.was = each.value;
    keepTyped();
  });
}
