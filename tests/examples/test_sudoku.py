import json
import re

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN
from tests.releases.v1_0.store import STORED
from tests.releases.v1_1.sudoku import Sudoku


def solutions(digits):
    """Plain backtracking, sharing nothing with the plugin."""

    def free(at):
        row, column = divmod(at, 9)
        corner = row // 3 * 27 + column // 3 * 3
        box = [digits[corner + 9 * r + c] for r in range(3) for c in range(3)]
        return set(range(1, 10)).difference(digits[9 * row : 9 * row + 9], digits[column::9], box)

    blanks = [at for at in range(81) if digits[at] == UNKNOWN]
    if not blanks:
        return [digits]
    at = min(blanks, key=lambda at: len(free(at)))
    return [found for digit in free(at) for found in solutions([*digits[:at], digit, *digits[at + 1 :]])]


@pytest.mark.parametrize("count", [20, pytest.param(100, marks=pytest.mark.slow)])
def test_sudokus_are_sparse_symmetric_and_unique_and_need_every_level(count):
    results = list(fairgen.generate_many(Sudoku(), count, seed=1))
    for result in results:
        board = result.board
        assert solutions(board.known().ravel().tolist()) == [board.solution.ravel().tolist()]
        assert (board.given == board.given[::-1, ::-1]).all()
    assert sum(result.board.given.sum() for result in results) <= 29 * count
    assert {result.needs for result in results} == {"naked", "hidden", "pair", "pointing", "x-wing"}


def test_digging_stops_at_the_givens_asked_for():
    assert {result.board.given.sum() for result in fairgen.generate_many(Sudoku(40), 10, seed=1)} == {40}


def test_an_x_wing_is_square_and_a_skyscraper_leans():
    options = {cell: frozenset(range(1, 10)) for cell in np.ndindex(9, 9)}
    options |= {(row, column): options[0, 0] - {5} for row in (1, 6) for column in {*range(9)} - {2, 7}}
    struck = {cell for each in Sudoku.solver.narrow("x-wing", None, options) for cell in each.ruled_out}
    assert struck == {(row, column) for row in {*range(9)} - {1, 6} for column in (2, 7)}
    assert not list(Sudoku.solver.narrow("skyscraper", None, options))
    options |= {(6, 7): options[6, 0], (6, 8): options[0, 0]}
    struck = {cell for each in Sudoku.solver.narrow("skyscraper", None, options) for cell in each.ruled_out}
    assert struck == {(0, 8), (1, 8), (2, 8), (6, 7), (7, 7), (8, 7)}
    assert not list(Sudoku.solver.narrow("x-wing", None, options))


def test_the_ids_and_records_of_the_old_example_still_open():
    records = json.loads((STORED / "records.json").read_text())
    (record,) = (each for each in records if each["puzzle"] == "sudoku")
    for text in record["id"], json.dumps(record):
        (puzzle,) = fairgen.parse(text, Sudoku)
        assert ["".join(map(str, row)) for row in puzzle.board.solution] == record["solution"]
        assert np.argwhere(puzzle.board.given).tolist() == record["given"]
        assert fairgen.check(puzzle).needs == record["needs"]


def test_a_line_reads_with_dots_or_zeros_and_converts():
    result = fairgen.generate(Sudoku(), seed=2)
    line = fairgen.write(result, "line")
    assert re.fullmatch(rb"[.1-9]{81}\n", line)
    for puzzle in fairgen.parse(line + line.replace(b".", b"0"), Sudoku):
        assert fairgen.write(puzzle, "id").decode().strip() == result.id


@pytest.mark.parametrize(("line", "cause"), [("1" * 80, "81 cells; got 80"), ("." * 81 + "\n.x", "got 'x'")])
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(fairgen.InputError, match=cause):
        fairgen.parse(line, Sudoku)


def test_a_digit_that_comes_twice_is_a_contradiction():
    (puzzle,) = fairgen.parse("1.......1".ljust(81, "."), Sudoku)
    assert fairgen.check(puzzle).reason == "A digit comes twice in row 0."
