from itertools import pairwise, permutations
from pathlib import Path

import numpy as np
import pytest

import fairgen
from examples.queens.fairgen_queens import Queens
from fairgen import InputError
from fairgen.render import to_svg
from tests.toys import Regions


def test_each_board_has_one_solution_by_trying_them_all():
    needs = set()
    for result in fairgen.generate_many(Queens(7), 20, seed=1):
        regions = result.board.extras["regions"].tolist()
        solutions = [
            list(columns)
            for columns in permutations(range(7))
            if all(abs(one - other) > 1 for one, other in pairwise(columns))
            and len({row[column] for row, column in zip(regions, columns, strict=True)}) == 7
        ]
        assert solutions == [result.board.solution.argmax(1).tolist()]
        needs.add(result.needs)
    assert needs == {"easy", "hard"}


def test_a_file_of_clues_converts_to_the_board_that_it_came_from(run):
    result = fairgen.generate(Queens(6), seed=1)
    Path("one.queens").write_bytes(fairgen.write(result, "regions"))
    converted = run("convert one.queens --to id --puzzle examples.queens.fairgen_queens:Queens")
    assert converted.out.strip() == result.id
    assert to_svg(next(fairgen.read("one.queens", Queens))) == to_svg(result)


def test_a_kind_that_cannot_rebuild_is_told_what_it_lacks():
    result = fairgen.generate(Regions(), seed=1)
    with pytest.raises(InputError, match="lack its regions: it is not Rebuildable"):
        fairgen.write(fairgen.Puzzle(Regions(), position=result.puzzle.first_view()), "id")


def test_a_file_with_too_few_regions_is_refused():
    with pytest.raises(InputError, match="5 rows need 5 columns and regions; got 5 and 2"):
        fairgen.parse("AAABB\n" * 5, Queens)


def test_a_solution_whose_queens_touch_is_refused():
    regions = [[row] * 5 for row in range(5)]
    with pytest.raises(InputError, match="two queens share a row or a column, or touch"):
        fairgen.Puzzle(Queens(5), fairgen.Board(np.eye(5), extras={"regions": regions}))
