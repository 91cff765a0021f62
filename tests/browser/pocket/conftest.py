import json
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from tests.browser.pocket.phone import Host, Phone, build


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """`once(name, make)` gives a folder that `make` has filled, once for all of xdist's workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def folder(name, make):
        path, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(path, ignore_errors=True)
                path.mkdir()
                make(path)
                done.touch()
        return path

    return folder


@pytest.fixture(scope="session")
def built(once):
    """POCKET_BUILT=dist/pocket names a folder that is built already."""
    ready = os.environ.get("POCKET_BUILT")
    return Path(ready).resolve() if ready else once("built", build)


@pytest.fixture(scope="session")
def first_visit(once, browser, built):
    """Has the browser's `profile` after installing, and in `asked.json` the URLs that it took."""

    def install(folder):
        asked = []
        with (
            Host(folder / "host") as host,
            Phone(browser.browser_type, folder / "profile", host) as phone,
        ):
            phone.context.on("request", lambda request: asked.append(request.url))
            phone.install(host.publish(built))
        assert phone.complaints == []
        (folder / "asked.json").write_text(json.dumps(asked), "utf-8")

    return once("first-visit", install)


@pytest.fixture(scope="session")
def copy_of_phone(browser, built, first_visit):
    """Makes a phone that has the app and no games. The host has that release, and is stopped."""

    def copy(folder, host, **options):
        shutil.copytree(first_visit / "profile", folder / "phone", symlinks=True)
        phone = Phone(browser.browser_type, folder / "phone", host, **options)
        phone.root = host.publish(built)
        host.stop()
        return phone

    return copy


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "host") as running:
        yield running


@pytest.fixture
def new_phone(browser, tmp_path, host):
    """It has not seen the app yet. An error in a script, or in Python, fails the test."""
    with Phone(browser.browser_type, tmp_path / "phone", host) as phone:
        yield phone
    assert phone.complaints == []


@pytest.fixture
def asleep(copy_of_phone, tmp_path, host):
    """A phone that has the app, and has not opened it since it was switched on."""
    with copy_of_phone(tmp_path, host) as phone:
        yield phone
    assert phone.complaints == []


@pytest.fixture
def pocket(asleep):
    """A phone on the app's home page, with the host gone."""
    asleep.visit()
    return asleep
