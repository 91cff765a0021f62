/** Nothing moves under a finger: changes to the screen wait until it has lifted. */

let pressed = false;
let releaseTimer = 0;
/** @type {Set<() => void>} */
const held = new Set();

document.addEventListener(
  "click",
  () => {
    pressed = false;
    releaseIn(0); // what was held back waits until this tap has done its work
  },
  true,
);
document.addEventListener("pointerdown", () => {
  pressed = true;
  releaseIn(5000); // in case the finger's lifting is never reported
});
document.addEventListener("pointerup", () => releaseIn(150));
document.addEventListener("pointercancel", () => releaseIn(0));

/** @param {number} delay */
function releaseIn(delay) {
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(() => {
    pressed = false;
    for (const change of held) change();
    held.clear();
  }, delay);
}

/** @param {() => void} change Runs now, or once no finger is on the screen. */
export function whenUntouched(change) {
  if (pressed) held.add(change);
  else change();
}
