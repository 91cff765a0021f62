/** Sending a form whose answer may take minutes, such as a restore. See worker/job.js. */

import { fileLimit, root, whileBusy, words } from "./page.js";

const POLL_MS = 150;

/** Its message is for the user. */
class Problem extends Error {}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("long" in form.dataset)) return;
  event.preventDefault();
  whileBusy(form.querySelector(".button") ?? form, () => send(form));
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && "sends" in target.dataset && target.value)
    target.form?.requestSubmit();
});

/** @param {HTMLFormElement} form */
async function send(form) {
  const state = form.querySelector(".job") ?? form.appendChild(document.createElement("div"));
  state.className = "job";
  state.replaceChildren(document.createElement("progress"));
  state.scrollIntoView({ block: "nearest" });
  try {
    const [body, id] = [await inMemory(new FormData(form)), crypto.randomUUID()];
    await fetch(form.action, { method: "POST", body, headers: { "X-Pocket-Job": id } });
    await follow(id, state);
    location.assign(`${form.action}?answer=${id}`);
  } catch (error) {
    const message = Object.assign(document.createElement("p"), { className: "problem" });
    message.setAttribute("role", "alert");
    message.textContent = error instanceof Problem ? error.message : words.brokeOff;
    state.replaceChildren(message);
    if (form.querySelector("[data-sends]")) form.reset(); // so that the same file can be chosen
  }
}

/**
 * A file that is still on the disk can reach the worker empty (WebKit bug 319985).
 * @param {FormData} fields
 */
async function inMemory(fields) {
  for (const [name, value] of [...fields]) {
    if (!(value instanceof File)) continue;
    if (value.size > fileLimit) throw new Problem(words.tooLarge);
    const bytes = await value.arrayBuffer().catch(() => {
      throw new Problem(words.unreadable);
    });
    fields.set(name, new File([bytes], value.name));
  }
  return fields;
}

/**
 * Shows the job's progress until it is done.
 * @param {string} id
 * @param {Element} state
 */
async function follow(id, state) {
  for (let shown = ""; ; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const job = await (await fetch(`${root}pocket/job`)).json();
    if (job.id !== id) throw new Problem(words.brokeOff); // the browser has stopped the worker
    if (job.done) return;
    if (job.progress === shown) continue;
    state.innerHTML = shown = job.progress;
    state.scrollIntoView({ block: "nearest" });
  }
}
