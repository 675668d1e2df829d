import warnings
from dataclasses import replace
from typing import ClassVar

import pytest
from fastapi.testclient import TestClient

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper, MinesweeperSolver, review
from fairgen.puzzles.nonogram import Nonogram, NonogramSolver
from fairgen.web import create_app
from tests.support import quietly
from tests.toys import Regions, RegionSolver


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


class Extended(NonogramSolver):
    """As a plugin for 1.0 would add a level."""

    levels: ClassVar = {**NonogramSolver.levels, "mine": ("overlap", "line", "mine")}

    def deduce(self, rule, clues, known):
        assert rule != "probe"
        return () if rule == "mine" else super().deduce(rule, clues, known)


def test_a_subclass_that_is_older_than_the_dear_levels_is_never_given_one():
    sampler = type("Older", (Nonogram,), {"solver": Extended()})(6, 5, 0.35, "noise")
    stuck = next(each for seed in range(99) if not (each := quietly(sampler, seed=seed, attempts=1)).fair)
    assert (stuck.level, stuck.needs, fairgen.check(stuck).needs) == ("mine", None, None)
    assert fairgen.hint(stuck, fairgen.check(stuck).known) is None
    assert fairgen.explain(stuck).level == "mine"
    assert quietly(sampler, seed=1, min_level="mine", attempts=20).missed == ("min_level",)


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
