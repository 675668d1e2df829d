import warnings
from typing import ClassVar

import pytest
from fastapi.testclient import TestClient

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper, MinesweeperSolver, review
from fairgen.web import create_app
from tests.support import quietly
from tests.toys import Regions, RegionSolver


@pytest.fixture
def hard():
    """A board that needs the last level, and the position in which the one below sticks."""
    result = fairgen.generate(Minesweeper(9, 7, 14), seed=1, min_level="advanced")
    (puzzle,) = fairgen.parse(result.id)
    return puzzle, result.sampler.judge(result.board, "standard")


def levels_used(puzzle, stuck):
    steps = fairgen.explain(puzzle, level="advanced").steps
    moves = [("open", cell) for step in steps for cell, mine in step.cells.items() if not mine]
    fallbacks = (quietly(puzzle.sampler, seed=seed, attempts=1) for seed in range(100))
    body = {"input": fairgen.write(puzzle, "id").decode()}
    return {
        "check's needs": fairgen.check(puzzle).needs == "advanced",
        "a result's needs": any(result.needs == "advanced" for result in fallbacks),
        "hint": fairgen.hint(puzzle, stuck) is not None,
        "explain": fairgen.explain(puzzle).level == "advanced",
        "review": not review(puzzle, [("open", puzzle.sampler.start), *moves]).guesses,
        "decode": TestClient(create_app()).post("/api/minesweeper/decode", json=body).json()["fair"],
    }


def test_one_function_says_which_levels_are_tried_unasked(hard, monkeypatch):
    assert all(levels_used(*hard).values())
    monkeypatch.setattr("fairgen.core.levels.unasked_levels", lambda solver: list(solver.levels)[:-1])
    assert [name for name, used in levels_used(*hard).items() if used] == []
    assert fairgen.check(hard[0], level="advanced").needs == "advanced"


class Misspelt(RegionSolver):
    default_level = "evn"


class Shortened(MinesweeperSolver):
    levels: ClassVar = {"basic": MinesweeperSolver.levels["basic"]}


def test_a_misspelt_default_level_warns_and_an_inherited_one_does_not():
    with pytest.warns(
        UserWarning, match="default_level is 'evn', which is not one of even, last: using last"
    ):
        assert fairgen.generate(type("Slip", (Regions,), {"solver": Misspelt()})(), seed=1).level == "last"
    with warnings.catch_warnings(action="error"):
        assert (
            fairgen.generate(type("Short", (Minesweeper,), {"solver": Shortened()})(), seed=1).level
            == "basic"
        )
