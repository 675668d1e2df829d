"""The server that `fairgen serve` starts, over loopback."""

import json
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.timing import FAIRGEN, spell


def first_clicks(port, seeds):
    """For each seed, the time to answer a first click on Expert, and the board's ID if all went well."""
    answers = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for seed in seeds:
            body = json.dumps({"preset": "expert", "params": {"start": [seed % 16, seed % 30]}, "seed": seed})
            began = time.perf_counter()
            connection.request(
                "POST", "/api/minesweeper/generate", body, {"Content-Type": "application/json"}
            )
            record = json.load(connection.getresponse())
            answers.append((time.perf_counter() - began, seed, record.get("fair") and record["id"]))
    return answers


@contextmanager
def running(**environment):
    """A server, and its port."""
    command = [*FAIRGEN, "serve", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(
                int(found[1]) for line in server.stderr if (found := re.search(r"Ready.*:(\d+)", line))
            )
        finally:
            server.terminate()


def _until_warm(port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while connection.request("GET", "/health") or json.load(connection.getresponse())["warming"]:
            time.sleep(0.1)


def _time_to_warm(cache):
    began = time.perf_counter()
    with running(NUMBA_CACHE_DIR=cache) as port:
        _until_warm(port)
        return spell(time.perf_counter() - began)


def measure():
    with running() as port:
        _until_warm(port)
        alone = first_clicks(port, range(1000))
        began = time.perf_counter()
        with ThreadPoolExecutor(20) as clients:
            batches = clients.map(lambda n: first_clicks(port, range(n * 10, n * 10 + 100)), range(20))
            together = [answer for batch in batches for answer in batch]
        elapsed = time.perf_counter() - began
    times, boards = [seconds for seconds, _, _ in alone], {seed: board for _, seed, board in alone}
    worst = quantiles(times, n=100)[-1]
    right = sum(bool(board) and board == boards[seed] for _, seed, board in together)
    yield "Job", "Result"
    yield ("First click on Expert", f"{spell(median(times))}; 99th percentile {spell(worst)}")
    result = f"{right:,} fair and equal to their seed's board, in {spell(elapsed)}"
    yield "20 clients at once, 2,000 boards", result
    with TemporaryDirectory() as cache:
        yield "Until warm", f"{_time_to_warm(cache)} with the cache empty, then {_time_to_warm(cache)}"
