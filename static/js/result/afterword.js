/** What a result needs on the play screen: its date in the phone's zone, and Share. */

import { showDates } from "../dates.js";
import { drawPicture, hasShareSheet, openShareSheet } from "./share.js";

new MutationObserver(showDates).observe(document.body, { childList: true, subtree: true });

// In the capturing phase, so that nothing else follows the link first.
document.addEventListener("click", share, true);

/** @param {MouseEvent} event */
async function share(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-share]");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  if (!hasShareSheet() || "byPage" in link.dataset) return;
  event.preventDefault();
  try {
    await openShareSheet({ files: [await drawPicture(link.dataset)], text: link.dataset.share });
  } catch {
    // No connection, or the tap is too long ago for a share sheet. Follow the link after all.
    link.dataset.byPage = "";
    link.click();
    delete link.dataset.byPage;
  }
}
