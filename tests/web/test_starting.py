"""A server answers at once, warms its kernels meanwhile, and serves the kinds that it is told to."""

import os
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.testclient import TestClient

import fairgen
from fairgen import InputError
from fairgen.core.registry import installed
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.web import create_app
from tests.toys import Regions
from tests.web.conftest import wait_until_warm

# No child ever answers, as if each kernel took for ever to compile.
NO_CHILDREN = "from fairgen.jit import background; background._Child.take = lambda *_: None"
PATIENT = "from fairgen.web import refusals; refusals._INTERPRETING_SECONDS = 1000"


def test_with_an_empty_cache_it_gives_the_seeds_board_before_anything_is_compiled(launch, tmp_path):
    with launch(f"{NO_CHILDREN}\n{PATIENT}", NUMBA_CACHE_DIR=os.fspath(tmp_path)) as process:
        client = httpx.Client(base_url=process.url, timeout=60)
        record = client.post("/api/minesweeper/generate", json={"preset": "expert", "seed": 1}).json()
        assert record == fairgen.generate(Minesweeper.preset("expert"), seed=1).record()
        assert client.post("/api/minesweeper/hint", json={"input": record}).json()["hint"]
        assert {client.get(f"/page/{name}/picture.svg").status_code for name in installed()} == {200}
        assert client.get("/health").json() == {"status": "ok", "warming": True}
    assert not any(tmp_path.rglob("*.nbc"))
    assert (process.returncode, process.output) == (0, ("", ""))


def test_a_heavy_request_waits_past_its_time_limit_and_gets_the_seeds_board(launch, tmp_path):
    """Compiling takes some seconds, and the request has one."""
    hurried = """
from dataclasses import replace
from fairgen.web import caps, refusals, routes, warming
caps.CAPS = routes.CAPS = replace(caps.CAPS, seconds=1)
refusals._INTERPRETING_SECONDS = 0.01
warming.Warming.run = lambda _: None
"""
    body = {"params": {"width": 16, "height": 9, "mines": 42}, "seed": 1}
    with launch(hurried, NUMBA_CACHE_DIR=os.fspath(tmp_path)) as process:
        record = httpx.post(f"{process.url}/api/minesweeper/generate", json=body, timeout=300).json()
    assert record == fairgen.generate(Minesweeper(16, 9, 42), seed=1).record()
    assert record["attempts"] > 100


def test_a_request_that_lacks_its_kernel_does_not_keep_the_server_from_stopping(launch, tmp_path):
    waits = """
from fairgen.web import refusals
refusals._INTERPRETING_SECONDS = 0.01
background._URGENT.take = lambda _: print("waiting", flush=True)
"""
    with ThreadPoolExecutor() as pool:
        with launch(NO_CHILDREN + waits, NUMBA_CACHE_DIR=os.fspath(tmp_path)) as process:
            body = {"params": {"width": 30, "height": 16, "mines": 170}}
            answer = pool.submit(
                httpx.post, f"{process.url}/api/minesweeper/generate", json=body, timeout=120
            )
            assert process.stdout.readline() == "waiting\n"
        assert (answer.result().status_code, process.returncode, process.output) == (503, 0, ("", ""))


# Says so whenever a request first needs a kernel, whether it is then compiled or comes from the cache.
WATCH_KERNELS = """
import sys, threading
from numba.core.dispatcher import Dispatcher
compile = Dispatcher.compile
def watched(self, signature):
    if "search" in threading.current_thread().name:
        print("a request waited for", self, file=sys.stderr)
    return compile(self, signature)
Dispatcher.compile = watched
"""


def test_once_it_is_warm_no_request_waits_for_a_kernel(launch):
    with launch(WATCH_KERNELS) as process, httpx.Client(base_url=process.url, timeout=60) as client:
        wait_until_warm(process.url)
        asked = [
            (name, body)
            for name, kind in client.get("/api/puzzles").json()["puzzles"].items()
            for body in ({}, {"level": list(kind["levels"])[-1], "attempts": 100})
        ]
        for name, params in ("minesweeper", {}), ("nonogram", {"style": "noise", "fill": 0.7}):
            long = {"width": 60, "height": 7, **params}
            asked += [(name, {"params": long, "method": method}) for method in ("reject", "walk")]
        for name, body in asked:
            record = client.post(f"/api/{name}/generate", json={"seed": 1, **body}).raise_for_status().json()
            for route in "check", "hint", "decode":
                client.post(f"/api/{name}/{route}", json={"input": record}).raise_for_status()
            marks = {"input": record, "marks": record["solution"]}
            client.post(f"/api/{name}/hint", json=marks).raise_for_status()
    assert (process.returncode, process.output) == (0, ("", ""))


def test_an_application_of_ones_own_has_the_health_check_too(client):
    assert client.get("/health").json() == {"status": "ok", "warming": False}
    assert client.head("/health").status_code == 200


def test_only_the_chosen_kinds_are_served():
    client = TestClient(create_app(puzzles=["sudoku", Regions]))
    assert list(client.get("/api/puzzles").json()["puzzles"]) == ["sudoku", "regions"]
    record = client.post("/api/regions/generate", json={"seed": 1}).json()
    assert client.post("/api/regions/check", json={"input": record["id"]}).json()["verdict"] == "fair"
    review = {"input": fairgen.generate(Minesweeper(), seed=1).id, "moves": []}
    for path, body in ("/api/nonogram/generate", {}), ("/api/minesweeper/review", review):
        answer = client.post(path, json=body)
        assert (answer.status_code, answer.json()["error"].split("; ")[1]) == (
            404,
            "this server has sudoku, regions",
        )
    assert client.get("/draw").status_code == 404
    assert client.post("/page/drawing/judge", json={"cells": [[1]]}).json() == client.get("/draw").json()


@pytest.mark.parametrize("one", ["nonogram", Nonogram])
def test_one_kind_needs_no_list(one):
    client = TestClient(create_app(puzzles=one))
    assert list(client.get("/api/puzzles").json()["puzzles"]) == ["nonogram"]
    assert client.get("/draw").status_code == 200


@pytest.mark.parametrize(
    ("puzzles", "cause"),
    [
        ("sodoku", "no puzzle is called"),
        ([], "is empty"),
        (Nonogram(), "subclass"),
        ([3], "subclass"),
    ],
)
def test_a_bad_choice_of_kinds_is_named(puzzles, cause):
    with pytest.raises(InputError, match=cause):
        create_app(puzzles=puzzles)


def test_the_page_offers_only_the_chosen_kinds(launch, browser):
    with launch(puzzles=["sudoku"]) as process, browser.new_context() as context:
        page = context.new_page()
        page.goto(process.url)
        page.get_by_role("gridcell").first.wait_for()
        assert [each.input_value() for each in page.locator("#kinds input").all()] == ["sudoku"]
        assert page.locator("#draw").is_hidden()
