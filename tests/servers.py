"""The real server, in a process of its own, on loopback."""

import re
import socket
import subprocess
import sys


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *options, command=(sys.executable, "-m", "companion"), cwd=None):
        self.folder = folder
        self.port = free_port()
        self.cwd = cwd
        self.command = [*command, "--host", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--data", str(folder), *options]

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, cwd=self.cwd)
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"the server did not start: {self.greeting}"
            self.greeting += line.decode(errors="replace")
        self.key = re.search(r"key=(\w+)", self.greeting)[1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_exception):
        self.kill()
