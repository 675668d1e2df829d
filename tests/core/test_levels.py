from dataclasses import replace
from typing import ClassVar

import pytest
from fastapi.testclient import TestClient

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper, MinesweeperSolver, review
from fairgen.puzzles.nonogram import Nonogram, NonogramSolver
from fairgen.web import create_app
from tests.support import quietly
from tests.toys import RegionSolver


def needing(level):
    """A board that needs a level, as an ID gives it, and the position in which `advanced` sticks."""
    result = fairgen.generate(Minesweeper(9, 7, 14), seed=1, min_level=level)
    (puzzle,) = fairgen.parse(result.id)
    return puzzle, result.sampler.judge(result.board, "advanced")


def places_that_reach(level, puzzle, stuck):
    steps = fairgen.explain(puzzle, level=level).steps
    moves = [("open", cell) for step in steps for cell, mine in step.cells.items() if not mine]
    fallback = replace(quietly(puzzle.sampler, seed=1), board=puzzle.board, undecided=1)
    body = {"input": fairgen.write(puzzle, "id", level=level).decode()}
    decoded = TestClient(create_app()).post("/api/minesweeper/decode", json=body).json()
    return {
        "check's needs": fairgen.check(puzzle).needs == level,
        "a result's needs": fallback.needs == level,
        "hint": fairgen.hint(puzzle, stuck) is not None,
        "explain": fairgen.explain(puzzle).level == level,
        "review": not review(puzzle, [("open", puzzle.sampler.start), *moves]).guesses,
        "decode": decoded["fair"] and decoded["level"] == level,
    }


@pytest.mark.parametrize("level", ["endgame", "triple", "chain"])
def test_a_dear_level_is_tried_unasked(level):
    reached = places_that_reach(level, *needing(level))
    assert [place for place in reached if not reached[place]] == []


def test_it_is_given_up_when_its_allowance_runs_out_unless_it_was_asked_for(monkeypatch, caplog):
    puzzle, stuck = needing("triple")
    monkeypatch.setattr("fairgen.core.levels.UNASKED_WORK", 0)
    with caplog.at_level("INFO", "fairgen"):
        reached = places_that_reach("triple", puzzle, stuck)
    assert [place for place in reached if reached[place]] == []
    assert "level='endgame'" in caplog.text
    assert fairgen.check(puzzle).untried == "endgame"
    assert fairgen.check(puzzle, level="chain").needs == "triple"
    assert fairgen.hint(replace(puzzle, level="triple"), stuck).rule == "triple"


def test_no_default_is_dear_and_a_dear_level_has_a_smaller_budget():
    for sampler, default in (Minesweeper(), "standard"), (Nonogram(6, 5), "line"):
        plain = fairgen.generate(sampler, seed=1)
        dear = fairgen.generate(sampler, seed=1, level=list(sampler.solver.levels)[-1])
        assert plain.level == default
        assert dear.record()["request"]["max_attempts"] < sampler.budget / 4


def test_a_plain_level_after_a_dear_one_is_refused():
    with pytest.raises(fairgen.PluginError, match="'mine' follows a dear one: move it"):
        type("Extended", (NonogramSolver,), {"levels": {**NonogramSolver.levels, "mine": ("mine",)}})


class Shortened(MinesweeperSolver):
    levels: ClassVar = {"basic": MinesweeperSolver.levels["basic"]}


def test_a_misspelt_default_level_is_refused_and_an_inherited_one_is_not():
    with pytest.raises(fairgen.PluginError, match="default_level must be one of even, last; got 'evn'"):
        type("Misspelt", (RegionSolver,), {"default_level": "evn"})
    assert fairgen.generate(type("Short", (Minesweeper,), {"solver": Shortened()})(), seed=1).level == "basic"
