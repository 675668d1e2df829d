import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from fairgen.web import create_app
from tests.support import wait_until
from tests.web.player import Author, Player

ROOT = Path(__file__).parents[2]
SERVE = "from fairgen.web import serve; serve(port=0, ready=lambda url: print(url, flush=True), puzzles={!r})"

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Each context would otherwise load the browser's own toolbar pages, which doubles the time of a short test.
QUIET += [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,OptimizationHints,MediaRouter,Translate,PaintHolding"
]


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
    with launch("from tests.web.plugins import install; install()") as process:
        wait_until_warm(process.url)  # or a browser could give up on a request that waits for its kernel
        yield process.url


@pytest.fixture(scope="module")
def browser(program):
    """Playwright keeps an event loop running, so it must not outlive the module that uses it."""
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)


@pytest.fixture
def visit(browser, server):
    """Opens the page in a browser context of its own. Any error in the console fails the test."""
    players = []

    def open_page(link="", *, phone=False, beside=None, kind=Player, size=None):
        """`beside` is a player whose browser gets a second tab."""
        width, height = size or ((360, 700) if phone else (1280, 800))
        options = {"viewport": {"width": width, "height": height}, "has_touch": phone, "is_mobile": phone}
        context = beside.page.context if beside else browser.new_context(**options)
        url = link if "://" in link else f"{server}/{kind.path}#{link}".rstrip("#")
        players.append(kind(context.new_page(), url))
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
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
