from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairgen import PluginError, Rng, kit
from fairgen.drawing import grids, lines, regions
from fairgen.jit import Kernels, switch
from fairgen.puzzles.queens import Queens
from tests.support import is_uniform

pytestmark = pytest.mark.compiled

KEYS, SIDES = st.integers(0, 2**32), st.integers(2, 11)


def is_connected(cells):
    reached = [cells[0]]
    for row, column in reached:
        reached += [(r, c) for r, c in cells if abs(r - row) + abs(c - column) == 1 and (r, c) not in reached]
    return len(reached) == len(cells)


@given(st.integers(0, 50), KEYS)
def test_the_compiled_shuffle_is_that_of_the_stream(count, key):
    plain, compiled = Rng(key), Rng(key)
    assert (kit.draw_order(count, compiled), compiled.state) == (plain.shuffled(range(count)), plain.state)


@given(st.integers(1, 20), KEYS)
def test_a_latin_square_has_each_number_in_every_line(size, key):
    square = kit.draw_latin(size, Rng(key))
    assert (np.sort([square, square.T]) == np.arange(1, size + 1)).all()


def test_every_small_latin_square_comes_up():
    squares = [kit.draw_latin(3, Rng(1, attempt)).tobytes() for attempt in range(1200)]
    assert len({*squares}) == 12
    assert is_uniform(squares, {*squares})
    assert len({kit.draw_latin(4, Rng(1, attempt)).tobytes() for attempt in range(20_000)}) == 576


@given(SIDES, SIDES, KEYS)
def test_walls_look_the_same_upside_down(height, width, key):
    walls = kit.draw_walls(height, width, 0.3, Rng(key))
    assert np.array_equal(walls, walls[::-1, ::-1])
    assert abs(walls.sum() - 0.3 * height * width) <= 2


@given(st.integers(4, 9), st.integers(0, 2), KEYS)
def test_cages_are_connected_keep_to_their_sizes_and_hide_no_swap(size, fewer_rows, key):
    solution = kit.draw_latin(size, Rng(key))[fewer_rows:]
    cages = kit.draw_cages(solution, (2, 3, 3, 4), Rng(key, 1))
    groups = kit.cells_by(cages)
    assert [cages[cells[0]] for cells in groups] == [*range(len(groups))]
    assert all(is_connected(cells) and 2 <= len(cells) <= 4 for cells in groups)
    for rows in combinations(range(len(solution)), 2) if size > 4 else ():
        for columns in combinations(range(size), 2):
            (a, b), (c, d) = solution[np.ix_(rows, columns)]
            (p, q), (r, s) = cages[np.ix_(rows, columns)]
            assert not ((a, b) == (d, c) and ((p, r) == (q, s) or (p, q) == (r, s)))


@given(st.integers(1, 3), KEYS)
def test_regions_are_connected_and_each_has_its_marks(each, key):
    marks = np.reshape(Rng(key).shuffled(range(70)), (7, 10)) < 4 * each
    labels = kit.draw_regions(marks, Rng(key, 1), each=each, smallest=4)
    assert np.bincount(labels[marks]).tolist() == [each] * 4
    assert all(is_connected(cells) and len(cells) >= 4 for cells in kit.cells_by(labels))


def test_regions_that_cannot_be_are_refused():
    with pytest.raises(PluginError, match=r"3 marks make no regions of 2 marks and at least 1 cell$"):
        kit.draw_regions(np.eye(3), Rng(0), each=2)


@settings(max_examples=10)
@given(KEYS)
def test_the_interpreter_draws_as_the_compiler_does(key):
    def drawn():
        rng = Rng(key)
        square = kit.draw_latin(5, rng)
        found = [
            square,
            kit.draw_cages(square, (2, 3), rng),
            kit.draw_loop(3, 4, rng),
            kit.draw_network(4, 5, rng),
        ]
        return [each.tolist() for each in found], rng.state

    compiled = drawn(), Queens(5).draw(Rng(key))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(switch._ration, "seconds", 1e9)
        for module in grids, lines, regions:
            patch.setattr(module, "kernels", Kernels(module.kernels._module))
        assert (drawn(), Queens(5).draw(Rng(key))) == compiled


def test_fitting_names_what_it_takes():
    with pytest.raises(PluginError, match="the level easy, medium, hard or expert"):
        kit.fit_regions(Queens(5), Queens(5).draw(Rng(0)), "tricky", Rng(0))
