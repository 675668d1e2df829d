import hmac
import json
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from importlib.metadata import EntryPoint
from itertools import count
from unittest.mock import Mock

import jsonschema
import numba
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from numba.core import event

import fairgen
from fairgen.core import registry
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku
from fairgen.web import caps, create_app, routes
from tests.web.player import FIELD, PICTURE, SAFE_AT_FIRST, minefield, picture

JSON = {"Content-Type": "application/json"}
CONTRADICTORY = "width 3\nheight 2\nrows\n3\n0\ncolumns\n2\n1\n0\n"
FUTURE = datetime.now(UTC).date() + timedelta(2)


@pytest.fixture(scope="module")
def post(client):
    """Posts, and checks the answer against the server's own OpenAPI schema."""
    openapi = client.get("/openapi.json").json()

    def answer(path, **body):
        response = client.post(f"/api/{path}", json=body)
        assert response.status_code == 200, response.text
        route = (
            openapi["paths"].get(f"/api/{path}") or openapi["paths"][f"/api/{{puzzle}}/{path.split('/')[1]}"]
        )
        schema = route["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(response.json(), {**schema, "components": openapi["components"]})
        return response.json()

    return answer


def refusal(response, status=400):
    assert response.status_code == status, response.text
    ((key, sentence),) = response.json().items()
    assert key == "error"
    assert "\n" not in sentence
    assert len(sentence) <= 400
    return sentence


def test_the_catalogue_describes_each_puzzle_and_the_caps(client):
    catalogue = client.get("/api/puzzles").json()
    mines = catalogue["puzzles"]["minesweeper"]
    assert list(mines["options"]) == ["width", "height", "mines", "start", "density"]
    assert list(mines["levels"]) == ["basic", "local", "standard", "advanced", "endgame", "triple", "chain"]
    assert mines["presets"]["expert"] == {"width": 30, "height": 16, "mines": 99}
    assert (mines["symbols"], mines["default_level"]) == (".*", "standard")
    assert catalogue["puzzles"]["nonogram"]["options"]["style"]["type"]["enum"] == ["smooth", "noise"]
    assert set(catalogue["caps"]) == {"body_bytes", "side", "attempts", "mix", "moves", "seconds"}


@pytest.mark.parametrize(
    "settings",
    [
        {"seed": "demo"},
        {"seed": 7, "index": 3, "level": "advanced", "min_level": "local"},
        {"daily": "2024-02-29", "bands": {"3bv": [150, None]}},
        {"seed": "daily:2024-02-29", "method": "walk", "mix": 20, "attempts": 5000},
    ],
)
def test_generate_gives_the_librarys_record(post, settings):
    expected = fairgen.generate(Minesweeper(30, 16, 99, (2, 5)), **settings).record()
    assert post("minesweeper/generate", preset="expert", params={"start": [2, 5]}, **settings) == expected


def test_generate_takes_a_grade_and_refuses_one_that_is_out_of_reach(post, client):
    expected = fairgen.generate(Sudoku(size=6), seed="1", grade="medium").record()
    assert post("sudoku/generate", params={"size": 6}, seed="1", grade="medium") == expected
    refusal = client.post("/api/sudoku/generate", json={"params": {"size": 4}, "grade": "hard"})
    assert refusal.json() == {"error": "no sudoku of this size is hard: choose easy"}


def test_generate_adds_the_task_of_a_fair_board_if_asked(post):
    result = fairgen.generate(Sudoku(size=4), seed="1")
    asked = {"params": {"size": 4}, "seed": "1", "format": "task"}
    assert post("sudoku/generate", **asked) == result.record() | fairgen.to_task(result)
    assert "question" not in post(
        "minesweeper/generate", params={"mines": 40}, seed=1, attempts=1, format="task"
    )


def test_generate_gives_any_board_of_a_ramp(post, client):
    asked = {"seed": "1", "ramp": {"pair": [0, 3]}, "count": 4}
    expected = [each.record() for each in fairgen.generate_many(Minesweeper(), **asked)]
    assert [post("minesweeper/generate", index=index, **asked) for index in range(4)] == expected
    for body in asked | {"index": 4}, {"count": 4}, {"ramp": asked["ramp"]}:
        assert "ramp and count" in client.post("/api/minesweeper/generate", json=body).json()["error"]


def test_a_daily_ramp_runs_over_days_as_in_the_library(post, client):
    asked = {"daily": "2026-01-30", "ramp": {"pair": [0, 2]}, "count": 3}
    expected = [each.record() for each in fairgen.generate_many(Minesweeper(), **asked)]
    assert [post("minesweeper/generate", index=index, **asked) for index in range(3)] == expected
    tomorrow = asked | {"daily": "today", "index": 1}
    assert client.post("/api/minesweeper/generate", json=tomorrow).status_code == 400


def test_a_mark_that_is_no_value_is_refused(client):
    answer = client.post("/api/nonogram/hint", json={"input": "##.\n.##", "marks": [[-1, 2, -1], "???"]})
    assert (answer.status_code, answer.json()["error"]) == (
        400,
        "a mark is from 0 to 1, or -1 for none; got 2",
    )


def test_a_review_takes_the_start_that_a_layout_lacks(post):
    assert post("minesweeper/review", input="*...\n....\n....", start=[2, 3], moves=[["open", [2, 3]]])["won"]


def test_only_an_allowed_site_may_call_the_api(monkeypatch):
    def allowed(app, origin):
        headers = {"Origin": origin}
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        answers = [app.options("/api/nonogram/generate", headers=headers | asking)]
        for route, body in ("generate", {}), ("generate", {"bad": 1}), ("check", {"input": PICTURE}):
            answers.append(app.post(f"/api/nonogram/{route}", json=body, headers=headers))
        return [each.status_code for each in answers if "access-control-allow-origin" in each.headers]

    assert allowed(TestClient(create_app(allow_origin=None)), "https://game.example") == []
    monkeypatch.setattr(fairgen, "check", None)
    sites = ["https://Game.example:443/", "http://localhost:5173"]
    shared, anybody = (
        TestClient(create_app(allow_origin=each), raise_server_exceptions=False) for each in (sites, "*")
    )
    assert allowed(shared, "https://game.example") == allowed(shared, sites[1]) == [200, 200, 400, 500]
    assert allowed(shared, "https://other.example") == allowed(shared, "http://localhost") == []
    assert allowed(anybody, "https://other.example") == [200, 200, 400, 500]


@pytest.mark.parametrize(
    "site",
    ["game.example", "https://game.example/play", "https://*.example", "null", "", "http://localhost:99999"],
)
def test_an_origin_that_no_browser_would_send_is_refused(run, site):
    outcome = run(f"serve --port 0 --allow-origin '{site}'")
    assert (outcome.code, "such as https://example.com" in outcome.err) == (2, True)


def test_a_fallback_is_an_answer_that_says_so(post):
    record = post("minesweeper/generate", params={"width": 20, "mines": 80}, seed="x", attempts=3)
    assert (record["fair"], record["missed"]) == (False, ["fair"])
    assert "not fair" in record["shortfall"]


def test_the_time_cap_cuts_a_search_short(post, monkeypatch):
    monkeypatch.setattr(routes, "CAPS", replace(caps.CAPS, seconds=1e-9))
    assert post("minesweeper/generate", params={"width": 20, "mines": 80})["missed"] == ["fair", "timeout"]


@pytest.mark.parametrize("route", ["check", "hint", "decode", "review"])
def test_the_time_cap_ends_every_other_route(client, monkeypatch, route):
    ticks = count()
    clock = Mock(side_effect=lambda: 1 + 2 * next(ticks), is_paused=False)
    monkeypatch.setattr(caps, "clock", clock)  # past the cap at the third checkpoint
    body = {"input": FIELD} | ({"moves": [["open", [4, 0]]]} if route == "review" else {})
    assert "stops after 5 seconds" in refusal(client.post(f"/api/minesweeper/{route}", json=body))


@pytest.mark.parametrize(
    ("route", "body", "slowed"),
    [("decode", {"input": FIELD}, "validate"), ("generate", {"seed": "1", "min_level": "chain"}, "scan")],
)
def test_a_wait_for_the_compiler_changes_no_answer(post, monkeypatch, route, body, slowed):
    expected, waits, method = post(f"minesweeper/{route}", **body), [], getattr(Minesweeper, slowed)

    class Slow(event.RecordingListener):
        def on_start(self, _):
            waits.append(60)

    def compiling(*arguments, **keywords):
        if not waits:
            with event.install_listener("numba:compile", Slow()):
                numba.njit(lambda: 0)()
        return method(*arguments, **keywords)

    monkeypatch.setattr("fairgen.core.stopping.monotonic", lambda: time.monotonic() + sum(waits))
    monkeypatch.setattr(Minesweeper, slowed, compiling)
    assert post(f"minesweeper/{route}", **body) == expected
    assert waits


def test_check_takes_an_id_a_record_and_a_files_contents(post):
    record = post("nonogram/decode", input=PICTURE)
    text = fairgen.write(*fairgen.parse(PICTURE), "non").decode()
    for each in PICTURE, record, json.dumps(record), text:
        assert post("nonogram/check", input=each)["verdict"] == "fair"


def test_check_takes_a_level_and_a_start(post):
    report = post("minesweeper/check", input=minefield(["...*", "...."], (0, 0)), level="basic", start=[1, 1])
    assert report == {"verdict": "stuck", "level": "basic", "undecided": 2, "needs": None}


def test_hint_reasons_from_the_marks_until_nothing_is_left(post):
    hint = post("minesweeper/hint", input=FIELD)["hint"]
    assert (hint["cells"], hint["evidence"], hint["mistake"]) == ([[2, 4, 1]], [[3, 3]], False)
    assert post("nonogram/hint", input=PICTURE, marks=["??.???"] + ["??????"] * 3)["hint"]["mistake"]
    assert post("nonogram/hint", input=PICTURE, marks=[[0, *[-1] * 5]] * 4)["hint"]["mistake"]
    assert post("nonogram/hint", input=picture(["##.", "#.."]), marks=["##.", "#.."]) == {"hint": None}


def test_decode_judges_an_id_with_every_rule(post):
    result = fairgen.generate(Minesweeper(9, 7, 14), seed=1, min_level="advanced")
    record = post("minesweeper/decode", input=result.id)
    assert (record["fair"], record["solution"]) == (True, result.record()["solution"])


def test_review_names_the_guess_and_a_safe_cell(post):
    review = post("minesweeper/review", input=FIELD, moves=[["open", [4, 0]], ["open", [0, 4]]])
    assert tuple(review.pop("safe")) in SAFE_AT_FIRST
    assert review == {"state": "lost", "won": False, "guesses": [1]}


def test_check_and_review_can_be_exact(post):
    toss = minefield(["...*", "...."], (0, 0))
    report = post("minesweeper/check", input=toss, exact=True)
    assert (report["exact"], report["solutions"]) == ("guess", [["...*", "...."], ["....", "...*"]])
    review = post("minesweeper/review", input=toss, moves=[["open", [0, 0]], ["open", [0, 3]]], exact=True)
    assert (review["guesses"], review["forced"], review["unknown"], review["safe"]) == ([1], [1], [], None)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("minesweeper/generate", {"width": 9}, "no key 'width'"),
        ("minesweeper/generate", {"timeout": 100}, "no key 'timeout'"),
        ("minesweeper/generate", {"params": {"depth": 9}}, "'depth'"),
        ("minesweeper/generate", {"params": {"mines": 80}}, "at most 72 mines"),
        ("minesweeper/generate", {"params": {"width": 61}}, "sides up to 60; got 61x9"),
        ("minesweeper/generate", {"params": {"width": 10**400}}, "width"),
        ("minesweeper/generate", {"params": {"start": []}}, "without a start"),
        ("minesweeper/generate", {"attempts": 10**8}, "attempts should be less than or equal to 10000000"),
        ("minesweeper/generate", {"attempts": True}, "attempts should be a valid integer; got True"),
        ("minesweeper/generate", {"method": "walk", "mix": 10**6}, "mix should be less"),
        ("minesweeper/generate", {"index": 10**30}, "index"),
        ("minesweeper/generate", {"seed": "x" * 10_000}, "seed should have at most 256"),
        ("minesweeper/generate", {"bands": {"3bv": [1, 10**400]}}, "bands.3bv.1"),
        ("minesweeper/generate", {"daily": str(FUTURE)}, "not out yet"),
        ("minesweeper/generate", {"daily": f"{FUTURE:%Y%m%d}"}, "not out yet"),
        ("minesweeper/generate", {"seed": f"daily:{FUTURE}"}, "not out yet"),
        ("minesweeper/generate", {"seed": f"daily:{FUTURE}:00ff"}, "not out yet"),
        ("minesweeper/generate", {"daily": "soon"}, "YYYY-MM-DD"),
        ("nonogram/generate", {"params": {"fill": "nan"}}, "fill"),
        ("nonogram/check", {}, "input is missing"),
        ("nonogram/check", {"input": FIELD}, "not 'nonogram'"),
        ("nonogram/check", {"input": f"{PICTURE}\n{PICTURE}"}, "2 puzzles"),
        ("nonogram/check", {"input": picture(["#" * 61])}, "sides up to 60"),
        ("nonogram/hint", {"input": PICTURE, "marks": ["##"]}, "the marks are 2x1"),
        ("nonogram/hint", {"input": PICTURE, "marks": ["#x"]}, "'x'"),
        ("nonogram/hint", {"input": PICTURE, "marks": [7]}, "marks.0 should be a valid string"),
        ("nonogram/hint", {"input": PICTURE, "marks": []}, "sides"),
        ("nonogram/hint", {"input": CONTRADICTORY, "marks": ["###", "???"]}, "contradict"),
        ("minesweeper/review", {"input": FIELD, "moves": [["dig", [0, 0]]]}, "moves.0.0"),
        ("minesweeper/review", {"input": FIELD, "moves": [["open", [9, 0]]]}, "off the 6x5 board"),
        ("minesweeper/review", {"input": FIELD, "moves": [["flag", [0, 0]]] * 10_001}, "at most 10000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_the_cause(client, path, body, cause):
    assert cause in refusal(client.post(f"/api/{path}", json=body))


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff", b'{"params": {"fill": NaN}}', b'{"seed": "\\ud800"}', b"[" * 5000],
    ids=lambda body: repr(body[:24]),
)
def test_a_body_must_be_a_json_object(client, body):
    assert "JSON" in refusal(client.post("/api/nonogram/generate", content=body, headers=JSON))


def test_the_cap_on_a_body_holds_with_and_without_a_stated_length(client):
    for content in b" " * 300_000, iter([b" " * 1000] * 300):
        assert "262,144" in refusal(client.post("/api/nonogram/check", content=content, headers=JSON), 413)


def test_mistakes_in_http_have_the_same_shape(client):
    assert "Content-Type" in refusal(client.post("/api/nonogram/generate", data={"seed": "1"}), 415)
    assert "GET" in refusal(client.get("/api/nonogram/generate"), 405)
    assert "'/docs'" in refusal(client.get("/docs"), 404)
    assert "nothing at" in refusal(client.get("/static/%2e%2e/app.py"), 404)


_scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
_values = st.recursive(_scalars, lambda inner: st.lists(inner, max_size=3), max_leaves=4)
_options = st.dictionaries(
    st.sampled_from(["width", "mines", "start", "density", "3bv"]), _values, max_size=2
)


@given(st.sampled_from(["params", "preset", "seed", "index", "daily", "bands", "mix"]), _values | _options)
def test_no_value_makes_generate_fail(client, key, value):
    body = json.dumps({key: value, "attempts": 2})
    assert client.post("/api/minesweeper/generate", content=body, headers=JSON).status_code in (200, 400)


def test_no_request_names_a_file_or_a_module(client, tmp_path):
    path = tmp_path / "board.id"
    path.write_text(PICTURE)
    assert "that fairgen reads" in refusal(client.post("/api/nonogram/check", json={"input": str(path)}))
    response = client.post("/api/fairgen.puzzles.nonogram:Nonogram/generate", json={})
    assert "no puzzle is called" in refusal(response, 404)


def test_the_secret_changes_the_daily_and_is_never_shown(post, monkeypatch):
    public = post("nonogram/generate", daily="2024-02-29")
    monkeypatch.setenv("FAIRGEN_SECRET", "swordfish")
    private = post("nonogram/generate", daily="2024-02-29")
    assert private["solution"] != public["solution"]
    assert "swordfish" not in json.dumps(private)


def test_with_a_secret_no_request_reaches_the_librarys_daily(client, post, monkeypatch):
    monkeypatch.setenv("FAIRGEN_SECRET", "swordfish")
    day, ramp = "2024-02-29", {"ramp": {"sweeps": [3, 9]}, "count": 2}
    ranked = fairgen.generate(Nonogram(), daily=day)
    hidden = f"daily:{day}:{hmac.digest(b'swordfish', f'daily:{day}'.encode(), 'sha256')[:16].hex()}"
    assert fairgen.generate(Nonogram(), seed=hidden).board == ranked.board
    served = post("nonogram/generate", daily=day)
    assert served["id"] != ranked.id
    assert post("nonogram/generate", daily="2024-02-28", index=1, **ramp)["seed"] == served["seed"]
    assert post("nonogram/generate", seed=served["seed"]) == served
    assert fairgen.generate(Nonogram(), seed=served["seed"]).id == served["id"]
    for seed, cause in (ranked.seed, "a server's dailies are not the library's"), (hidden, "no hidden seed"):
        for more in {}, ramp:
            assert cause in refusal(client.post("/api/nonogram/generate", json={"seed": seed, **more}))


@dataclass(frozen=True)
class Muddled(Sudoku):
    depth: "Missing" = 1  # noqa: F821


@dataclass(frozen=True)
class Crashing(Sudoku):
    def draw(self, rng):
        raise RuntimeError("private detail")


def test_a_plugin_is_served_and_broken_ones_disturb_nothing(monkeypatch):
    types = {"sudoku": Sudoku, "muddled": Muddled, "crashing": Crashing, "nonogram": Nonogram}
    entries = {name: EntryPoint(name, f"absent_{name}:Puzzle", registry.GROUP) for name in [*types, "absent"]}
    load_entry = registry.load_entry
    monkeypatch.setattr(registry, "_entries", lambda: entries)
    monkeypatch.setattr(registry, "load_entry", lambda entry: types.get(entry.name) or load_entry(entry))
    client = TestClient(create_app(), raise_server_exceptions=False)
    assert list(client.get("/api/puzzles").json()["puzzles"]) == ["crashing", "nonogram", "sudoku"]
    assert "private" not in refusal(client.post("/api/crashing/generate", json={}), 500)
    record = client.post("/api/sudoku/generate", json={"params": {"givens": 50}}).json()
    assert client.post("/api/sudoku/check", json={"input": record}).json()["verdict"] == "fair"
    hint = client.post("/api/sudoku/hint", json={"input": record["id"]}).json()["hint"]
    ((row, column, digit),) = hint["cells"]
    assert record["solution"][row][column] == str(digit)


def test_the_app_can_be_mounted_and_its_page_allows_only_its_own_origin():
    outer = FastAPI()
    outer.mount("/games", create_app())
    client = TestClient(outer)
    assert "default-src 'self'" in client.get("/games/").headers["Content-Security-Policy"]
    assert client.get("/games/static/main.js").headers["Content-Type"].startswith("text/javascript")
    assert client.post("/games/api/nonogram/generate", json={"preset": "tiny"}).json()["fair"]
