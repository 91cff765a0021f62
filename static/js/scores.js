/** Typing final scores with keys that move on by themselves, and asking for a tie-break. */

const LIST = ":is(main, dialog:not(.coming)) .final-scores";

/** @param {string} selector */
const inList = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(`${LIST} ${selector}`)]);
const scores = () => inList("label input");
const boxes = () => [...scores(), ...inList(".tie-break input:enabled")];

/** The box has only just been come to, so a key takes the place of its number. */
let fresh = true;
/** It had a number then. Whoever mends one stays there, whatever they type. */
let mending = false;

/** @param {HTMLInputElement | undefined} box The one that the keys fill. */
function moveTo(box) {
  if (!box) return;
  for (const each of inList("input")) each.classList.toggle("here", each === box);
  [fresh, mending] = [true, Boolean(box.value)];
}

/** Only those who tie for the lead are asked. A box that is disabled is not sent. */
function askAboutTie() {
  const known = document.querySelector(LIST)?.getAttribute("data-known")?.match(/\d+/g) ?? [];
  const all = [...scores().map((box) => box.value), ...known];
  const best = Math.max(...all.map(Number));
  const tied = all.every(Boolean) && all.filter((score) => Number(score) === best).length > 1;
  const rows = inList(".tie-break input");
  for (const [n, box] of rows.entries()) box.disabled = !tied || Number(all[n]) !== best;
  const asked = rows.some((box) => !box.disabled);
  for (const part of inList(".tie-break"))
    part.classList.toggle("not-asked", !asked || Boolean(part.querySelector(":disabled")));
}

/** @param {string} key A digit, "erase" or "next". */
function press(key) {
  let [box] = inList(".here:enabled");
  const index = boxes().indexOf(box);
  if (key === "next" || !box) return moveTo(boxes()[index + 1] ?? boxes()[0]);
  if (key === "erase" && !box.value) box = boxes()[index - 1] ?? box;
  const longer = Number((fresh ? "" : box.value) + key);
  if (key === "erase") {
    box.value = box.value.slice(0, -1);
    moveTo(box);
    mending = false;
  } else box.value = box.value.length < box.max.length || fresh ? String(longer) : key;
  fresh = false;
  document.querySelector("dialog .problem")?.remove();
  box.dispatchEvent(new Event("input", { bubbles: true }));
  const complete = longer === 0 || longer * 10 > Number(box.dataset.usual);
  if (complete && !mending) moveTo(boxes().find((each) => !each.value));
  inList(".here")[0].scrollIntoView({ block: "nearest" });
}

function begin() {
  document.querySelector(LIST)?.classList.add("keyed");
  for (const box of inList("input")) {
    box.inputMode = "none";
    for (const type of ["focus", "click"]) box.addEventListener(type, () => moveTo(box));
  }
  askAboutTie();
  moveTo(boxes().find((box) => box.required && !box.value) ?? boxes()[0]);
}

addEventListener("panel-opened", begin);
addEventListener("input", askAboutTie, true);
addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest(".score-keys button");
  if (key) press(key.getAttribute("value") ?? "");
});
if (!document.getElementById("play")) begin();
