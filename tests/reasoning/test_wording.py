"""A hint's sentence agrees with its cells."""

import re

import numpy as np

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram, NonogramSolver


def colours_stated(reason):
    """The cells and values that the last sentence of a colour hint gives."""
    *_, (side, line, facts) = re.findall(r"In (row|column) (\d+), [^.]*\. In all of them, ([^.]*)\.", reason)
    for places, word in re.findall(r"(?:row|column)s? ([^;]*?) (?:is|are) (empty|colour \w)", facts):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", places):
            for at in range(int(first), int(last or first) + 1):
                cell = (int(line), at) if side == "row" else (at, int(line))
                yield cell, 0 if word == "empty" else ".abcd".index(word[-1])


def test_a_colour_hint_ends_in_just_the_cells_that_it_decides():
    result = fairgen.generate(ColourNonogram(12, 10, 4, fill=0.45), seed=3)
    marks, lengths = np.full((10, 12), -1), set()
    while found := fairgen.hint(result, marks):
        if "no blocks" not in found.reason:
            assert dict(colours_stated(found.reason)) == found.cells
        lengths.add(len(found.steps))
        marks[tuple(np.transpose([*found.cells]))] = [*found.cells.values()]
    assert {0, 2} <= lengths


def test_the_other_side_is_the_numbers_that_the_sentence_puts_there():
    steps = fairgen.explain(fairgen.generate(Minesweeper(9, 9, 18), seed=1, min_level="chain")).steps
    for step in steps:
        second = re.search(r"On the other, [^.]*|cells that (it shares with )?the \d at .{6}", step.reason)
        named = re.findall(r"\((\d), (\d)\)", second[0] if second else "")
        assert step.record().get("other_side", []) == [[*map(int, cell)] for cell in named]
    assert {"subset", "chain"} <= {step.rule for step in steps if step.other_side}


def test_a_line_rule_that_a_subclass_has_renamed_keeps_its_sentence():
    solver = type("Renamed", (NonogramSolver,), {"levels": {"plain": ("by-line",)}})()
    sampler = type("Plain", (Nonogram,), {"solver": solver})(3, 1)
    found = fairgen.hint(fairgen.Puzzle(sampler, fairgen.Board([[1, 1, 1]])))
    assert (
        found.reason
        == "In row 0, try every way that the clue 3 still fits. What all of them cover is filled."
    )
