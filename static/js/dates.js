// Puts the server's UTC times into the phone's time zone, in the page's language.

const language = document.documentElement.lang;
// The phone's own variety of that language, such as en-GB, decides the order and the clock.
const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

for (const time of document.querySelectorAll("time")) {
  const format = time.dataset.show === "day" ? day : clock;
  time.textContent = format.format(new Date(time.dateTime));
}
