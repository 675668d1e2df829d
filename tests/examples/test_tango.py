from itertools import product

import numpy as np

import fairgen
from examples.tango.fairgen_tango import Tango


def is_even(line):
    text = "".join(map(str, line))
    return 2 * sum(line) == len(line) and "000" not in text and "111" not in text


def test_each_board_has_one_solution_among_all_the_grids():
    rows = list(filter(is_even, product((0, 1), repeat=6)))
    grids = np.array([each for each in product(rows, repeat=4) if all(map(is_even, zip(*each, strict=True)))])
    results = list(fairgen.generate_many(Tango(6, 4), 20, seed=1))
    for result in results:
        seen = result.puzzle.first_view()
        fitting = grids[((grids == seen.known) | (seen.known < 0)).all((1, 2))]
        for (one, other), sign in seen.clues.items():
            fitting = fitting[(fitting[:, *one] == fitting[:, *other]) == (sign == "=")]
        assert fitting.tolist() == [result.board.solution.tolist()]
    signs = [len(result.puzzle.first_view().clues) for result in results]
    assert 1 < np.mean(signs) < 8  # of about 19 that were drawn


def test_every_hint_ends_in_what_to_draw():
    result = fairgen.generate(Tango(6, 4), seed=1, min_level="hard")
    marks = result.board.known()
    while found := fairgen.hint(result, marks):
        for (row, column), value in found.cells.items():
            assert f"row {row}, column {column} is {'○●'[value]}" in found.reason.partition(", so ")[2]
            marks[row, column] = value
    assert (marks == result.board.solution).all()
