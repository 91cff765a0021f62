/**
 * Applies a filter as soon as it is chosen. Only the results are swapped, since loading a new page
 * would close a date picker that is still in use.
 */

import { showDates, utcOffset } from "./dates.js";

/** The header's links carry the filters too. */
const SWAPPED = ["#found", "header.top"];
const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
let latest = new AbortController();

form.addEventListener("formdata", ({ formData }) => {
  for (const [name, clock] of Object.entries({ from: "00:00", to: "23:59" })) {
    const day = formData.get(name);
    if (day) formData.set(`${name}_offset`, String(utcOffset(new Date(`${day}T${clock}`))));
  }
});

form.addEventListener("change", async () => {
  if (!form.checkValidity()) return; // a year is being typed
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const query = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  const address = `${form.action}?${query}`;
  try {
    const answer = await (await fetch(address, { signal })).text();
    const page = new DOMParser().parseFromString(answer, "text/html");
    for (const part of SWAPPED) {
      const fresh = page.querySelector(part);
      if (!fresh) throw new Error("This is an error page.");
      document.querySelector(part)?.replaceWith(fresh);
    }
    showDates();
    history.replaceState(null, "", address);
  } catch {
    if (!signal.aborted) form.requestSubmit(); // the ordinary way says what is wrong
  }
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#print")) print();
});
document.documentElement.classList.add("can-print");
