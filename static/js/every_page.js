// What every page does about second taps, links without a connection, and Back.
// This is no module, since it has to run before the first tap can land on the page.
{
  const DOUBLE_TAP_MS = 500;
  const DOUBLE_TAP_PX = 24;
  const PROBE_TIMEOUT_MS = 4000;
  const FRESH_PAGE_MS = 3000;
  const CONTROLS = "a, button, summary, label";
  /** These save or lead on, so a second tap on one would do the same thing twice. */
  const ONCE = "a, button:not([type=button]), [data-once]";
  const { probe, offline } = document.currentScript?.dataset ?? {};

  /** The last tap on a control, which may have been on the page before this one. */
  let last = { time: 0, x: 0, y: 0 };
  /** @type {Element | null} */
  let lastControl = null;
  try {
    last = JSON.parse(sessionStorage.lastTap);
  } catch {
    // there was none, or the storage is switched off
  }

  /** @param {MouseEvent} event */
  const timeOf = (event) => performance.timeOrigin + event.timeStamp;

  /** @param {MouseEvent} event */
  const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

  /**
   * The second tap of a pair is dropped if it would save again, or if the first one has brought up
   * something new in that spot. Any other quick tap is meant, as for 4 and 4 on a keypad.
   * @param {MouseEvent} event
   */
  const isSecondTap = (event) => {
    const soon = Math.abs(timeOf(event) - last.time) < DOUBLE_TAP_MS;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX;
    if (!soon || !near) return false;
    if (lastControl && controlOf(event) === lastControl) return lastControl.matches(ONCE);
    return !lastControl?.contains(document.elementFromPoint(last.x, last.y));
  };

  addEventListener("mousedown", (event) => isSecondTap(event) && event.preventDefault(), true);
  addEventListener(
    "click",
    (event) => {
      const [control, time] = [controlOf(event), timeOf(event)];
      // Not the keyboard, a script, or the click that a label passes on to its box.
      if (!event.detail || time === last.time) return;
      if (isSecondTap(event)) {
        event.preventDefault();
        event.stopImmediatePropagation();
        return;
      }
      last = { time: control ? time : 0, x: event.clientX, y: event.clientY };
      lastControl = control;
      try {
        sessionStorage.lastTap = JSON.stringify(last);
      } catch {
        // then only this page knows
      }
    },
    true,
  );

  const connected = () =>
    fetch(probe ?? "", { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
      (response) => response.ok,
      () => false,
    );

  const sayOffline = () => {
    document.querySelector(".toast")?.remove();
    const note = Object.assign(document.createElement("p"), { className: "problem toast" });
    note.setAttribute("role", "alert");
    note.textContent = offline ?? "";
    document.body.append(note);
    setTimeout(() => note.remove(), 5000);
  };

  // Without a connection a link would put the browser's error page in the place of this one.
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target;
    if (!probe || !link || event.defaultPrevented || elsewhere || link.hasAttribute("download"))
      return;
    const samePage = link.hash && link.href.split("#")[0] === location.href.split("#")[0];
    if (link.origin !== location.origin || samePage) return;
    event.preventDefault();
    if (await connected()) location.assign(link.href);
    else if ("back" in link.dataset && history.length > 1) history.back();
    else sayOffline();
  });

  /** @type {HTMLFormElement | null} The form that is being sent after its check. */
  let checked = null;
  addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!probe || event.defaultPrevented || form === checked) return;
    if (performance.now() < FRESH_PAGE_MS) return;
    event.preventDefault();
    if (!(await connected())) return sayOffline();
    checked = form;
    form.requestSubmit(event.submitter);
    checked = null;
  });

  // Back can bring up a page from memory, as it was. The play screen catches up by itself.
  addEventListener("pageshow", async (event) => {
    if (!event.persisted || document.getElementById("play")) return;
    if (!probe || (await connected())) location.reload();
  });

  if ("standalone" in navigator && navigator.standalone) import("./installed.js");
}
