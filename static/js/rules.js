// Shows the results while a question is typed, by fetching the page that the form would load.

const PAUSE_MS = 120;

const form = /** @type {HTMLFormElement} */ (document.getElementById("lookup"));
const outcome = /** @type {HTMLElement} */ (document.getElementById("outcome"));
let latest = new AbortController();
let timer = 0;

/** @param {Document} page */
function show(page) {
  const entries = page.getElementById("entries");
  const newOutcome = page.getElementById("outcome");
  if (!entries || !newOutcome) throw new Error("not the rules page");
  document.getElementById("entries")?.replaceWith(entries);
  document.documentElement.className = page.documentElement.className;
  // The other languages' links carry the question.
  document.querySelector(".top nav")?.replaceWith(page.querySelector(".top nav") ?? "");
  // A live region is only announced if it stays and its text changes.
  outcome.className = newOutcome.className;
  outcome.textContent = newOutcome.textContent;
}

function sayOffline() {
  outcome.className = "problem";
  outcome.textContent = form.dataset.offline ?? "";
  outcome.scrollIntoView({ block: "nearest" });
}

/**
 * Without a connection, "Back to the game" goes one step back in the history. So a link within
 * the rules replaces this page there, instead of adding a step.
 * @param {MouseEvent} event
 */
async function followInPlace(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || link.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  try {
    if (link.search !== location.search) await fetch(link.href, { method: "HEAD" });
    location.replace(link.href);
  } catch {
    sayOffline();
  }
}

async function lookUp() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const url = new URL(form.action);
  for (const [name, value] of new FormData(form)) {
    if (value) url.searchParams.set(name, String(value));
  }
  const lang = new URLSearchParams(location.search).get("lang");
  if (lang) url.searchParams.set("lang", lang);
  try {
    const response = await fetch(url, { signal });
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
    history.replaceState(null, "", url);
  } catch {
    if (!signal.aborted) sayOffline();
  }
}

if (document.querySelector("[data-back]")) document.body.addEventListener("click", followInPlace);

form.addEventListener("input", () => {
  window.clearTimeout(timer);
  timer = window.setTimeout(lookUp, PAUSE_MS);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  window.clearTimeout(timer);
  // Puts the phone's keyboard away, which hides the answer.
  if (matchMedia("(pointer: coarse)").matches) form.querySelector("input")?.blur();
  lookUp();
});
