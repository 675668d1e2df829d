import asyncio
import select
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import fairgen
from fairgen import FairgenError, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.web import create_app, routes, serve
from fairgen.web.server import _listen
from tests.support import wait_until


def test_concurrent_clients_get_the_board_of_their_seed(launch):
    def board(seed):
        return client.post("/api/minesweeper/generate", json={"preset": "expert", "seed": seed}).json()["id"]

    expected = [fairgen.generate(Minesweeper.preset("expert"), seed=seed).id for seed in range(10)]
    with (
        launch() as process,
        httpx.Client(base_url=process.url, timeout=300) as client,
        ThreadPoolExecutor(20) as pool,
    ):
        assert list(pool.map(board, [*range(10)] * 6)) == expected * 6


def test_connections_do_not_wait_for_nagles_algorithm():
    async def accepted():
        found = asyncio.Queue()
        listener = _listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, writer: found.put_nowait(writer), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await found.get()
                option = writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
                return option

    assert asyncio.run(accepted())


def test_a_port_in_use_is_an_input_error():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="in use"):
        serve(port=taken.getsockname()[1])


@pytest.mark.parametrize(("host", "port"), [("", 0), ("a\0b", 0), ("127.0.0.1", 65536), ("127.0.0.1", "80")])
def test_a_bad_host_or_port_is_an_input_error(host, port):
    with pytest.raises(InputError, match=r"host|port"):
        serve(host, port)


@pytest.mark.parametrize("start", [create_app, serve])
def test_a_missing_extra_is_named(monkeypatch, start):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    for name in "app", "server":
        monkeypatch.delitem(sys.modules, f"fairgen.web.{name}", raising=False)
    with pytest.raises(FairgenError, match="the 'web' extra"):
        start()


# Says how each search ends. The caps are lifted, so only a client that leaves can end this one.
WATCH_SEARCHES = """
from dataclasses import replace
from fairgen.web import routes, server
routes.CAPS = replace(routes.CAPS, seconds=10**6)
new_record = routes.new_record
def watched(sampler, **settings):
    print("began", flush=True)
    try:
        return new_record(sampler, **settings)
    except Exception as error:
        print(type(error).__name__, flush=True)
        raise
routes.new_record = watched
"""


def test_the_work_stops_when_its_client_leaves(launch):
    body = b'{"params": {"width": 60, "height": 60, "mines": 1500}, "attempts": 10000000}'
    head = f"POST /api/minesweeper/generate HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
    with launch(WATCH_SEARCHES) as process:
        with socket.create_connection(("127.0.0.1", httpx.URL(process.url).port)) as connection:
            connection.sendall(f"{head}Content-Type: application/json\r\n\r\n".encode() + body)
            assert process.stdout.readline() == "began\n"
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.stdout.readline() == "ClientDisconnect\n"
    assert process.output == ("", "")


HEAD = b"POST /api/nonogram/generate HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"
PIPELINED = b"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n" * 1000  # whose answers are never read


def test_no_client_keeps_the_server_from_stopping(launch):
    with ExitStack() as connections, launch("import fairgen.web.server as s; s._LAST_SECONDS = 1") as process:
        for sent in HEAD, HEAD + b"\r\n{", PIPELINED:
            address = "127.0.0.1", httpx.URL(process.url).port
            connections.enter_context(socket.create_connection(address)).sendall(sent)
        with httpx.Client() as client:
            for _ in range(1000):  # by when the unread answers have filled their connection
                client.get(f"{process.url}/static/main.js").raise_for_status()
    assert (process.returncode, process.output) == (0, ("", ""))


def test_searches_leave_the_threads_of_the_page_and_of_a_host_application_free(monkeypatch):
    began, release, new_record = [], threading.Event(), routes.new_record

    def held(sampler, **settings):
        began.append(True)
        release.wait()
        return new_record(sampler, **settings)

    monkeypatch.setattr(routes, "new_record", held)
    host = FastAPI()
    host.get("/own")(lambda: "answered")
    host.mount("/puzzles", create_app())
    with TestClient(host) as client, ThreadPoolExecutor(47) as pool:
        try:
            searches = [
                pool.submit(client.post, "/puzzles/api/nonogram/generate", json={}) for _ in range(45)
            ]
            wait_until(lambda: len(began) >= 40)
            for path in "/own", "/puzzles/static/main.js":
                assert pool.submit(client.get, path).result(timeout=60).status_code == 200
        finally:
            release.set()
        assert {each.result().status_code for each in searches} == {200}
