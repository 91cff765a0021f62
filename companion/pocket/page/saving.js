/**
 * Saving a file without leaving the page, since a browser's own downloader may go past the service
 * worker. On an iPhone's home screen, static/js/installed.js has taken the tap before this.
 */

const KEEP_BLOB_MS = 60_000;

/** @param {URL} url */
export const isFile = (url) => /\.\w+$/.test(url.pathname) && !url.pathname.endsWith(".html");

/** @param {URL} url */
export async function save(url) {
  const response = await fetch(url);
  if (response.ok) download(await fileOf(response, url));
  else location.assign(url); // that page says what is wrong
}

/**
 * @param {Response} response
 * @param {URL} url
 */
export async function fileOf(response, url) {
  const given = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  const blob = await response.blob();
  const name = given ?? url.pathname.split("/").at(-1) ?? "";
  return new File([blob], name, { type: blob.type.split(";")[0] });
}

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}
