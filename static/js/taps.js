/** Keeping taps honest: a double tap counts once, and nothing moves under a finger. */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const CHANGES_THE_SCREEN = "a, button:not([data-step])";

let last = { time: -Infinity, x: 0, y: 0 };
let pressed = false;
let releaseTimer = 0;
/** @type {Set<() => void>} */
const held = new Set();

// The second tap of a pair would land on whatever the first one brought up.
document.addEventListener(
  "click",
  (event) => {
    pressed = false;
    releaseIn(0); // what was held back waits until this tap has done its work
    if (!event.detail) return; // the keyboard
    const soon = event.timeStamp - last.time < DOUBLE_TAP_MS;
    if (soon && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      const changes = event.target instanceof Element && event.target.closest(CHANGES_THE_SCREEN);
      last = { time: changes ? event.timeStamp : -Infinity, x: event.clientX, y: event.clientY };
    }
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
