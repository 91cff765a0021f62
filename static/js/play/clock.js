/**
 * How long ago a tap was, although this phone's clock may be wrong or be changed.
 *
 * The page's timer is never changed, but it stops while the phone sleeps and ends with the page.
 * So each tap also notes how far the server's clock was ahead of the phone's.
 */

/** @typedef {{made: number, timer?: number, page?: number, ahead?: number}} Moment */

const SLACK_MS = 1000;

/** @type {number | undefined} */
let ahead;
let timerStart = Date.now() - performance.now();
let maySleep = false;

/** Where the clock has jumped against the timer, and not by sleep, it has been changed. */
function noticeChange() {
  const jump = Date.now() - performance.now() - timerStart;
  if (Math.abs(jump) > SLACK_MS) {
    timerStart += jump;
    if (ahead !== undefined && (jump < 0 || !maySleep)) ahead -= jump;
  }
  maySleep = document.hidden;
}
document.addEventListener("visibilitychange", noticeChange);

/**
 * @param {number} seconds The server's time, from a reply.
 * @param {number} took The request's milliseconds. A slow reply says too little.
 */
export function noteServerTime(seconds, took) {
  noticeChange();
  if (seconds && took < SLACK_MS) ahead = seconds * 1000 - Date.now() + took;
}

/** @returns {Moment} */
export function moment() {
  noticeChange();
  return { made: Date.now(), timer: performance.now(), page: performance.timeOrigin, ahead };
}

/**
 * The fields that date a request: `waited`, and `sent` in case the request itself gets stuck.
 * @param {Moment} tap
 */
export function timing(tap) {
  const now = moment();
  const byClock = now.made - tap.made;
  const byTimer = tap.page === now.page ? Number(now.timer) - Number(tap.timer) : 0;
  const change = Number(ahead) - Number(tap.ahead) || 0;
  const byServer = Math.abs(change) > SLACK_MS ? byClock + change : byClock;
  const steady = tap.page === now.page && Math.abs(byClock - byTimer) < SLACK_MS;
  const waited = steady ? byTimer : Math.max(byServer, byTimer);
  const sent = ahead === undefined ? "" : ((now.made + ahead) / 1000).toFixed(3);
  return { waited: (waited / 1000).toFixed(3), sent };
}
