"""Exact diagnosis and reviews, beside a player who lists every layout."""

import subprocess
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Minicard

import fairgen
from fairgen import UNKNOWN, Board, Position, Puzzle, Rng
from fairgen.kit import cells_of
from fairgen.puzzles.minesweeper import Game, Minesweeper, View, review
from fairgen.puzzles.minesweeper.layout import SQUARE
from tests.puzzles.minesweeper.test_solver import EXACT, every_board, numbers_of
from tests.support import near_rate

pytestmark = pytest.mark.compiled

pytestmark = pytest.mark.filterwarnings("ignore::fairgen.FallbackWarning")

EXPERT = Minesweeper.preset("expert")
SMALL = st.sampled_from(
    [Minesweeper(5, 4, 4, (0, 0)), Minesweeper(7, 3, 6, (1, 0)), Minesweeper(9, 2, 4, (0, 0))]
)


@cache
def all_layouts(sampler):
    layouts = np.array([board.solution for board in every_board(sampler)])
    return layouts, np.where(layouts == 0, [*map(numbers_of, layouts)], -2)


def fitting(sampler, shown):
    layouts, numbers = all_layouts(sampler)
    return layouts[((numbers == shown) | (shown == UNKNOWN)).all(axis=(1, 2))]


def surely_safe(sampler, shown):
    return cells_of(~fitting(sampler, shown).any(axis=0) & (shown == UNKNOWN))


def begun(puzzle):
    game = Game(puzzle)
    game.open(game.start)
    return game


def assert_both_fit(report, mines):
    shown = report.seen.clues.numbers
    for layout in report.solutions:
        assert layout.sum() == mines
        assert (np.where(layout == 0, numbers_of(layout), -2) == shown)[shown != UNKNOWN].all()
    assert not np.array_equal(*report.solutions)


@pytest.mark.parametrize(
    ("row", "logic"),
    [*zip(EXACT[:3], (181, 1032, 2465), strict=True), pytest.param(EXACT[3], 7667, marks=pytest.mark.slow)],
)
def test_any_logic_clears_the_exact_counts(row, logic):
    sampler = row[0]
    answers = Counter(fairgen.check(Puzzle(sampler, each), exact=True).exact for each in every_board(sampler))
    assert answers == {"logic": logic, "guess": row[1] - logic}


@given(SMALL, st.integers(0, 2**32))
def test_a_layout_stops_where_a_perfect_player_does(sampler, key):
    puzzle = Puzzle(sampler, sampler.draw(Rng(key)))
    game, report = begun(puzzle), fairgen.check(puzzle, exact=True)
    while safe := surely_safe(sampler, game.view.numbers):
        game.open(safe[0])
    assert report.exact == ("logic" if game.state == "won" else "guess")
    assert np.array_equal(report.solutions[0], puzzle.board.solution)
    if report.exact == "guess":
        assert np.array_equal(report.seen.clues.numbers, game.view.numbers)
        assert_both_fit(report, sampler.mines)


@given(SMALL, st.integers(0, 2**32), st.integers(0, 8), st.booleans())
def test_a_position_gives_every_safe_cell_or_two_layouts(sampler, key, clicks, with_a_typo):
    rng = Rng(key)
    board = sampler.draw(rng)
    game, safe = begun(Puzzle(sampler, board)), cells_of(board.solution == 0)
    for _ in range(clicks):
        game.open(safe[rng.below(len(safe))])
    shown = game.view.numbers
    shown[cells_of(shown > 0)[0]] += with_a_typo
    position = Position(View(shown, sampler.mines), np.minimum(shown, 0))
    report = fairgen.check(Puzzle(sampler, position=position), exact=True)
    layouts, safe = fitting(sampler, shown), surely_safe(sampler, shown)
    if not len(layouts):
        assert (report.exact, report.solutions) == ("impossible", ())
    elif safe or len(layouts) == 1:
        assert (report.exact, list(report.safe or ())) == ("logic", safe)
        assert np.array_equal(report.solutions, layouts) if len(layouts) == 1 else not report.solutions
    else:
        assert report.exact == "guess"
        assert_both_fit(report, sampler.mines)


@given(SMALL, st.integers(0, 2**32))
def test_a_layout_with_no_start_is_judged_from_its_best(sampler, key):
    solution = sampler.draw(Rng(key)).solution
    puzzle = Puzzle(Minesweeper(sampler.width, sampler.height, sampler.mines, ()), Board(solution))
    zeros = cells_of(np.array(numbers_of(solution)) == 0)
    good = {cell for cell in zeros if fairgen.check(puzzle.start_at(cell), exact=True).exact == "logic"}
    report = fairgen.check(puzzle, exact=True)
    assert report.exact == ("logic" if good else "guess")
    assert good.issuperset(report.safe) if good else report.safe is None


def test_a_layout_with_no_zero_is_judged_from_every_safe_cell():
    """In the ring, a corner's 1 uses up the only mine. In the square, three cells all show the same."""
    ring, square = (fairgen.check(*fairgen.parse(rows), exact=True) for rows in ("...\n.*.\n...", "*.\n.."))
    assert (ring.exact, ring.safe, square.exact) == ("logic", ((0, 0),), "guess")


@given(SMALL, st.integers(0, 2**32))
def test_an_exact_review_knows_every_guess_and_which_were_forced(sampler, key):
    rng = Rng(key)
    puzzle = Puzzle(sampler, sampler.draw(rng))
    game, guesses, forced = begun(puzzle), [], []
    while game.state == "playing":
        covered = game.view.numbers == UNKNOWN
        choices = cells_of(covered & (puzzle.board.solution == 0) if rng.below(5) else covered)
        cell, safe = choices[rng.below(len(choices))], surely_safe(sampler, game.view.numbers)
        guesses += [len(game.moves)] * (cell not in safe)
        forced += [len(game.moves)] * (not safe)
        game.open(cell)
    found = review(puzzle, game.moves, exact=True)
    assert (list(found.guesses), list(found.forced), found.unknown) == (guesses, forced, ())
    assert found.safe in (safe if game.state == "lost" and safe else [None])
    plain = review(puzzle, game.moves)
    assert set(plain.guesses) >= set(guesses)
    assert plain.forced is None


def test_a_vast_unseen_part_does_not_slow_the_search():
    sampler = Minesweeper(255, 255, density=0.25)
    report = fairgen.check(Puzzle(sampler, sampler.draw(Rng(1))), exact=True)
    assert report.exact == "guess"
    assert_both_fit(report, sampler.mines)


def test_a_review_that_runs_out_of_work_accuses_nobody(monkeypatch):
    sampler = Minesweeper(5, 4, 4, (0, 0))
    puzzles = (Puzzle(sampler, board) for board in every_board(sampler))
    puzzle = next(each for each in puzzles if fairgen.check(each, exact=True).exact == "guess")
    moves = [("open", cell) for cell in cells_of(puzzle.board.solution == 0)]
    guesses = review(puzzle, moves, exact=True).guesses
    monkeypatch.setattr("fairgen.reasoning.exact.EXACT_WORK", 0)
    found = review(puzzle, moves, exact=True)
    assert (found.guesses, found.forced) == ((), ())
    assert set(found.unknown) >= set(guesses) > set()


@pytest.mark.parametrize(
    ("game", "level"),
    [("9x9:3,5,mb7e262675dc8a9dac2b28", "endgame"), ("9x9:8,5,m6f204b9b4cb2603e464b0", "triple")],
)
def test_tathams_boards_need_the_longer_rules(game, level):
    report = fairgen.check(*fairgen.parse(game), exact=True)
    assert (report.verdict, report.needs, report.exact) == ("stuck", level, "logic")


@pytest.mark.slow
def test_random_expert_boards_match_the_published_rates():
    for level, percent in {"advanced": "10.2", "endgame": "14.4", "triple": "15.3", "chain": "15.5"}.items():
        counts = EXPERT.scan(1, range(50_000), level, stop_at_fair=False)
        assert near_rate(np.count_nonzero(counts == 0), len(counts), percent, 20_000), level
    reports = [fairgen.check(Puzzle(EXPERT, EXPERT.draw(Rng(1, at))), exact=True) for at in range(1000)]
    assert near_rate(sum(each.exact == "logic" for each in reports), len(reports), "16", 2000)
    for report in [each for each in reports if each.exact != "logic"][:100]:
        assert_both_fit(report, EXPERT.mines)


@pytest.fixture(scope="module")
def tathams(program):
    command = [program("sgt-mines"), "--generate", "1000", "30x16n99#1"]
    puzzles = fairgen.parse(subprocess.check_output(command, text=True))
    assert len({each.board for each in puzzles}) == 1000
    return puzzles


def test_the_levels_clear_their_shares_of_tathams_expert_boards(tathams):
    for level, percent in {"advanced": "72.1", "endgame": "94.2", "triple": "98.5", "chain": "99.5"}.items():
        fair = sum(UNKNOWN not in each.sampler.judge(each.board, level) for each in tathams)
        assert near_rate(fair, 1000, percent, 2000), level
    assert fair >= 990


@pytest.mark.parametrize("boards", [40, pytest.param(1000, marks=pytest.mark.slow)])
def test_tathams_expert_boards_need_no_guess(tathams, boards):
    assert {fairgen.check(each, exact=True).exact for each in tathams[:boards]} == {"logic"}


def a_certain_cell(view):
    """By a formula of its own. It takes the last one, so that it strays from the order of the rules."""
    covered = {cell: variable for variable, cell in enumerate(cells_of(view.numbers == UNKNOWN), 1)}
    counts = [(view.mines, list(covered.values()))]
    for cell in cells_of(view.numbers > 0):
        around = SQUARE.around(cell, view.numbers.shape)
        counts.append((int(view.numbers[cell]), [covered[near] for near in around if near in covered]))
    frontier = {variable for _, variables in counts[1:] for variable in variables}
    with Minicard() as solver:
        for count, variables in counts:
            solver.add_atmost(variables, count)
            solver.add_atmost([-each for each in variables], len(variables) - count)
        order = sorted(covered, key=lambda cell: (covered[cell] in frontier, cell), reverse=True)
        return next(cell for cell in order if not solver.solve([covered[cell]]))


def test_a_game_played_by_exact_search_is_never_accused(tathams):
    beyond_the_rules = [each for each in tathams if UNKNOWN in each.sampler.judge(each.board, "chain")]
    accused_by_the_rules = 0
    for puzzle in [*beyond_the_rules[:3], *tathams[:3]]:
        game = begun(puzzle)
        while game.state == "playing":
            game.open(a_certain_cell(game.view))
        found = review(puzzle, game.moves, exact=True)
        assert (found.state, found.guesses, found.unknown) == ("won", (), ())
        accused_by_the_rules += bool(review(puzzle, game.moves).guesses)
    assert accused_by_the_rules
