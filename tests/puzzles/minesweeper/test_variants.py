"""Minesweeper on hexagons, and on a board that wraps."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, InputError, Rng
from fairgen.kit import cells_of
from fairgen.puzzles.minesweeper import Game, HexMinesweeper, Minesweeper, WrapMinesweeper, review
from fairgen.puzzles.minesweeper.layout import SQUARE
from fairgen.puzzles.minesweeper.variants import DeclaredMinefield, MinefieldSolver
from fairgen.testing import check_plugin
from tests.constraints.declared import by_kernel, by_rules
from tests.support import near_rate

pytestmark = pytest.mark.compiled

KINDS = pytest.mark.parametrize("kind", [HexMinesweeper, WrapMinesweeper])
KEYS = st.integers(0, 2**32)


def touch(sampler, one, other):
    """By how far apart their centres lie."""
    down, across = one[0] - other[0], one[1] - other[1]
    if isinstance(sampler, HexMinesweeper):
        return np.isclose(np.hypot(down * 3**0.5 / 2, across + (one[0] % 2 - other[0] % 2) / 2), 1)
    return one != other and (down + 1) % sampler.height < 3 and (across + 1) % sampler.width < 3


def played(sampler, board):
    """What a player knows who uses one number, two numbers and the total. It shares nothing with fairgen."""
    cells, mines = {*np.ndindex(board.solution.shape)}, {*cells_of(board.solution == 1)}
    near = {one: {other for other in cells if touch(sampler, one, other)} for one in cells}
    known, before = {sampler.start: 0}, None
    while before != (before := len(known)):
        groups = [near[cell] - known.keys() for cell in known if not known[cell]]
        counts = [(group, len(group & mines)) for group in groups if group]
        rest = cells - known.keys()
        for group, need in [*counts, (rest, len(rest & mines))]:
            known |= dict.fromkeys(group, int(need > 0)) if need in (0, len(group)) else {}
        for (one, more), (other, fewer) in permutations(counts, 2):
            if more - fewer == len(one - other):
                known |= dict.fromkeys(one - other, 1) | dict.fromkeys(other - one, 0)
    return known


@KINDS
@settings(max_examples=40)
@given(st.integers(3, 10), st.integers(4, 7), st.floats(0.1, 0.24), KEYS)
def test_the_default_level_stops_where_an_independent_player_does(kind, width, height, density, key):
    sampler = kind(width, height, density=density, start=(key % height, key % width))
    board = sampler.draw(Rng(key))
    known = sampler.judge(board, "advanced")
    assert {cell: known[cell] for cell in cells_of(known != UNKNOWN)} == played(sampler, board)


@KINDS
def test_generated_boards_are_fair_and_open_at_the_first_click(kind):
    sampler = kind(11, 7, 17, (0, 10))
    for result in fairgen.generate_many(sampler, 8, seed=1):
        assert result.level == "advanced"
        assert len(played(sampler, result.board)) == 77
        assert not any(touch(sampler, mine, (0, 10)) for mine in cells_of(result.board.solution == 1))
        assert fairgen.check(result, exact=True).exact == "logic"


@dataclass(frozen=True)
class Declared(DeclaredMinefield):
    solver = MinefieldSolver(SQUARE)
    _neighbourhood = SQUARE


@pytest.mark.parametrize(("size", "boards"), [((30, 16, 99), 300), ((9, 6, 12), 1000), ((5, 12, 13), 1000)])
def test_on_squares_the_declared_rules_agree_with_the_built_in(size, boards):
    declared, built_in = Declared(*size), Minesweeper(*size)
    for attempt in range(boards):
        board = built_in.draw(Rng(1, attempt))
        assert np.array_equal(declared.judge(board, "advanced"), built_in.judge(board, "advanced"))


@KINDS
@settings(max_examples=15)
@given(KEYS, st.data())
def test_the_kernel_stops_where_the_rules_do(kind, key, data):
    level = data.draw(st.sampled_from([*kind.solver.levels]))
    sampler = kind(7, 5, 8)
    board = sampler.draw(Rng(key))
    assert np.array_equal(by_kernel(sampler, board, level), by_rules(sampler, board, level))


@KINDS
def test_it_keeps_the_contract(kind):
    check_plugin(kind(6, 5, 6), samples=12)


@pytest.mark.parametrize(
    ("kind", "percents"), [(HexMinesweeper, "91.2 67.6 9.59 3.67"), (WrapMinesweeper, "91.6 94.7 77.1 68.3")]
)
def test_the_presets_are_accepted_as_often_as_the_manual_says(kind, percents):
    for preset, percent in zip(["beginner", "intermediate", "expert", "evil"], percents.split(), strict=True):
        found = fairgen.calibrate(kind.preset(preset), samples=2000, jobs=1)
        assert near_rate(found.accepted, found.samples, percent, 100_000), (preset, found.rate)


@pytest.mark.parametrize("size", [(2, 9), (9, 2), (1, 1)])
def test_a_wrapping_board_without_eight_neighbours_is_refused(size):
    with pytest.raises(InputError, match="needs sides of 3 or more"):
        WrapMinesweeper(*size, 0)


@KINDS
def test_a_game_is_won_by_safe_hints_saved_on_the_way_and_reviewed(kind):
    game = Game(kind(10, 7, 14), seed=1, min_level="advanced")
    game.open((0, 0))
    while game.state == "playing":
        game = Game.restore(game.save())
        for cell in game.safe_hint().cells:
            game.open(cell)
    assert (game.state, type(game.puzzle.sampler)) == ("won", kind)
    assert (
        review(game.puzzle, game.moves).guesses == review(game.puzzle, game.moves, exact=True).guesses == ()
    )


@KINDS
def test_a_review_names_the_guess_that_lost(kind):
    game = Game(kind(10, 7, 14), seed=1, open_start=True)
    game.open(cells_of(game.puzzle.board.solution == 1)[0])
    found = review(game.puzzle, game.moves)
    assert (found.state, found.guesses, game.puzzle.board.solution[found.safe]) == ("lost", (1,), 0)


@KINDS
def test_a_chord_opens_the_neighbours_of_its_own_lattice(kind):
    game = Game(kind(9, 6, 12), seed=3, open_start=True)
    sampler, mines = game.puzzle.sampler, cells_of(game.puzzle.board.solution == 1)
    for mine in mines:
        game.flag(mine)
    while game.state == "playing":
        covered = {*cells_of(game.view.numbers == UNKNOWN)} - {*mines}
        number = next(
            at for at in cells_of(game.view.numbers > 0) if any(touch(sampler, at, c) for c in covered)
        )
        assert {*game.chord(number)} >= {cell for cell in covered if touch(sampler, number, cell)}
    assert game.state == "won"


def test_hexagons_have_no_hard_grade():
    with pytest.raises(InputError, match="no hex-minesweeper is hard: choose easy or medium"):
        fairgen.generate(HexMinesweeper(), grade="hard")
