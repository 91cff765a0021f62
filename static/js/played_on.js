/** A game that is typed in afterwards: its date is a day in the phone's time zone. */

import { dayOf, utcOffset } from "./dates.js";
import "./typed.js";

const form = document.forms[0];

if (form) {
  const { played } = form;
  played.max = dayOf(new Date());
  if (played.dataset.default) played.value = dayOf(new Date(played.dataset.default));
  form.addEventListener("formdata", ({ formData }) => {
    formData.set("utc_offset", String(utcOffset(new Date(`${played.value}T12:00`))));
  });
}
