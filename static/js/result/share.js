/** A result's picture as a PNG, and the phone's share sheet. */

import { dayInWords, dayOf } from "../dates.js";

/**
 * @param {DOMStringMap} result What the macro `share_data` wrote.
 * @returns {Promise<File>}
 */
export async function drawPicture(result) {
  const start = new Date(result.start ?? "");
  const image = new Image();
  image.src = `${result.picture}&day=${encodeURIComponent(dayInWords(start))}&drawn=${Date.now()}`;
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([png], `${result.kind}-${dayOf(start)}.png`, { type: "image/png" });
}

/** Plain http has none, and some browsers have one that takes no pictures. */
export const hasShareSheet = () =>
  Boolean(navigator.canShare?.({ files: [new File([""], "a.png", { type: "image/png" })] }));

/** @param {ShareData} shared */
export async function openShareSheet(shared) {
  try {
    await navigator.share(shared);
  } catch (error) {
    const closedOrOpenAlready = ["AbortError", "InvalidStateError"];
    if (!closedOrOpenAlready.includes(/** @type {Error} */ (error).name)) throw error;
  }
}
