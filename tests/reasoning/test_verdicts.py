"""No board that needs a guess leaves unmarked, by any way out, and no fair one is called unfair."""

import io
import json
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image

import fairgen
from fairgen import (
    UNKNOWN,
    DroppedWarning,
    FallbackError,
    FallbackWarning,
    Format,
    InputError,
    Position,
    Puzzle,
    RejectionSampler,
    Scene,
    Square,
)
from fairgen.cli.output import formats_of
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from fairgen.puzzles.nonogram import Nonogram
from fairgen.render import to_book, to_png, to_svg
from fairgen.storage.writing import writers
from fairgen.web import create_app
from tests.render.test_svg import texts
from tests.support import quietly
from tests.toys import Regions

EXPERT = Minesweeper.preset("expert")
RED_BANNER = (0xB3, 0x12, 0x1F)


def needs_a_guess(sampler, board):
    """By the readable rules, at the last level."""
    return UNKNOWN in RejectionSampler.judge(sampler, board, list(sampler.solver.levels)[-1])


@st.composite
def unfair_inputs(draw):
    """A board that needs a guess, as an ID or as a record that claims to be fair."""
    width, height = draw(st.integers(5, 9)), draw(st.integers(4, 7))
    sampler = draw(
        st.sampled_from([Minesweeper(width, height, density=0.3), Nonogram(width, height, 0.3, "noise")])
    )
    result = quietly(sampler, seed=draw(st.integers(0, 10**6)), attempts=1)
    assume(needs_a_guess(sampler, result.board))
    forged = result.record() | {"fair": True, "undecided": 0, "missed": [], "needs": result.level}
    return draw(st.sampled_from([result.id, json.dumps(forged)]))


def has_banner(png):
    return Image.open(io.BytesIO(png)).getpixel((1, 1)) == RED_BANNER


@settings(max_examples=25)
@given(unfair_inputs())
def test_no_writer_renderer_or_game_lets_an_unfair_board_out_unmarked(text):
    (puzzle,) = fairgen.parse(text)
    for format in writers(type(puzzle.sampler)).keys() - {"json", "task"}:
        with pytest.warns(DroppedWarning, match="NOT FAIR"):
            fairgen.write(puzzle, format)
    with pytest.raises(InputError, match="only of a fair puzzle"):
        fairgen.write(puzzle, "task")
    record = json.loads(fairgen.write(puzzle, "json"))
    assert (record["fair"], record["missed"]) == (False, ["fair"])
    for solution in False, True:
        assert "NOT FAIR" in to_svg(puzzle, solution=solution)
        assert has_banner(to_png(puzzle, solution=solution))
    with pytest.raises(InputError, match=r"not fair|during play"):
        to_book([puzzle])
    if isinstance(puzzle.sampler, Minesweeper):
        with pytest.warns(FallbackWarning, match="not fair"):
            Game(puzzle)
        with pytest.raises(FallbackError, match="not fair"):
            Game(puzzle, strict=True)
        assert not review(puzzle, []).fair


@settings(max_examples=15)
@given(text=unfair_inputs())
def test_no_command_lets_an_unfair_board_out_unmarked(run, text):
    Path("input").write_text(text)
    for format in formats_of(type(fairgen.parse(text)[0].sampler)).keys() - {"task"}:
        outcome = run(f"convert input --to {format}")
        assert (outcome.code, "input: NOT FAIR" in outcome.err) == (0, True)
    outcome = run("convert input --to task")
    assert (outcome.code, outcome.out) == (2, "")
    assert "NOT FAIR" in run("convert input --to text").out
    assert "NOT FAIR" in run("hint input").err
    assert run("hint input --format json").json[0]["fair"] is False
    assert [run(f"{command} input").code for command in ("check", "explain")] == [3, 3]


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app())


@settings(max_examples=25)
@given(text=unfair_inputs())
def test_no_route_lets_an_unfair_board_out_unmarked(client, text):
    sampler = fairgen.parse(text)[0].sampler
    bodies = {"generate": {"params": {"width": 20, "height": 20}, "attempts": 1, "seed": 1}}
    bodies["generate"]["params"] |= (
        {"mines": 150} if sampler.name == "minesweeper" else {"fill": 0.2, "style": "noise"}
    )
    bodies["review"] = {"input": text, "moves": []}
    routes = [
        path.format(puzzle=sampler.name)
        for path, verbs in client.app.openapi()["paths"].items()
        if "post" in verbs
    ]
    answers = [
        client.post(route, json=bodies.get(route.rpartition("/")[2], {"input": text})).json()
        for route in routes
        if f"/{sampler.name}/" in route
    ]
    assert len(answers) >= 4
    assert [
        each for each in answers if each.get("fair") is not False and each.get("verdict") != "stuck"
    ] == []


def test_each_unfair_board_warns_though_python_would_show_a_message_only_once():
    result = quietly(Nonogram(9, 7, 0.2, "noise"), seed=1, attempts=1)
    with warnings.catch_warnings(record=True, action="default") as heard:
        for _ in range(3):
            fairgen.write(result, "nin")
    assert len(heard) == 3


def test_a_start_that_needs_a_guess_exits_3_and_one_that_does_not_is_quiet(run):
    def from_the_corner(result):
        return result.sampler.start_at(result.board, (0, 0))

    results = (
        each for each in fairgen.generate_many(EXPERT, 200, seed=1) if not each.board.solution[:2, :2].any()
    )
    ids = {needs_a_guess(*from_the_corner(each)): each.id for each in results if each.needs == "local"}
    stuck, fair = (run(f"convert {ids[guess]} --start 0,0 --to tatham") for guess in (True, False))
    assert (stuck.code, stuck.out[:10], "NOT FAIR" in stuck.err) == (3, "30x16:0,0,", True)
    assert (fair.code, "NOT FAIR" in fair.err) == (0, False)


def test_a_record_whose_solution_was_edited_is_judged_as_it_is_now(run):
    record = fairgen.generate(Nonogram(3, 2), seed=1).record() | {
        "solution": ["#..", ".#."],
        "id": None,
        "clues": None,
    }
    outcome = run("convert - --to nin", stdin=json.dumps(record).encode())
    assert (outcome.code, "NOT FAIR: 4 cells" in outcome.err) == (0, True)


def test_a_fair_board_is_not_marked_whatever_its_record_says(run):
    record = fairgen.generate(Nonogram(6, 4), seed=1).record() | {"fair": False, "missed": ["fair"]}
    for command in "convert - --to nin", "book - --out book.pdf":
        outcome = run(command, stdin=json.dumps(record).encode())
        assert (outcome.code, re.search("FAIR|missed", outcome.err)) == (0, None)


def test_a_fallback_still_exits_3_when_it_is_converted(run):
    record = quietly(Minesweeper(8, 7, 26), seed=1, attempts=3).record()
    assert run("convert - --to id", stdin=json.dumps(record).encode()).code == 3


@pytest.fixture(scope="module")
def advanced():
    return fairgen.generate(Minesweeper(9, 7, 14), seed=1, min_level="advanced").id


@pytest.mark.parametrize("format", ["svg", "text"])
def test_an_id_shows_the_level_that_it_needs_unless_a_lower_one_is_asked(run, advanced, format):
    plain, low, high = (
        run(f"convert {advanced} --to {format} {level}")
        for level in ("", "--level standard", "--level advanced")
    )
    assert ("NOT FAIR" in plain.out, "Needs level advanced" in plain.out) == (False, True)
    assert (low.code, "NOT FAIR" in low.out, "NOT FAIR" in high.out) == (0, True, False)


def test_every_way_in_takes_an_id_at_the_level_that_it_needs(advanced, client):
    (puzzle,) = fairgen.parse(advanced)
    record = json.loads(fairgen.write(puzzle, "json"))
    assert (record["fair"], record["level"]) == (True, "advanced")
    assert Game(puzzle, strict=True).start == (3, 4)
    with pytest.raises(FallbackError, match="at level local"):
        Game(puzzle, strict=True, level="local")
    assert json.loads(fairgen.write(puzzle, "json", level="local"))["fair"] is False
    assert (
        client.post("/api/minesweeper/decode", json={"input": advanced, "level": "local"}).json()["fair"]
        is False
    )


def test_a_book_takes_a_level(run):
    hard = fairgen.generate(Nonogram(12, 10), seed=1, min_level="line").id
    refused = run(f"book {hard} --level overlap --out book.pdf")
    assert (refused.code, "at level overlap" in refused.err) == (2, True)
    assert "one of overlap, line" in run(f"book {hard} --level heroic --out book.pdf").err
    assert run(f"book {hard} --level line --out book.pdf").code == 0


def test_a_layout_with_no_start_and_a_position_that_cannot_be_say_so():
    (layout,), (impossible,) = fairgen.parse("....*\n.....\n...*.\n*...."), fairgen.parse("3x2x1\n3HH\n0HH")
    assert "has no start" in " ".join(texts(to_svg(layout)))
    assert "NOT FAIR: the clues contradict" in " ".join(texts(to_svg(impossible)))


@dataclass(frozen=True)
class Mapped(Regions):
    """Its file holds the regions, their totals and the given cells, but no solution."""

    @classmethod
    def formats(cls):
        def read(source):
            regions, totals, known = json.loads(source.text.removeprefix("map"))
            yield Puzzle(cls(), position=Position((np.array(regions), totals), np.array(known, np.int8)))

        return [Format("map", (".map",), lambda _: b"", lambda source: source.text.startswith("map"), read)]

    def scene(self, clues, known):
        return Scene([[Square("" if value == UNKNOWN else str(value)) for value in row] for row in known])


@pytest.fixture
def mapped(run):
    board = fairgen.generate(Mapped(), seed=1).board
    regions, totals = Mapped().clues(board, board.known())
    Path("one.map").write_text(f"map{json.dumps([regions.tolist(), totals, board.known().tolist()])}")
    return board, "one.map --puzzle tests.reasoning.test_verdicts:Mapped"


@pytest.mark.parametrize("format", ["id", "json"])
def test_clues_that_would_lose_their_extras_are_not_written_as_a_board(run, mapped, format):
    outcome = run(f"convert {mapped[1]} --to {format}")
    assert (outcome.code, outcome.out, "would lack its regions" in outcome.err) == (2, "", True)


def test_such_clues_are_still_drawn_with_their_answer(run, mapped):
    board, arguments = mapped
    assert texts(run(f"convert {arguments} --to svg --solution").out) == [
        str(each) for each in board.solution.flat
    ]
    assert run(f"book {arguments} --out book.pdf").code == 0


TAKERS = {
    "check": lambda each: fairgen.check(each).record(),
    "hint": fairgen.hint,
    "explain": fairgen.explain,
    "write": lambda each: fairgen.write(each, "id"),
    "svg": to_svg,
    "png": to_png,
    "book": lambda each: to_book([each]),
    "Game": lambda each: Game(each).start,
    "review": lambda each: review(each, [("open", (0, 0))]),
}


@pytest.mark.parametrize("name", TAKERS)
def test_whatever_takes_a_puzzle_takes_a_result_and_sends_the_rest_to_parse(name):
    take, result = (
        TAKERS[name],
        fairgen.generate(Nonogram(6, 4) if name == "book" else Minesweeper(7, 5, 4), seed=1),
    )
    assert take(result) == take(result.puzzle)
    for other in result.id, result.record(), fairgen.parse(result.id), None:
        with pytest.raises(InputError, match="parse"):
            take(other)
    assert fairgen.parse(result.record())[0].board == result.board
