import fairgen
from examples.sudoku.fairgen_sudoku import Sudoku
from fairgen import UNKNOWN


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


def test_each_of_100_sudokus_has_exactly_one_solution():
    for result in fairgen.generate_many(Sudoku(givens=36), 100, seed=1):
        assert result.board.given.sum() == 36
        assert solutions(result.board.known().ravel().tolist()) == [result.board.solution.ravel().tolist()]
