/** The tally's first step. Back leads here from the sheets, and must not lose what is on them. */

import { keepTyped } from "../typed.js";

const form = document.forms[0];

try {
  const stored = sessionStorage.getItem(`tally ${new FormData(form).get("id")}`);
  if (stored) {
    const sheets = [...new URLSearchParams(stored)].filter(([name]) => /^p(layers|\d)-/.test(name));
    for (const older of form.querySelectorAll('[name*="-"]')) older.remove();
    for (const [name, value] of sheets) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    if (sheets.some(([, value]) => value))
      document.getElementById("kept")?.removeAttribute("hidden");
  }
} catch {
  // Without storage, the button beside the name still changes the number of players.
}
keepTyped();
