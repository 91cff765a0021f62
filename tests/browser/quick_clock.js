// Spares the tests the page's waits: the guard against double taps, the poll, and Luminos' answers.
if (!window.quickClock && location.protocol !== "about:") {
  window.quickClock = true;

  // Each tap is dated a second after the one before, or as `Player.hurrying` says.
  addEventListener(
    "pointerdown",
    () => {
      const [gap, ...later] = (sessionStorage.tapGaps ?? "1000").split(" ");
      if (later.length) sessionStorage.tapGaps = later.join(" ");
      sessionStorage.tapTime = Number(sessionStorage.tapTime ?? Date.now()) + Number(gap);
    },
    true,
  );
  Object.defineProperty(MouseEvent.prototype, "timeStamp", {
    get: () => Number(sessionStorage.tapTime) - performance.timeOrigin,
  });

  const [POLL_MS, ANSWERS_AFTER_MS] = [1000, 700];
  const shorter = { [POLL_MS]: 200, [ANSWERS_AFTER_MS]: 0 };
  const realTimeout = window.setTimeout;
  window.setTimeout = (task, delay, ...rest) => realTimeout(task, shorter[delay] ?? delay, ...rest);
}
