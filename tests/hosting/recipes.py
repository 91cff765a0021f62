"""The recipes of docs/hosting.md, taken from that page and run."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def recipe(language, changes):
    (text,) = re.findall(f"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@contextmanager
def nginx(folder, port, upstream):
    """The page's server block on loopback. Gives a TLS context that trusts its certificate."""
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    trust = _certificate(folder)
    block = recipe(
        "nginx",
        {
            "listen 443 ": f"listen 127.0.0.1:{port} ",
            "127.0.0.1:8765": f"127.0.0.1:{upstream}",
            "/etc/ssl/example.org/": "",
        },
    )
    paths = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ {paths}\n{block} }}", encoding="utf-8")
    with subprocess.Popen(command) as process:
        try:
            while not _listening(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield trust
        finally:
            process.terminate()


def _certificate(folder):
    options = (
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    command = [program("openssl"), *options.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
