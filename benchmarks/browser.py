"""examples/browser in Chromium, from a file server on loopback: its size, its load, and each kind's speed."""

import gzip
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

import fairgen
from benchmarks.timing import program, spell

EXAMPLE = Path(__file__).resolve().parents[1] / "examples/browser"
LOADS, SEEDS = 5, 5

BOARDS = {
    "Minesweeper, Expert": ("minesweeper", {"width": 30, "height": 16, "mines": 99}),
    "Nonogram, 30x30": ("nonogram", {"width": 30, "height": 30}),
    "Queens, 6x6": ("queens", {"size": 6}),
    **{f"`{name}`": (name, {}) for name in fairgen.installed()},
}

TIMED = """
from time import perf_counter
import fairgen

def timed(name, params, seed):
    sampler = fairgen.load(name)(**params.to_py())
    began = perf_counter()
    result = fairgen.generate(sampler, seed=seed)
    made = perf_counter()
    fairgen.hint(result.puzzle)
    return made - began, perf_counter() - made, result.id

timed
"""

START = """async (code) => {
  const pyodide = await (await import("pyodide")).loadPyodide();
  pyodide.unpackArchive(await (await fetch("packages.zip")).arrayBuffer(), "zip");
  window.timed = pyodide.runPython(code);
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving():
    subprocess.run([program("npm", "npm"), "install", "--silent"], cwd=EXAMPLE, check=True)
    subprocess.run([sys.executable, EXAMPLE / "gather.py"], check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=EXAMPLE)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/index.html"
        server.shutdown()


def load(browser, url):
    """With an empty cache: the seconds until the board shows, and the files that were fetched."""
    with browser.new_context() as context:
        page, paths = context.new_page(), set()
        page.on("request", lambda request: paths.add(urlsplit(request.url).path))
        began = time.perf_counter()
        page.goto(url)
        page.wait_for_function("document.querySelector('#board button')", timeout=120_000)
        return time.perf_counter() - began, [EXAMPLE / path[1:] for path in paths]


def spread(times):
    return f"{spell(median(times))}; {spell(max(times))}"


def measure():
    yield "Board", "One board: median; slowest", "Its first hint: median; slowest"
    with serving() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium", "chromium"),
            args=["--disable-gpu", "--disable-background-networking"],
        )
        times, (files, *_) = zip(*(load(browser, url) for _ in range(LOADS)), strict=True)
        contents = [file.read_bytes() for file in files]
        plain, packed = (sum(map(len, each)) / 1e6 for each in (contents, map(gzip.compress, contents)))
        yield f"Loading the example: {plain:.1f} MB, or {packed:.1f} MB with gzip", spread(times), ""

        page = browser.new_page()
        page.goto(url)
        page.wait_for_selector("#board button", timeout=120_000)
        page.evaluate(START, TIMED)
        for title, (name, params) in BOARDS.items():
            runs = [page.evaluate("(call) => timed(...call).toJs()", [name, params, n]) for n in range(SEEDS)]
            boards, hints, ids = zip(*runs, strict=True)
            sampler = fairgen.load(name)(**params)
            assert ids == tuple(fairgen.generate(sampler, seed=n).id for n in range(SEEDS)), title
            yield title, spread(boards), spread(hints)
