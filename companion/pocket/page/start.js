/**
 * The one page that needs no Python: it installs the app on a first visit, and shows while the
 * app wakes. The build puts this script into the page.
 */

const html = document.documentElement;
const waking = "waking" in html.dataset;
/** @type {{root?: string, failure?: string, detail?: string}} */
const told = JSON.parse(decodeURIComponent(html.dataset.waking ?? "{}"));
/** The app's folder: this page also stands in for any page below it. */
let root = told.root ?? "";
const servedBy = navigator.serviceWorker?.controller?.scriptURL;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} name A section of start.html. */
function show(name, detail = "") {
  for (const section of all("[data-step]")) section.hidden = section.dataset.step !== name;
  for (const links of all(".meanwhile")) links.hidden = name === "ready";
  for (const line of all(".detail")) line.textContent = detail;
}

/** @param {string | null} kept The language of the app's last page. */
function chooseLanguage(kept) {
  const known = all("main").map((main) => main.lang);
  const wishes = [new URLSearchParams(location.search).get("lang"), kept, ...navigator.languages];
  html.lang = wishes.map((tag) => tag?.split("-")[0] ?? "").find((c) => known.includes(c)) ?? "en";
  for (const main of all("main")) main.hidden = main.lang !== html.lang;
}

function keptLanguage() {
  try {
    return localStorage.getItem(`language ${new URL(root).pathname}`);
  } catch {
    return null; // storage is switched off, which the installation goes on to explain
  }
}

/** The nearest folder, from here upwards, that has the app's manifest. */
async function findRoot() {
  for (let folder = new URL(".", location.href); ; folder = new URL("..", folder)) {
    const found = await fetch(`${folder}manifest.webmanifest`);
    const manifest = await found.json().catch(() => null);
    if (manifest?.name === document.title) return folder.href;
    if (folder.pathname === "/") throw new Error("manifest.webmanifest is missing");
  }
}

/** @returns {string | null} Why this browser cannot run the app here. */
function obstacle() {
  if (!isSecureContext || location.protocol === "file:") return "http";
  if (!("WebAssembly" in self && "BroadcastChannel" in self)) return "browser";
  return "serviceWorker" in navigator && "caches" in self && self.indexedDB ? null : "storage";
}

function completeLinks() {
  for (const link of all("[data-href]")) link.setAttribute("href", root + link.dataset.href);
}

/**
 * A browser gives the same error for a script that it cannot run and for one that broke off. So
 * after an error the scripts are fetched here, to tell which it was.
 */
async function register() {
  const attempt = () => navigator.serviceWorker.register(`${root}worker.js`, { type: "module" });
  const registration = await attempt().catch(() => null);
  if (registration) return registration;
  for (const [script, size] of Object.entries(JSON.parse(html.dataset.scripts ?? ""))) {
    const arrived = await fetch(root + script, { cache: "reload" })
      .then((response) => response.blob())
      .catch(() => null);
    if (arrived?.size !== size) return null; // WebKit can take half a file for the whole
  }
  return attempt();
}

async function install() {
  const cannot = obstacle();
  show(cannot ?? "installing");
  root = await findRoot().catch(() => "");
  if (root) completeLinks();
  if (cannot) return;
  if (!root) return show("download");
  /** @type {{failure?: string, detail?: string}} */
  let reason = { failure: "download" };
  new BroadcastChannel(root).onmessage = ({ data }) => {
    if (data.failure) reason = data;
    else showProgress(data.done, data.total);
  };
  const registration = await register();
  if (!registration) return show("download");
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && worker.state !== "activated" && worker.state !== "redundant")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  if (worker?.state === "activated") return finish();
  await new Promise((resolve) => setTimeout(resolve, 300)); // the reason comes by another way
  show(reason.failure ?? "", reason.detail);
}

/**
 * @param {number} done
 * @param {number} total
 */
function showProgress(done, total) {
  const format = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const [part, whole] = [done, total].map((n) => (n / 1e6).toLocaleString(html.lang, format));
  for (const bar of all("progress")) bar.setAttribute("value", String(done / total));
  for (const line of all(".amount")) {
    const words = line.dataset[done < total ? "words" : "done"] ?? "";
    line.textContent = words.replace("{done}", part).replace("{total}", whole);
  }
}

function finish() {
  navigator.storage?.persist?.();
  // A host adds a slash, or takes index.html, where the app's routes have neither.
  const path = location.href.slice(root.length).replace(/\/?(index\.html)?(?=$|[?#])/, "");
  // If the app itself has passed this address on to the host, it has no such page.
  const target = servedBy === `${root}worker.js` ? root : root + path;
  const installed = matchMedia("(display-mode: standalone)").matches;
  if (/^[^?#]/.test(path) || installed) return go(target);
  for (const button of all("[data-open]")) button.onclick = () => go(target);
  show("ready");
  addEventListener("online", downloadAll);
  downloadAll();
}

async function downloadAll() {
  if (!(await fetch(`${root}pocket/download-all`)).ok) return;
  for (const part of all("[data-whole]")) part.hidden = part.dataset.whole === "false";
}

/** @param {string} url */
function go(url) {
  history.replaceState(null, "", url);
  location.reload();
}

async function wake() {
  completeLinks();
  const ask = async () => (await fetch(`${root}pocket/wake`)).json();
  let state = told.failure ? told : await ask();
  while (state.busy) state = await new Promise((resolve) => setTimeout(resolve, 500)).then(ask);
  if (state.failure) show(state.failure, state.detail);
  else location.reload();
}

/** @param {HTMLElement} button */
async function tryAgain(button) {
  // With no connection, reloading a first visit would end on the browser's own error page.
  if (!waking) return install().catch(showError);
  // A release that cannot start must not be kept by the game that it cannot show.
  const cannotStart = button.closest("[data-step=start], [data-step=newer]");
  // Nor must one whose missing part has left the host, with the next release.
  const lacksPart =
    button.closest("[data-step=not-yet]") && !(await fetch(`${root}pocket/download-all`)).ok;
  if (cannotStart || lacksPart) await updateNow().catch(() => {});
  location.reload();
}

async function updateNow() {
  const takenOver = new Promise((done) =>
    navigator.serviceWorker.addEventListener("controllerchange", done),
  );
  const answer = await fetch(`${root}pocket/update-now`, { method: "POST" });
  if ((await answer.json()) === "installed") await takenOver;
}

/** @param {Error} error */
function showError(error) {
  const refused = ["SecurityError", "NotSupportedError"].includes(error.name);
  show(refused ? "storage" : waking ? "start" : "browser", String(error));
}

chooseLanguage(keptLanguage());
for (const button of all("[data-again]")) button.onclick = () => tryAgain(button);
(waking ? wake() : install()).catch(showError);
