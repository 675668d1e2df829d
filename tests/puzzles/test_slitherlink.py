import subprocess
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Minisat22

import fairgen
from fairgen import UNKNOWN, Board, InputError, Puzzle, Rng, kit
from fairgen.core.abilities import dig_plainly
from fairgen.core.grades import GRADES, grade_of
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.testing import check_plugin
from tests.constraints.declared import by_kernel, by_rules

pytestmark = pytest.mark.compiled

LEVELS = [*Slitherlink.solver.levels]


def is_one_loop(lines):
    """Each line is two dots."""
    degrees = Counter(dot for line in lines for dot in line)
    seen = set([*degrees][:1])
    while more := {dot for line in lines if seen.intersection(line) for dot in line} - seen:
        seen |= more
    return set(degrees.values()) == {2} and len(seen) == len(degrees)


def loops(numbers):
    """Up to two, by a formula that shares nothing with fairgen."""
    dots = [*np.ndindex(len(numbers) + 1, len(numbers[0]) + 1)]
    lines = [
        (one, other) for one, other in combinations(dots, 2) if np.abs(np.subtract(one, other)).sum() == 1
    ]
    counts = [({dot}, {0, 2}) for dot in dots]
    counts += [({*product((r, r + 1), (c, c + 1))}, {n}) for (r, c), n in np.ndenumerate(numbers) if n >= 0]
    found = []
    with Minisat22() as solver:
        for near, allowed in counts:
            own = [at for at, line in enumerate(lines, 1) if near.issuperset(line) or near < {*line}]
            for drawn in product((0, 1), repeat=len(own)):
                if sum(drawn) not in allowed:
                    solver.add_clause([-at if on else at for at, on in zip(own, drawn, strict=True)])
        while len(found) < 2 and solver.solve():
            drawn = [lines[at - 1] for at in solver.get_model() if at > 0]
            found += [drawn] * is_one_loop(drawn)
            solver.add_clause([-at for at in solver.get_model()])
    return found


def lines_of(solution):
    return [((r // 2, c // 2), ((r + 1) // 2, (c + 1) // 2)) for r, c in np.argwhere(solution).tolist()]


def numbers_of(puzzle):
    return puzzle.first_view().clues[1::2, 1::2]


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", [(7, 4), (3, 8)])
def test_every_grade_has_one_solution(size, grade):
    for result in fairgen.generate_many(Slitherlink(*size), 4, seed=1, grade=grade):
        assert grade_of(Slitherlink.solver, result.needs) == grade
        (loop,) = loops(numbers_of(result.puzzle))
        assert sorted(loop) == sorted(lines_of(result.board.solution))


def test_the_search_of_these_tests_sees_a_second_solution():
    assert len(loops(numbers_of(*fairgen.parse("4x3t0:b2a3a1c3a")))) == 2


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 2**32))
def test_a_drawn_loop_is_one_loop(height, width, key):
    edges = kit.draw_loop(height, width, Rng(key))
    assert edges.shape == (2 * height + 1, 2 * width + 1)
    assert is_one_loop(lines_of(edges))


def test_loops_wander_over_the_whole_board():
    for attempt in range(20):
        lines = lines_of(kit.draw_loop(12, 18, Rng(1, attempt)))
        dots = Counter((row // 5, column // 5) for (row, column) in {dot for line in lines for dot in line})
        assert len(lines) > 0.75 * 13 * 19
        assert len(dots) == 3 * 4


@settings(max_examples=8)
@given(st.integers(0, 2**32))
@pytest.mark.parametrize("level", LEVELS)
def test_the_kernel_stops_where_the_rules_do(level, key):
    sampler, rng = Slitherlink(4, 3), Rng(key)
    board = sampler.draw(rng)
    for piece in rng.shuffled(sampler.pieces(board))[: 4 + rng.below(5)]:
        board = sampler.without(board, piece)
    assert np.array_equal(by_kernel(sampler, board, level), by_rules(sampler, board, level))


@pytest.mark.parametrize("level", LEVELS)
def test_the_kernel_digs_as_plain_digging_does(level):
    sampler = Slitherlink(6, 4)
    boards = (sampler.draw(Rng(2, attempt)) for attempt in range(99))
    board = next(each for each in boards if UNKNOWN not in sampler.judge(each, level))
    pieces = Rng(3).shuffled(sampler.pieces(board))
    dug = sampler.solver._engine(level).dig_out(sampler, board, pieces)
    assert dug == dig_plainly(sampler, board, pieces, level)


def test_a_large_board_is_explained_alike_whether_or_not_the_kernel_picks_the_suppositions(monkeypatch):
    result = fairgen.generate(Slitherlink(4, 3), seed=1, grade="expert")
    plain = fairgen.explain(result).record()
    monkeypatch.setattr("fairgen.constraints.compiled._FEW_CELLS", 0)
    assert fairgen.explain(result).record() == plain


def test_it_keeps_the_contract():
    check_plugin(Slitherlink(3, 2), samples=8)


@pytest.mark.parametrize(
    ("difficulty", "level", "share"),
    [("e", "glance", 1), ("n", "glance", 1), ("t", "colouring", 0.95), ("h", "colouring", 0.95)],
)
@pytest.mark.filterwarnings("ignore:.*NOT FAIR mark")
def test_tathams_puzzles_need_no_guess(program, difficulty, level, share):
    command = [program("sgt-loopy"), "--generate", "200", f"7x7t0d{difficulty}#1"]
    ids = subprocess.check_output(command, text=True)
    puzzles = fairgen.parse(ids)
    reports = [fairgen.check(each, level=level, exact=True) for each in puzzles]
    assert Counter(each.exact for each in reports) == {"logic": 200}
    assert sum(each.verdict == "fair" for each in reports) >= 200 * share
    assert [fairgen.write(each, format="tatham").decode().strip() for each in puzzles] == ids.split()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("https://puzz.link/p?slither/5/5/cbcbcddad", "2..1. .2..1 ..2.. 3..3. .0..3"),
        ("http://pzv.jp/p.html?slitherlink/4/2/3.g7h1", "3..2 ...1"),
        ("https://puzz.link/p?slither/2/2/332.", "33 2."),
        ("(https://puzz.link/p?slither/2/2/332..)", "33 2."),
        ("https://puzz.link/p?slither/2/2/3322.", "33 22"),
        ("4x3t0:b2a301c3a", "..2. 301. ..3."),
        (
            "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/loopy.html#4x3t0:b2a301c3a",
            "..2. 301. ..3.",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*NOT FAIR mark")
def test_links_and_ids_are_read_and_written(text, rows):
    (puzzle,) = fairgen.parse(text)
    assert numbers_of(puzzle).tolist() == [["0123".find(each) for each in row] for row in rows.split()]
    for format in "url", "tatham":
        (again,) = fairgen.parse(fairgen.write(puzzle, format=format))
        assert np.array_equal(numbers_of(again), numbers_of(puzzle))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7x7t1:a2b", "only the usual Loopy is read"),
        ("4x3t0:b2a301c3", "cut short"),
        ("4x3t0:b2a301c7a", "is from 0 to 4; got 7"),
        ("61x2t0:zzzzr", "width must be"),
        ("pzprv3\nslither\n2\n2\n3 3\n2 .\n", "a saved slither from puzz.link, which is not read"),
        ("7x7t0dh#123", "a random seed"),
        ("https://puzz.link/p?slither/2/2/0000000", "run past"),
    ],
)
def test_a_bad_link_or_id_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        fairgen.parse(text)


def test_a_file_of_clues_becomes_the_board_that_it_came_from():
    result = fairgen.generate(Slitherlink(6, 4), seed=1)
    (clues,) = fairgen.parse(fairgen.write(result, format="url"))
    (again,) = fairgen.parse(fairgen.write(clues, format="id"))
    assert again.board == result.board


def test_a_stored_board_must_be_one_loop():
    sampler = Slitherlink(3, 2)
    board, two = sampler.draw(Rng(0)), np.zeros((5, 7), np.int8)
    for square in (1, 1), (3, 5):
        two[tuple(np.transpose(kit.beside(square, two.shape)))] = 1
    with pytest.raises(InputError, match="the loop closes too soon"):
        sampler.validate(Board(two, board.given, board.extras))


def test_hints_name_squares_as_a_player_counts_them():
    (puzzle,) = fairgen.parse("4x3t0:e0f")
    found = fairgen.hint(puzzle)
    assert found.reason == (
        "The 0 at (1, 1) can have no lines, so the edges above, left of, right of and below (1, 1) are blank."
    )
    assert (found.evidence, [*found.cells]) == (((3, 3),), [(2, 3), (3, 2), (3, 4), (4, 3)])


def test_hints_finish_an_expert_puzzle():
    result = fairgen.generate(Slitherlink(4, 3), seed=2, min_level="colouring")
    puzzle, marks = Puzzle(result.sampler, result.board), result.board.known()
    while found := fairgen.hint(puzzle, marks):
        for cell, value in found.cells.items():
            marks[cell] = value
    assert np.array_equal(marks, result.board.solution)


def test_reasoning_stops_at_the_last_edge():
    found = fairgen.explain(*fairgen.parse("4x3t0:b2a301c3a"))
    assert found.steps[-1].cells
    assert not found.profile.get("side")
