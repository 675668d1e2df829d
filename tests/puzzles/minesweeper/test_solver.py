from collections import Counter
from itertools import accumulate, combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, Contradiction, Position, Puzzle, RejectionSampler, Rng
from fairgen.kit import cells_of
from fairgen.puzzles.minesweeper import Minesweeper, MinesweeperSolver, View
from tests.support import grid

pytestmark = pytest.mark.compiled

LEVELS = ("basic", "local", "standard", "advanced", "endgame", "triple", "chain")

EXACT = [
    (Minesweeper(4, 4, 3, (0, 0)), 220, (41, 120, 123, 127, 174, 181, 181)),
    (Minesweeper(5, 4, 4, (0, 0)), 1820, (232, 625, 653, 693, 997, 1022, 1022)),
    (Minesweeper(6, 4, 5, (1, 2)), 3003, (586, 1582, 1638, 1747, 2449, 2449, 2449)),
    (Minesweeper(5, 5, 5, (0, 0)), 20349, (2139, 5137, 5450, 5899, 7414, 7562, 7566)),
]


def every_board(sampler):
    shape, (row, column) = (sampler.height, sampler.width), sampler.start
    free = [(r, c) for r, c in np.ndindex(shape) if max(abs(r - row), abs(c - column)) > 1]
    start = np.zeros(shape, bool)
    start[row, column] = True
    for mines in combinations(free, sampler.mines):
        solution = np.zeros(shape, np.int8)
        for mine in mines:
            solution[mine] = 1
        yield Board(solution, start)


def count_fair(judge, boards):
    return tuple(sum(UNKNOWN not in judge(board, level) for board in boards) for level in LEVELS)


@pytest.mark.parametrize(("sampler", "layouts", "fair"), EXACT)
def test_the_kernel_finds_the_exact_counts(sampler, layouts, fair):
    boards = list(every_board(sampler))
    assert (len(boards), count_fair(sampler.judge, boards)) == (layouts, fair)
    needs = Counter(sampler.lowest_level(board, "chain") for board in boards)
    assert tuple(accumulate(needs[level] for level in LEVELS[:4])) == fair[:4]


@pytest.mark.parametrize(
    ("sampler", "layouts", "fair"),
    [EXACT[0], *(pytest.param(*row, marks=pytest.mark.slow) for row in EXACT[1:])],
)
def test_the_readable_solver_finds_the_exact_counts(sampler, layouts, fair):
    boards = list(every_board(sampler))
    assert count_fair(lambda *given: RejectionSampler.judge(sampler, *given), boards) == fair


def numbers_of(solution):
    height, width = solution.shape
    return [
        [solution[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2].sum() for c in range(width)]
        for r in range(height)
    ]


def rules_confirmed_by_brute_force(sampler, needs=None):
    boards = list(every_board(sampler))
    layouts = np.array([board.solution for board in boards])
    numbers = np.array([numbers_of(layout) for layout in layouts])
    for index, board in enumerate(boards):
        if needs and fairgen.check(Puzzle(sampler, board)).needs != needs:
            continue
        fits = numbers[:, *sampler.start] == 0
        for step in fairgen.explain(Puzzle(sampler, board), level="chain").steps:
            for cell, value in step.cells.items():
                assert (layouts[fits, *cell] == value).all(), step
                if (
                    step.reason.startswith("The 0") and step.rule == "satisfied"
                ):  # an opening goes cell by cell
                    fits &= (numbers[:, *cell] == 0) | (numbers[index][cell] != 0)
            for cell in (cell for cell, value in step.cells.items() if value == 0):
                fits &= numbers[:, *cell] == numbers[index][cell]
            yield step.rule


def test_every_layout_that_fits_the_view_confirms_every_deduction():
    samplers = Minesweeper(5, 4, 4, (0, 0)), Minesweeper(5, 3, 6, (1, 0))
    confirmed = {rule for sampler in samplers for rule in rules_confirmed_by_brute_force(sampler)}
    confirmed.update(rules_confirmed_by_brute_force(Minesweeper(5, 5, 5, (0, 0)), "chain"))
    assert confirmed == set(Minesweeper.solver.levels["chain"])


def test_the_view_shows_nothing_of_a_covered_cell():
    sampler = Minesweeper(7, 5, 6)
    board = sampler.draw(Rng(1))
    view = sampler.clues(board, board.known())
    assert np.argwhere(view.numbers != UNKNOWN).tolist() == [[2, 3]]
    assert vars(view).keys() == {"numbers", "mines"}


def test_the_one_two_pattern_needs_the_pair_rule():
    view = View(grid("???? ?12?", "012"), mines=3)
    known = grid("???? 0000", "0")
    deduce = Minesweeper.solver.deduce
    assert not list(deduce("subset", view, known))
    (found,) = deduce("pair", view, known)
    assert (found.cells, set(found.evidence)) == ({(0, 0): 0, (0, 3): 1}, {(1, 1), (1, 2)})


@pytest.mark.parametrize(("known", "fault"), [("*.*", "too many mines"), ("...", "too few cells")])
def test_a_number_that_cannot_hold_is_a_contradiction(known, fault):
    with pytest.raises(Contradiction, match=fault):
        list(Minesweeper.solver.deduce("satisfied", View(grid("?1?", "01"), 2), grid(known, ".*")))


@st.composite
def samplers(draw, widths, heights):
    width, height = draw(widths), draw(heights)
    start = draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1))
    mines = min(
        round(width * height * draw(st.sampled_from([0, 0.08, 0.15, 0.18, 0.2, 0.3]))), width * height - 9
    )
    return Minesweeper(width, height, max(mines, 0), start)


def assert_kernel_agrees(sampler, key, attempts=1):
    for level, attempt in product(LEVELS, range(attempts)):
        board = sampler.draw(Rng(key, attempt))
        known = RejectionSampler.judge(sampler, board, level)
        assert np.array_equal(sampler.judge(board, level), known)
        counted = sampler.scan(key, range(attempt, attempt + 1), level, stop_at_fair=False)
        assert counted.tolist() == [np.count_nonzero(known == UNKNOWN)]
        if UNKNOWN not in known:
            assert sampler.lowest_level(board, level) == RejectionSampler.lowest_level(sampler, board, level)


@given(samplers(st.integers(1, 40), st.integers(1, 20)), st.integers(0, 2**63 - 1))
def test_the_kernel_stops_where_the_readable_solver_does(sampler, key):
    assert_kernel_agrees(sampler, key)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(20))
def test_they_agree_on_20_000_boards(part):
    seams = 31, 32, 33, 60, 61, 62, 63, 64, 65
    for key in range(part * 1000, (part + 1) * 1000):
        rng = Rng(key, 1)
        long, short = seams[rng.below(len(seams))] if key % 3 == 0 else 1 + rng.below(34), 1 + rng.below(18)
        width, height = (long, short) if key % 2 else (short, long)
        mines = max(0, min(width * height * (8 + rng.below(20)) // 100, width * height - 9))
        sampler = Minesweeper(width, height, mines, (rng.below(height), rng.below(width)))
        board = sampler.draw(Rng(key))
        for level in LEVELS[key % 4], *LEVELS[4:]:
            assert np.array_equal(sampler.judge(board, level), RejectionSampler.judge(sampler, board, level))


@given(samplers(st.integers(4, 40), st.integers(4, 12)), st.integers(0, 2**32), st.sampled_from(LEVELS))
def test_they_agree_on_a_position_in_which_no_new_number_is_shown(sampler, key, level):
    rng = Rng(key)
    board = sampler.draw(rng)
    known = sampler.first_view(board)
    for cell in cells_of(board.solution == 0):
        known[cell] = 0 if rng.below(2) else known[cell]
    position = Position(sampler.clues(board, known), known)
    assert np.array_equal(sampler.settle_on(board, position, level), sampler.settle(position, level))


@pytest.mark.parametrize(
    ("width", "height"),
    [
        (1, 60),
        (60, 1),
        (32, 16),
        (33, 17),
        (60, 7),
        (61, 7),
        (63, 6),
        (64, 6),
        (65, 6),
        (7, 28),
        (7, 29),
        (255, 4),
        (4, 255),
        (62, 31),
    ],
)
def test_they_agree_on_thin_boards_and_at_the_seams_of_words_and_tiles(width, height):
    assert_kernel_agrees(Minesweeper(width, height, density=0.16), key=width, attempts=3)


def test_turning_a_large_board_moves_its_seams_but_not_its_outcome():
    sampler = Minesweeper(255, 200, density=0.19)
    turned = Minesweeper(200, 255, sampler.mines)
    reach = 0
    for level, attempt in product(LEVELS, range(6)):
        board = sampler.draw(Rng(3, attempt))
        known = sampler.judge(board, level)
        assert np.array_equal(turned.judge(Board(board.solution.T, board.given.T), level).T, known)
        reach = max(reach, np.count_nonzero(known != UNKNOWN))
    assert reach > 40_000


class WholeBoardSolver(MinesweeperSolver):
    def deduce(self, rule, clues, known):
        return super().deduce(rule, clues, known)


class Forgetful(Minesweeper):
    solver = WholeBoardSolver()


@given(st.integers(1, 30), st.integers(1, 20), st.integers(0, 2**32))
def test_looking_only_near_the_changes_gives_the_same_steps(width, height, key):
    mines = max(0, width * height - 9) // 5
    board = Minesweeper(width, height, mines).draw(Rng(key))
    quick, plain = (
        fairgen.explain(fairgen.Puzzle(kind(width, height, mines), board), level="chain")
        for kind in (Minesweeper, Forgetful)
    )
    assert quick == plain
