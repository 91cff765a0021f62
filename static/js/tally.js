/** Copying paper sheets in: one player at a time, with number keys that move on by themselves. */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const form = /** @type {HTMLFormElement} */ (byId("sheets"));
const sheets = /** @type {HTMLElement[]} */ ([...form.querySelectorAll(".copy")]);
const high = /** @type {HTMLInputElement} */ (form.querySelector(".show-high"));
let seat = 0;
/** @type {HTMLInputElement | null} The box that the next number goes in; none at the markers. */
let box = null;

/** @param {Element | null | undefined} next */
function moveTo(next) {
  box?.classList.remove("here");
  box = next instanceof HTMLInputElement ? next : null;
  box?.classList.add("here");
  const last = seat === sheets.length - 1;
  byId("keys").hidden = !box;
  byId("steps").hidden = Boolean(box);
  byId("previous").hidden = seat === 0;
  byId("next").hidden = last;
  byId("tally").hidden = !last;
  const markers = /** @type {HTMLElement} */ (sheets[seat].querySelector(".used"));
  markers.hidden = Boolean(box);
  (box ?? markers).scrollIntoView({ block: "nearest" });
  high.checked = false;
  keep();
}

/** @param {number} index */
function showSheet(index) {
  seat = index;
  for (const sheet of sheets) sheet.hidden = sheet !== sheets[seat];
  const boxes = [...sheets[seat].querySelectorAll("input")].filter((input) =>
    input.closest(".paper"),
  );
  const begun = boxes.some((input) => input.value);
  moveTo(sheets[seat].querySelector("[aria-invalid]") ?? (begun ? null : boxes[0]));
}

/** The address holds what has been typed, so a reload keeps it. */
function keep() {
  const typed = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  try {
    history.replaceState(null, "", `?${typed}`);
  } catch {
    // Safari allows only so many a minute; the next one catches up
  }
}

/** @param {string} value */
function write(value) {
  if (!box) return;
  box.value = value;
  box.removeAttribute("aria-invalid");
}

const nextColumn = () => box?.parentElement?.nextElementSibling?.querySelector("input");

for (const key of byId("keys").querySelectorAll(".key")) {
  key.addEventListener("click", () => {
    write(key.getAttribute("value") ?? "");
    moveTo(box?.nextElementSibling ?? nextColumn());
  });
}

byId("erase").addEventListener("click", () => {
  if (!box?.value && box?.previousElementSibling instanceof HTMLInputElement)
    moveTo(box.previousElementSibling);
  write("");
  keep();
});
byId("column-done").addEventListener("click", () => moveTo(nextColumn()));
byId("previous").addEventListener("click", () => showSheet(seat - 1));
byId("next").addEventListener("click", () => showSheet(seat + 1));
form.addEventListener("input", keep);

for (const input of form.querySelectorAll(".paper input")) {
  input.setAttribute("inputmode", "none");
  input.addEventListener("focus", () => moveTo(input));
}

// Enter on a keyboard moves on, rather than adding up sheets that are half copied.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target === box) moveTo((box.value && box.nextElementSibling) || nextColumn());
  (box ?? event.target).focus();
});

form.classList.add("stepwise");
showSheet(
  Math.max(
    0,
    sheets.findIndex((sheet) => "problem" in sheet.dataset),
  ),
);
