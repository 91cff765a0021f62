/** Hands a file to the share sheet. That opens only straight after a tap, so it fetches first. */

import { openShareSheet } from "./result/share.js";

const button = /** @type {HTMLButtonElement} */ (document.getElementById("share"));
const url = new URL(button.value, location.href);

/** @param {"ready" | "failed" | "no-share-sheet"} state */
function show(state) {
  for (const part of document.querySelectorAll("[data-state]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-state") !== state);
  }
}

/** @param {Response} response */
async function fileOf(response) {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const name = /filename="?([^";]+)/.exec(disposition)?.[1] ?? url.pathname.split("/").pop();
  const content = await response.blob();
  return new File([content], name ?? "", { type: content.type.split(";")[0] });
}

async function offer() {
  if (!navigator.canShare) return show("no-share-sheet");
  const response = await fetch(url);
  if (!response.ok) return location.replace(url); // a page of ours that says what is wrong
  const files = [await fileOf(response)];
  if (!navigator.canShare({ files })) return show("no-share-sheet");
  button.addEventListener("click", () => openShareSheet({ files }).catch(() => show("failed")));
  show("ready");
}

document.getElementById("address")?.append(url.href);
offer().catch(() => show("failed"));
