/** For a page that answers a POST: Back and reload lead to its form's page, not to an error. */

const fromHere = document.referrer.startsWith(`${location.origin}/`);
history.replaceState(history.state, "", fromHere ? document.referrer : location.href);
