/** The home page: whether everything works offline, and an update that waits for a game to end. */

import { root, whileBusy } from "./page.js";

const offer = /** @type {HTMLElement} */ (document.getElementById("update"));
const button = /** @type {HTMLElement} */ (offer.querySelector("button"));

/** @param {string} question One of those in worker/main.js. */
const ask = async (question) =>
  (await fetch(`${root}pocket/${question}`, { method: "POST" })).json();

/**
 * Of the lines with this data attribute, shows the one that has this value.
 * @param {string} name
 * @param {unknown} value
 */
function showLine(name, value) {
  for (const line of document.querySelectorAll(`[data-${name}]`))
    line.toggleAttribute("hidden", line.getAttribute(`data-${name}`) !== String(value));
}

async function sayWhatWorksOffline() {
  showLine("whole", await ask("whole"));
  await ask("download-all");
  showLine("whole", await ask("whole"));
}

async function showOffer() {
  offer.hidden = (await ask("has-update")) !== true;
}

async function lookForUpdate() {
  await showOffer();
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  // Then the host has withdrawn any release that was held back.
  if (!registration.installing) await ask("forget-update").then(showOffer);
}

async function updateNow() {
  showLine("outcome", null);
  const takenOver = new Promise((done) =>
    navigator.serviceWorker.addEventListener("controllerchange", done),
  );
  const outcome = await ask("update-now").catch(() => "failed");
  if (outcome === "installed") await takenOver;
  if (outcome === "installed" || outcome === "switched") location.reload();
  else showLine("outcome", outcome === "offline" ? outcome : "failed");
}

button.addEventListener("click", () => whileBusy(button, updateNow));
new BroadcastChannel(root.href).onmessage = ({ data }) => data.failure && showOffer();
navigator.serviceWorker.addEventListener("controllerchange", showOffer);
addEventListener("online", sayWhatWorksOffline);
sayWhatWorksOffline();
lookForUpdate().catch(() => {}); // there is no connection
navigator.storage?.persist?.(); // browsers that said no often say yes once the app is installed
