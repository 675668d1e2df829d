"""Exact diagnosis beside brute force, and real puzzles that need more than single lines."""

import csv
import sys
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, FairgenError, InputError, Position, Puzzle, Rng
from fairgen.puzzles.nonogram import Margins, Nonogram, NonogramSolver
from tests.puzzles.nonogram.test_solver import every_grid
from tests.support import grid, python
from tests.toys import Regions

pytestmark = pytest.mark.compiled


@cache
def solutions_by_clues(width, height):
    found = defaultdict(list)
    for each in every_grid(width, height):
        found[Margins.of(each)].append(each)
    return found


def of_clues(margins, known=None):
    width, height = len(margins.columns), len(margins.rows)
    known = np.full((height, width), UNKNOWN, np.int8) if known is None else known
    return Puzzle(Nonogram(width, height), position=Position(margins, known))


def assert_answers(puzzle, solutions):
    report = fairgen.check(puzzle, exact=True)
    assert report.exact == ("impossible", "logic", "guess")[min(len(solutions), 2)]
    shown = {each.tobytes() for each in report.solutions}
    assert len(shown) == len(report.solutions) == min(len(solutions), 2)
    assert shown <= {each.tobytes() for each in solutions}


def test_every_4x3_grid_agrees_with_brute_force_as_a_drawing_and_as_clues():
    for margins, solutions in solutions_by_clues(4, 3).items():
        assert_answers(of_clues(margins), solutions)
        assert_answers(Puzzle(Nonogram(4, 3), Board(solutions[-1])), solutions)


def test_rows_and_columns_of_different_grids_agree_with_brute_force():
    found, rng, answers = solutions_by_clues(4, 4), Rng(1), Counter()
    by_size = defaultdict(list)
    for margins in found:
        by_size[sum(map(sum, margins.rows))].append(margins)
    for _ in range(1500):
        alike = by_size[4 + rng.below(5)]
        margins = Margins(alike[rng.below(len(alike))].rows, alike[rng.below(len(alike))].columns)
        solutions = found.get(margins, [])
        assert_answers(of_clues(margins), solutions)
        answers[min(len(solutions), 2), fairgen.check(of_clues(margins)).verdict] += 1
    assert {(0, "contradictory"), (0, "stuck"), (1, "stuck"), (2, "stuck")} <= answers.keys()


def test_given_cells_narrow_the_solutions():
    margins = Margins.of(np.eye(4, dtype=np.int8))
    for known in map(grid, ["#??? ?#?? ???? ????", "#??? ?#?? ??#? ????", "##?? ???? ???? ????"], [".#"] * 3):
        fits = [s for s in solutions_by_clues(4, 4)[margins] if ((s == known) | (known == UNKNOWN)).all()]
        assert_answers(of_clues(margins, known), fits)


@given(st.integers(5, 20), st.integers(5, 14), st.integers(0, 2**32))
def test_every_solution_of_a_larger_grid_has_its_clues(width, height, key):
    sampler = Nonogram(width, height, 0.4, "noise")
    margins = Margins.of(sampler.draw(Rng(key)).solution)
    report = fairgen.check(of_clues(margins), exact=True)
    assert {Margins.of(each) for each in report.solutions} == {margins}
    assert len({each.tobytes() for each in report.solutions}) == {"logic": 1, "guess": 2}[report.exact]
    assert report.exact == "logic" or report.needs is None


def test_the_stuck_puzzles_of_the_corpus_have_one_solution_and_probe_clears_all_but_one(corpus):
    with (corpus / "expected.csv").open() as file:
        names = [row["file"] for row in csv.DictReader(file) if row["verdict"] == "stuck"]
    left = {}
    for name in names:
        (puzzle,) = fairgen.read(corpus / name)
        margins = puzzle.first_view().clues
        report = fairgen.check(of_clues(margins), exact=True)
        assert (report.verdict, report.exact, Margins.of(*report.solutions)) == ("stuck", "logic", margins)
        left[name.split("-")[1]] = fairgen.check(puzzle, level="probe").undecided, report.needs
    assert left.pop("06574") == (440, None)
    assert list(left.values()) == [(0, "probe")] * 4


def sparse(side):
    sampler = Nonogram(side, side - 5, 0.3, "noise")
    return of_clues(Margins.of(sampler.draw(Rng(1)).solution))


def test_the_answer_is_unknown_when_the_work_runs_out_and_the_verdict_stands(monkeypatch):
    assert fairgen.check(sparse(255), exact=True).exact == "unknown"
    monkeypatch.setattr("fairgen.reasoning.exact.EXACT_WORK", 30_000_000)
    record = fairgen.check(sparse(60), exact=True).record()
    assert record == fairgen.check(sparse(60)).record() | {"exact": "unknown", "solutions": []}


@pytest.mark.filterwarnings("ignore::fairgen.DroppedWarning")
def test_ctrl_c_in_the_solver_ends_the_command(tmp_path):
    (tmp_path / "hard.nin").write_bytes(fairgen.write(sparse(80), "nin"))
    code = """
import os, signal, threading
from pysat.solvers import Minicard
from fairgen.cli import main

def interrupted(*arguments, solve=Minicard.solve_limited, **options):
    Minicard.solve_limited = solve
    threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start()
    return solve(*arguments, **options)

Minicard.solve_limited = interrupted
signal.signal(signal.SIGINT, signal.default_int_handler)
print(main(["check", "hard.nin", "--exact"]))
"""
    assert python(code, cwd=tmp_path) == "130"


class OtherRules(NonogramSolver):
    def deduce(self, rule, clues, known):
        return super().deduce(rule, clues, known)


@pytest.mark.parametrize("sampler", [Regions(), type("Other", (Nonogram,), {"solver": OtherRules()})(6, 5)])
def test_a_kind_with_no_formula_of_its_own_is_refused(sampler):
    with pytest.raises(InputError, match="no exact diagnosis"):
        fairgen.check(fairgen.generate(sampler, seed=1), exact=True)


def test_a_missing_extra_is_named_once_and_even_for_a_fair_puzzle(monkeypatch, run):
    monkeypatch.setitem(sys.modules, "pysat", None)
    with pytest.raises(FairgenError, match=r"\[exact\]"):
        fairgen.check(fairgen.generate(Nonogram(6, 5), seed=1), exact=True)
    run("generate nonogram --count 3 --out pack.jsonl")
    outcome = run("check pack.jsonl --exact")
    assert (outcome.code, outcome.err.count("[exact]")) == (2, 1)
