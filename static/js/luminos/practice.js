/** The practice square: shows the server's answer in place, so that the keys stay where they are. */

const form = /** @type {HTMLFormElement} */ (document.querySelector("#practice form"));
const another = /** @type {HTMLAnchorElement} */ (document.getElementById("another"));
let request = new AbortController();

/** @param {string} address */
async function show(address) {
  request.abort();
  request = new AbortController();
  const { signal } = request;
  try {
    const response = await fetch(address, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = /** @type {HTMLFormElement} */ (page.querySelector("#practice form"));
    for (const [n, symbol] of [...form.symbols].entries())
      symbol.checked = fresh.symbols[n].checked;
    form.square.value = fresh.square.value;
    another.href = page.getElementById("another")?.getAttribute("href") ?? "";
    for (const id of ["square", "verdict"]) {
      document.getElementById(id)?.replaceChildren(...(page.getElementById(id)?.childNodes ?? []));
    }
    history.replaceState(null, "", address);
  } catch {
    if (!signal.aborted)
      document.getElementById("verdict")?.replaceChildren(form.dataset.offline ?? "");
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const answer = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  answer.set("value", event.submitter?.getAttribute("value") ?? "");
  show(`?${answer}#practice`);
});

another.addEventListener("click", (event) => {
  event.preventDefault();
  show(another.href);
});
