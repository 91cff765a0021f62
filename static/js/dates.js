/** Puts the server's UTC times into the phone's time zone, and tells the server that zone. */

const language = document.documentElement.lang;
// The phone's own variety of that language, such as en-GB, decides the order and the clock.
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

export function showDates() {
  for (const time of document.querySelectorAll("time")) {
    if (!time.dataset.show) continue;
    const format = time.dataset.show === "day" ? day : clock;
    time.textContent = format.format(new Date(time.dateTime));
    delete time.dataset.show;
  }
}

/** @param {Date} moment @returns The day as the pages show it, such as 24 Dec 2025. */
export const dayInWords = (moment) => day.format(moment);

/** @param {Date} moment @returns Minutes east of UTC. */
export const utcOffset = (moment) => Math.round(-moment.getTimezoneOffset());

/** @param {Date} moment @returns The phone's day, such as 2025-12-24. */
export const dayOf = (moment) =>
  new Date(moment.getTime() + utcOffset(moment) * 60_000).toISOString().slice(0, 10);

/** @param {HTMLFormElement} form The one that changes a game's date. */
function dateInZone(form) {
  const start = new Date(form.dataset.start ?? "");
  if ("untouched" in form.day.dataset) form.day.value = dayOf(start);
  form.addEventListener("formdata", ({ formData }) => {
    const moved = new Date(`${form.day.value}T${start.toTimeString().slice(0, 8)}`);
    // Where the clocks skip that time on the new day, this is the hour after.
    formData.set("time", moved.toTimeString().slice(0, 8));
    formData.set("utc_offset", String(utcOffset(moved)));
  });
}

showDates();
for (const form of document.forms) if (form.dataset.start) dateInZone(form);
