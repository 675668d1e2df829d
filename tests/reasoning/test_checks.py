from dataclasses import replace

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, Contradiction, InputError, Position, Puzzle
from fairgen.core.replay import Replay
from fairgen.puzzles.minesweeper import Minesweeper, View
from fairgen.puzzles.nonogram import Margins, Nonogram
from fairgen.puzzles.sudoku import Sudoku
from tests.support import grid
from tests.toys import Chain, Regions


def clues_only(rows, columns):
    known = np.full((len(rows), len(columns)), UNKNOWN, np.int8)
    return Puzzle(Nonogram(len(columns), len(rows)), position=Position(Margins(rows, columns), known))


PICTURE = clues_only(((2, 1), (), (3,)), ((1,), (1, 1), (1,), (1, 1)))
DIAGONAL = clues_only(((1,), (1,), ()), ((1,), (1,)))
IMPOSSIBLE = clues_only(((2,), (), ()), ((2,), ()))


def test_the_three_verdicts():
    reports = [fairgen.check(puzzle) for puzzle in (PICTURE, DIAGONAL, IMPOSSIBLE)]
    facts = [(report.verdict, report.undecided, report.needs) for report in reports]
    assert facts == [("fair", 0, "overlap"), ("stuck", 4, None), ("contradictory", None, None)]
    assert np.array_equal(reports[1].known, grid("?? ?? ..", ".#"))
    assert "no longer fits column 0" in reports[2].reason


def test_a_stuck_board_names_the_level_that_clears_it():
    puzzle = fairgen.generate(Minesweeper(9, 8, 12), seed=1, min_level="advanced").puzzle
    report = fairgen.check(puzzle, level="standard")
    assert (report.verdict, report.needs) == ("stuck", "advanced")
    assert fairgen.check(puzzle).verdict == "fair"


def test_the_starts_that_work_are_the_zeros_that_clear_the_layout():
    sampler, partial = Minesweeper(16, 9, 26), 0
    for result in fairgen.generate_many(sampler, 15, seed=1):
        layout = Puzzle(replace(sampler, start=()), Board(result.board.solution))
        zeros = np.argwhere(sampler.clues(result.board, result.board.solution).numbers == 0).tolist()
        work = [tuple(cell) for cell in zeros if fairgen.check(layout.start_at(cell)).verdict == "fair"]
        assert list(fairgen.check(layout).starts) == work
        partial += len(work) < len(zeros)
    assert partial


def test_play_cannot_start_on_a_mine_or_with_no_start():
    layout = Puzzle(Minesweeper(4, 3, 1, ()), Board(grid("*... .... ....", ".*")))
    with pytest.raises(InputError, match="is a mine"):
        layout.start_at((0, 0))
    for ask in fairgen.hint, fairgen.explain:
        with pytest.raises(InputError, match="no start"):
            ask(layout)


SAMPLERS = [Minesweeper(16, 9, 28), Nonogram(12, 9), Sudoku(), Regions(), Chain(6)]


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_replaying_the_explanation_clears_the_board(sampler):
    result = fairgen.generate(sampler, seed=1)
    explanation, known = fairgen.explain(result.puzzle), result.board.known()
    for step in explanation.record()["steps"]:
        for row, column, value in step["cells"]:
            assert known[row, column] == UNKNOWN
            known[row, column] = value
    assert np.array_equal(known, result.board.solution)
    deductions = [*Replay(sampler, result.board, sampler.solver.levels[explanation.level])]
    assert (explanation.undecided, sum(explanation.counts.values())) == (0, len(deductions))


@pytest.mark.parametrize("sampler", SAMPLERS)
def test_hints_alone_finish_a_puzzle(sampler):
    puzzle = fairgen.generate(sampler, seed=2).puzzle
    marks = puzzle.first_view().known.copy()
    while hint := fairgen.hint(puzzle, marks):
        assert not hint.mistake
        for cell, value in hint.cells.items():
            assert marks[cell] == UNKNOWN
            marks[cell] = value
    assert np.array_equal(marks, puzzle.board.solution)


def visible(numbers, flags, mines):
    numbers = grid(numbers, "012345678")
    position = Position(View(numbers, mines), np.where(numbers == UNKNOWN, numbers, 0))
    return Puzzle(Minesweeper(*numbers.shape[::-1], mines, ()), position=position, marks=grid(flags, ".F"))


def test_a_minesweeper_hint_needs_only_what_is_visible():
    hint = fairgen.hint(visible("01?? 01?? 01??", "???? ???? ????", 2))
    assert (hint.rule, hint.cells, set(hint.evidence)) == ("subset", {(2, 2): 0}, {(0, 1), (1, 1)})
    assert "The 1 at (0, 1)" in hint.reason


def test_a_wrong_flag_is_pointed_out_before_anything_else():
    hint = fairgen.hint(visible("01?? 01?? 01??", "??F? ???? ????", 2))
    assert (hint.mistake, hint.cells) == (True, {(0, 2): 0})


def test_a_flag_that_cannot_be_proved_is_not_built_on():
    assert fairgen.hint(visible("01?? 01??", "??F? ????", 2)) is None


def test_flags_that_cannot_all_be_right_are_a_mistake_even_where_the_rules_are_stuck():
    hint = fairgen.hint(visible("01?? 01??", "??F? ??F?", 2))
    assert (hint.mistake, hint.cells) == (True, {})
    assert "too many mines" in hint.reason


def test_every_single_wrong_mark_on_a_fair_nonogram_is_found():
    result = fairgen.generate(Nonogram(9, 7), seed=5)
    for cell in np.ndindex(7, 9):
        marks = result.board.known()
        marks[cell] = 1 - result.board.solution[cell]
        hint = fairgen.hint(result.puzzle, marks)
        assert (hint.mistake, hint.cells) == (True, {cell: result.board.solution[cell]})


def test_a_hint_never_leans_on_the_solution():
    """Two pictures with the same clues get the same answer for the same marks."""
    for picture in "#. .# ..", ".# #. ..":
        assert (
            fairgen.hint(Puzzle(Nonogram(2, 3), Board(grid(picture, ".#"))), grid("#? ?? ..", ".#")) is None
        )


def test_impossible_clues_raise():
    with pytest.raises(Contradiction):
        fairgen.explain(IMPOSSIBLE)


@pytest.mark.parametrize(
    ("marks", "message"), [([[0]], "1x1, but the puzzle is 4x3"), ([[0.5] * 4] * 3, "whole number")]
)
def test_marks_that_do_not_fit_are_refused(marks, message):
    with pytest.raises(InputError, match=message):
        fairgen.hint(PICTURE, marks)


def test_a_record_is_validated_once_and_judged_once_at_each_level(monkeypatch):
    record, calls = fairgen.generate(Minesweeper(9, 7, 14), seed=1, min_level="local").record(), []
    judge = Minesweeper.judge
    monkeypatch.setattr(Minesweeper, "validate", lambda *_: calls.append("validate"))
    monkeypatch.setattr(
        Minesweeper, "judge", lambda *given: calls.append(f"judge {given[2]}") or judge(*given)
    )
    assert fairgen.check(*fairgen.parse(record)).needs == "local"
    assert sorted(calls) == ["judge basic", "judge local", "judge standard", "validate"]


def test_a_contradiction_says_whether_it_counts_cells_that_were_never_typed():
    typed, forced = (fairgen.parse(text, "sudoku")[0] for text in ("33" + "." * 14, "3..2.1....3.2..1"))
    assert fairgen.check(typed).reason == "The top left box has two 3s, at (0, 0) and (0, 1)."
    assert fairgen.check(forced).reason.endswith("That counts cells which the rules have filled in.")
