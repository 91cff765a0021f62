"""The server copies its database at the start, at the stop, and when it stores a finished game."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import datetime

from flask import Flask, Response

from companion.store import Store, StoreError
from companion.store.recovery.copies import make_copy

WAIT_SECONDS = 0.25
"""A household's copy is done by then, so it is there when the result shows. A huge one goes on."""


class Copier:
    """Works in a thread of its own. `warn` hears the code of each kind of failure once."""

    def __init__(self, app: Flask, store: Store, warn: Callable[[str], None]) -> None:
        self._store = store
        self._warn = warn
        self._warned: set[str] = set()
        self._watch = store.watch()
        self._met: set[str] = set()
        self._thread = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None
        app.after_request(self._after_request)

    def copy(self, wait_seconds: float | None = 0) -> None:
        latest = self._latest
        if latest is None or latest.running() or latest.done():  # else that one is still to come
            latest = self._latest = self._thread.submit(self._copy)
        wait([latest], wait_seconds)

    def close(self) -> None:
        self.copy(wait_seconds=None)
        self._thread.shutdown()

    def _after_request(self, response: Response) -> Response:
        if response.is_streamed:  # a long restore stores its games while its page is sent
            response.call_on_close(self._copy_if_due)
        else:
            self._copy_if_due()
        return response

    def _copy_if_due(self) -> None:
        """Trouble is a reason too: a deleted database can still be copied while it is open."""
        new_troubles = self._watch.troubles() - self._met
        self._met |= new_troubles
        states = {change.state for change in self._watch.changes().values()}
        if new_troubles or "finished" in states:
            self.copy(WAIT_SECONDS)

    def _copy(self) -> None:
        try:
            make_copy(self._store.database, datetime.now().astimezone().date())
        except StoreError as error:
            if error.code not in self._warned:
                self._warned.add(error.code)
                self._warn(error.code)
        except Exception:  # nobody asks the thread for its result, so this would pass in silence
            logging.getLogger(__name__).exception("The daily copy failed.")
