/** The page of printables: Back from a PDF finds the forms as they were filled in. */

const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input, select")]);
const folds = [...document.querySelectorAll("details")];

/** A download leaves the page as it is, so nothing else would take a refusal's message away. */
const hideProblem = () => document.querySelector(".problem")?.classList.add("mended");

function remember() {
  const [values, open] = [fields.map((field) => field.value), folds.map((fold) => fold.open)];
  history.replaceState({ values, open }, "");
}

if (history.state?.values?.length === fields.length) {
  for (const [n, field] of fields.entries()) field.value = history.state.values[n];
  for (const [n, fold] of folds.entries()) fold.open = history.state.open[n];
  hideProblem();
}
for (const type of ["change", "submit"]) document.addEventListener(type, remember);
for (const type of ["input", "submit"]) document.addEventListener(type, hideProblem);
