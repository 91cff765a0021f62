// Spares the tests two real waits: for the guard against double taps, and for the next poll.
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

  const POLL_MS = 1000;
  const realTimeout = window.setTimeout;
  window.setTimeout = (task, delay, ...rest) =>
    realTimeout(task, delay === POLL_MS ? POLL_MS / 5 : delay, ...rest);
}
