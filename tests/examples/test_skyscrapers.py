from itertools import permutations

import pytest

import fairgen
from examples.skyscrapers.fairgen_skyscrapers import Skyscrapers
from fairgen import UNKNOWN, InputError
from tests.toys import Regions


def count_solutions(clues, known):
    """Row by row, with nothing of fairgen's."""
    (left, top, right, bottom), size = clues.tolist(), len(known)

    def suits(line, before, after):
        seen = [
            sum(tower == max(each[: at + 1]) for at, tower in enumerate(each)) for each in (line, line[::-1])
        ]
        return before in (0, seen[0]) and after in (0, seen[1])

    squares = [[]]
    for at, given in enumerate(known.tolist()):
        rows = [row for row in permutations(range(1, size + 1)) if suits(row, left[at], right[at])]
        rows = [
            row for row in rows if all(each in (UNKNOWN, own) for each, own in zip(given, row, strict=True))
        ]
        squares = [
            [*square, row]
            for square in squares
            for row in rows
            if not any(tower == other[column] for other in square for column, tower in enumerate(row))
        ]
    return sum(all(map(suits, zip(*square, strict=True), top, bottom)) for square in squares)


@pytest.mark.compiled
@pytest.mark.parametrize("level", Skyscrapers.solver.levels)
def test_each_level_has_one_solution(level):
    for result in fairgen.generate_many(Skyscrapers(5), 2, seed=1, level=level, min_level=level):
        seen = result.puzzle.first_view()
        assert count_solutions(seen.clues, seen.known) == 1


def test_a_kind_that_cannot_rebuild_is_told_what_it_lacks():
    result = fairgen.generate(Regions(), seed=1)
    with pytest.raises(InputError, match="lack its regions: it is not Rebuildable"):
        fairgen.write(fairgen.Puzzle(Regions(), position=result.puzzle.first_view()), "id")
