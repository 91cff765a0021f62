/** What the app has put into every page: see templates/pocket/slots/head.html. */

/** The app's folder. This file is in static/<version>/pocket/. */
export const root = new URL("../../../", import.meta.url);

/** @type {{token: string, fileLimit: number, words: Record<string, string>}} */
export const { token, fileLimit, words } = JSON.parse(
  document.getElementById("pocket-data")?.textContent ?? "",
);

/**
 * Does the work unless the control is still busy with it, and shows that it is meanwhile.
 * @param {Element} control
 * @param {() => Promise<unknown>} work
 */
export async function whileBusy(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  await work().finally(() => control.removeAttribute("aria-busy"));
}
