/** The Share page: the picture as a PNG to save, and the line to copy. */

import { drawPicture, hasShareSheet, openShareSheet } from "./share.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const result = byId("sharing").dataset;

// A download traps an iPhone's home screen app. There the share sheet or a long press saves it.
byId("save").hidden = "standalone" in navigator && navigator.standalone === true;
byId("copy").hidden = false;
byId("copy").addEventListener("click", () => {
  // Plain http has no clipboard API. If the old way fails too, the line stays selected.
  getSelection()?.selectAllChildren(byId("line"));
  if (document.execCommand("copy")) byId("told").textContent = byId("copy").dataset.done ?? "";
});

drawPicture(result).then((picture) => {
  const address = URL.createObjectURL(picture);
  byId("picture").setAttribute("src", address);
  Object.assign(byId("save"), { href: address, download: picture.name });
  byId("sheet").hidden = !hasShareSheet();
  byId("sheet").addEventListener("click", () =>
    openShareSheet({ files: [picture], text: result.share }),
  );
});
