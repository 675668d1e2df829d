import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient

from fairgen.web import create_app
from tests.support import wait_until
from tests.web.chromium import Chromium
from tests.web.player import Author, Player

ROOT = Path(__file__).parents[2]
SERVE = "from fairgen.web import serve; serve(port=0, ready=lambda url: print(url, flush=True), puzzles={!r})"

# The page's files and pictures cannot change during the tests, so a browser need not ask for them again.
CACHED = """
from fastapi import Response
from fairgen.web import app
from fairgen.web.page import offers
lasting = {"Cache-Control": "max-age=3600"}
app._PAGE_HEADERS |= lasting
offers.Response = lambda body, headers, **more: Response(body, headers=headers | lasting, **more)
"""

_CHROMIUM = Chromium()


def pytest_itemcollected(item):
    """A test in a browser only needs its board, which a loaded kernel makes soonest."""
    if "browser" in item.fixturenames:
        item.add_marker("compiled")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright keeps an event loop running, so it must stop before any test that does not use it."""
    try:
        return (yield)
    finally:
        if not (nextitem and "browser" in nextitem.fixturenames):
            _CHROMIUM.stop()


def wait_until_warm(url):
    with httpx.Client() as client:
        wait_until(lambda: not client.get(f"{url}/health").json()["warming"], seconds=600)


@pytest.fixture(scope="session")
def client():
    return TestClient(create_app())


@pytest.fixture(scope="session")
def launch():
    """Runs a real server, after any Python given, and stops it as Ctrl-C does."""

    @contextmanager
    def running(prelude="", puzzles=None, **environment):
        # A shell's background job inherits an ignored SIGINT, which would make the server deaf to it.
        listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
        command = [sys.executable, "-c", f"{listen}\n{prelude}\n{SERVE.format(puzzles)}"]
        process = subprocess.Popen(
            command,
            cwd=ROOT,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        try:
            process.url = process.stdout.readline().strip()
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.output = process.communicate(timeout=30)

    return running


@pytest.fixture(scope="session")
def server(launch):
    with launch(f"from tests.web.plugins import install; install(){CACHED}") as process:
        wait_until_warm(process.url)  # or a browser could give up on a request that waits for its kernel
        yield process.url


@pytest.fixture
def browser(program):
    """The headless shell is the same engine with no window to draw, so it takes much less work."""
    return _CHROMIUM.start(shutil.which("chromium-headless-shell") or program("chromium"))


@pytest.fixture
def visit(browser, server, request):
    """Opens the page in a browser context of its own, with nothing stored. An error in the console fails."""
    players, tabs, failures = [], [], request.session.testsfailed

    def open_page(link="", *, phone=False, beside=None, kind=Player, size=None):
        """`beside` is a player whose browser gets a second tab."""
        if not beside:
            tabs.append(_CHROMIUM.take(phone, size or ((360, 700) if phone else (1280, 800))))
        page = beside.page.context.new_page() if beside else tabs[-1].page
        url = link if "://" in link else f"{server}/{kind.path}#{link}".rstrip("#")
        players.append(kind(page, url))
        return players[-1]

    yield open_page
    for player in players:
        player.stop_listening()
    for tab in tabs:
        _CHROMIUM.give_back(tab, is_sound=request.session.testsfailed == failures)
    ours = server, "data:", "blob:"
    assert [error for player in players for error in player.errors] == []
    assert [url for player in players for url in player.requests if not url.startswith(ours)] == []


@pytest.fixture
def draw(visit):
    def open_editor(link="", **options):
        author = visit(link, kind=Author, **options)
        author.told("Opened the link" if link else "")
        return author

    return open_editor
