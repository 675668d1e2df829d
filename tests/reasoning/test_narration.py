"""Steps that can be checked one at a time."""

import re
from collections import Counter
from itertools import groupby, product
from pathlib import Path

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, kit
from fairgen.core.replay import Replay
from tests.tasks.samples import SAMPLERS

pytestmark = pytest.mark.compiled


@pytest.mark.parametrize("name", ["nonogram", "colour-nonogram"])
def test_a_nonograms_step_follows_from_the_line_and_the_clue_that_it_shows(name):
    symbols = ".#" if name == "nonogram" else ".abc"
    for result in fairgen.generate_many(name, 4, width=6, height=4, seed=1):
        known = result.board.known()
        for step in fairgen.explain(result).steps:
            if "no blocks" not in step.reason:
                line, clue = re.match(
                    r"\w+ \d stands at \[(.*?)\].* the clue ((?:\d\w? )+)", step.reason
                ).groups()
                options = [symbols if each == "?" else each.strip("()") for each in line.split()]
                assert [each if len(each) == 1 else "?" for each in options] == [
                    f"{symbols}?"[known[cell]] for cell in step.evidence
                ]
                ways = [way for way in product(*options) if blocks(way) == clue.split()]
                left = dict(zip(step.evidence, map(set, zip(*ways, strict=True)), strict=True))
                assert all(left[cell] == {symbols[value]} for cell, value in step.cells.items())
                assert not any(
                    symbols[value] in left[at] for at, lost in step.ruled_out.items() for value in lost
                )
            for cell, value in step.cells.items():
                known[cell] = value


def blocks(line):
    return [f"{len([*run])}{sign}".removesuffix("#") for sign, run in groupby(line) if sign != "."]


def test_a_supposition_shows_each_line_that_it_passes_before_any_of_what_it_concludes():
    steps = fairgen.explain(fairgen.generate("nonogram", preset="small", grade="hard", seed=2)).steps
    probes = [step.reason for step in steps if step.rule == "probe"]
    assert probes
    for reason in probes:
        lines = {
            name.lower(): cells.split() for name, cells in re.findall(r"(\w+ \d) stands at \[(.*?)\]", reason)
        }
        assert lines.keys() == {*re.findall(r"(?:row|column) \d", reason.partition("Suppose")[2])}
        for row, column in re.findall(r"\((\d), (\d)\)", reason):
            crossing = [(f"row {row}", column), (f"column {column}", row)]
            assert {lines[name][int(at)] for name, at in crossing if name in lines} == {"?"}


@pytest.mark.parametrize("name", ["minesweeper", "hex-minesweeper", "wrap-minesweeper"])
def test_a_minefields_steps_uncover_every_number_before_it_is_used_and_an_opening_is_one_of_them(name):
    sampler = SAMPLERS[name]
    for result in fairgen.generate_many(sampler, 10, seed=1):
        explanation, shown = fairgen.explain(result), {sampler.start: 0}
        for step in explanation.steps:
            assert shown.keys() >= {*step.evidence} or "board" in step.reason
            groups = re.findall(r"(\d) at ([^;.]*)", step.reason.partition("That uncovers")[2])
            news = {
                (int(r), int(c)): int(n) for n, cells in groups for r, c in re.findall(r"(\d+), (\d+)", cells)
            }
            assert news.keys() == {cell for cell, value in step.cells.items() if value == 0} - shown.keys()
            shown |= news
        numbers = sampler.clues(result.board, result.board.solution).numbers
        assert shown == {cell: numbers[cell] for cell in kit.cells_of(numbers != UNKNOWN)}
        assert sum(len(step.cells) for step in explanation.steps) == numbers.size - 1
        assert (
            sum(step.reason.startswith("The 0") for step in explanation.steps) <= result.metrics["openings"]
        )
        assert len(explanation.steps[0].cells) + 1 == np.count_nonzero(result.puzzle.first_view().known == 0)
        replay = Replay(sampler, result.board, sampler.solver.levels[explanation.level])
        assert (explanation.counts, explanation.profile) == (
            Counter(step.rule for step in replay),
            result.profile,
        )


def test_explain_takes_many_inputs_and_goes_on_past_bad_ones(run):
    run("generate nonogram --preset tiny --count 3 --seed 1 --out pack.jsonl")
    Path("broken.nin").write_text("3 2\n3\n0\n2\n1\n0\n")
    outcome = run("explain pack.jsonl --format json")
    assert (outcome.code, [each["input"] for each in outcome.json]) == (
        0,
        [f"pack.jsonl #{n}" for n in "123"],
    )
    assert [each["steps"] for each in outcome.json] == [
        fairgen.explain(each).record()["steps"] for each in fairgen.read("pack.jsonl")
    ]
    assert run("explain pack.jsonl").out.count("Cleared.") == 3
    for other, code in ("broken.nin", 3), ("absent.non", 2):
        outcome = run(f"explain {other} pack.jsonl --format json")
        assert (outcome.code, len(outcome.json), other in outcome.err) == (code, 3, True)
