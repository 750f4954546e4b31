"""Each lesson is published once, served under a sub-path on loopback, and opened in one headless Chromium."""

import os
import shutil
import subprocess
import sys
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from resources import FOLDER, lesson_path
from tests.browser.visitor import LAPTOP, PATIENCE_MS, Visitor

QUIET = ("quic", "background-networking", "component-update", "sync", "gpu")

expect.set_options(timeout=PATIENCE_MS)


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """The folder that is served."""
    return tmp_path_factory.mktemp("sites")


@pytest.fixture(scope="session")
def publish(sites):
    """Takes a built-in lesson's name or a lesson's path, and gives its site's address."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(sites)))
    Thread(target=server.serve_forever, daemon=True).start()

    @cache
    def published(lesson):
        path = lesson if isinstance(lesson, Path) else lesson_path(lesson)
        (sites / "course").mkdir(exist_ok=True)
        command = [sys.executable, FOLDER.parent / "main.py", "publish", path, sites / "course" / path.stem]
        subprocess.run(command, check=True)
        return f"http://127.0.0.1:{server.server_port}/course/{path.stem}/"

    yield published
    server.shutdown()


def chromium_path():
    """EMSTEP_CHROMIUM names it, if it is not on PATH."""
    names = os.environ.get("EMSTEP_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[f"--disable-{each}" for each in QUIET])


@pytest.fixture(scope="session")
def visitors():
    return []


@pytest.fixture(scope="module")
def visit(browser, visitors):
    """Takes an address and a device, and gives a Visitor, with storage of its own, once its page is live."""

    def opened(address, device=LAPTOP, live=True):
        visitors.append(visitor := Visitor(browser.new_context(**device).new_page()))
        visitor.open(address, live)
        return visitor

    yield opened
    while visitors:
        visitors.pop().page.context.close()


@pytest.fixture(autouse=True)
def no_faults(visitors):
    """No page has logged an error, or asked another host for anything."""
    yield
    assert not [fault for visitor in visitors for fault in visitor.take_faults()]
