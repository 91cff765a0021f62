"""A test's own app on loopback, in threads, since starting a process takes most of a second."""

import socket
from contextlib import suppress
from threading import Thread

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from tests.browser.table import HOST


class QuietHandler(WSGIRequestHandler):
    def log(self, *_arguments):
        pass


class Listener(ThreadedWSGIServer):
    daemon_threads = False  # so that no request outlives the test's database

    def __init__(self, port, app):
        self.connections = []
        super().__init__("127.0.0.1", port, app, QuietHandler)

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    def server_close(self):
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()


class Serving:
    """Its `url` is the made-up host's, and `folder` its data folder."""

    def __init__(self, app, store):
        self.app, self.port = app, 0
        self.folder, self.key = store.database.path.parent, store.keys.household()

    def start(self):
        self.listener = Listener(self.port, self.app)
        self.port = self.listener.port
        self.url = f"http://{HOST}:{self.port}"
        self.thread = Thread(target=self.listener.serve_forever, args=[0.01], daemon=True)
        self.thread.start()

    def kill(self):
        """Open connections are cut, and new ones refused."""
        self.listener.shutdown()
        self.thread.join()
