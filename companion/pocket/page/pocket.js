/** What every page does in the pocket edition: keeps Python awake, and saves files. */

import "./backup.js";
import "./long_forms.js";
import { root, whileBusy } from "./page.js";
import { isFile, save } from "./saving.js";

/** Chromium stops a worker that has had no request for 30 seconds. */
const KEEP_AWAKE_MS = 10_000;

function keepAwake() {
  if (!document.hidden) fetch(`${root}pocket/wake`).catch(() => {});
}

setInterval(keepAwake, KEEP_AWAKE_MS);
document.addEventListener("visibilitychange", keepAwake);
navigator.serviceWorker.addEventListener("controllerchange", keepAwake);

// On the window, so that the page's own scripts have had their say.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.href) saveInstead(event, new URL(link.href), link);
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const control = button ?? form;
  if (form.getAttribute("method") === "post") {
    if (!event.defaultPrevented) control.setAttribute("aria-busy", "true");
    return;
  }
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const url = new URL(action ?? "", location.href);
  url.search = String(new URLSearchParams(/** @type {any} */ (new FormData(form, button))));
  saveInstead(event, url, control);
});

/**
 * @param {Event} event
 * @param {URL} url
 * @param {HTMLElement} control
 */
async function saveInstead(event, url, control) {
  if (event.defaultPrevented || !url.href.startsWith(root.href) || !isFile(url)) return;
  event.preventDefault();
  await whileBusy(control, () => save(url));
}

try {
  localStorage.setItem(`language ${root.pathname}`, document.documentElement.lang);
} catch {
  // then the waking page goes by the browser's language
}
