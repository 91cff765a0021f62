/** For a page that answers a POST, as after a refused form or a restore: Back loads it with a GET. */

history.replaceState(history.state, "", location.href);
