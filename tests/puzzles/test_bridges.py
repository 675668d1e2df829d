import subprocess
from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, InputError, Rng, kit
from fairgen.core.grades import GRADES, grade_of
from fairgen.puzzles.bridges import Bridges
from fairgen.testing import check_plugin
from tests.constraints.declared import by_kernel, by_rules

pytestmark = pytest.mark.compiled


def networks(numbers):
    """Every solution, by trying each pair of islands in turn. It shares nothing with fairgen."""
    needs = {cell: int(number) for cell, number in np.ndenumerate(numbers) if number > 0}
    pairs = []
    for one, other in combinations(needs, 2):
        water = {(r, c) for r in range(one[0], other[0] + 1) for c in range(one[1], other[1] + 1)}
        if (one[0] == other[0] or one[1] == other[1]) and len(water.intersection(needs)) == 2:
            pairs.append((one, other, water - {one, other}))

    def search(at, needs, built, covered):
        if any(need > 2 * sum(island in pair[:2] for pair in pairs[at:]) for island, need in needs.items()):
            return
        if at == len(pairs):
            seen = {min(needs)}
            for _ in needs:
                seen |= {island for pair in built if seen.intersection(pair) for island in pair}
            yield from [built] * (len(seen) == len(needs))
            return
        one, other, water = pairs[at]
        yield from search(at + 1, needs, built, covered)
        for count in range(1, 1 + min(2, needs[one], needs[other]) * covered.isdisjoint(water)):
            less = needs | {one: needs[one] - count, other: needs[other] - count}
            yield from search(at + 1, less, built | {(one, other): count}, covered | water)

    return search(0, needs, {}, set())


def numbers_of(puzzle):
    return puzzle.first_view().clues[1::2, 1::2]


@pytest.mark.parametrize("grade", GRADES)
def test_every_grade_has_one_solution(grade):
    for result in fairgen.generate_many(Bridges(11, 8), 1 if grade == "expert" else 6, seed=1, grade=grade):
        assert grade_of(Bridges.solver, result.needs) == grade
        (built,) = networks(numbers_of(result.puzzle))
        cells = {
            (a[0] + min(b[0], a[0] + 1) + 1, a[1] + min(b[1], a[1] + 1) + 1): n for (a, b), n in built.items()
        }
        assert cells == {cell: n for cell, n in np.ndenumerate(result.board.solution) if n}


@given(st.integers(0, 2**32))
def test_the_exact_check_counts_as_the_search_of_these_tests_does(key):
    sampler = Bridges(8, 6)
    puzzle = fairgen.Puzzle(sampler, sampler.draw(Rng(key)))
    count = len([*islice(networks(numbers_of(puzzle)), 2)])
    assert fairgen.check(puzzle, exact=True).exact == [None, "logic", "guess"][count]


@given(st.integers(3, 14), st.integers(3, 14), st.integers(0, 2**32))
def test_a_drawn_network_reaches_every_side_and_no_islands_touch(height, width, key):
    islands = kit.draw_network(height, width, Rng(key))[1::2, 1::2] == 2
    assert all(side.any() for side in (islands[0], islands[-1], islands[:, 0], islands[:, -1]))
    assert not (islands[1:] & islands[:-1]).any()
    assert not (islands[:, 1:] & islands[:, :-1]).any()


@settings(max_examples=10)
@given(st.integers(0, 2**32))
@pytest.mark.parametrize("level", Bridges.solver.levels)
def test_the_kernel_stops_where_the_rules_do(level, key):
    sampler = Bridges(8, 6)
    board = sampler.draw(Rng(key))
    assert np.array_equal(by_kernel(sampler, board, level), by_rules(sampler, board, level))


def test_it_keeps_the_contract():
    check_plugin(Bridges(6, 5), samples=12)


def test_a_grade_that_a_small_board_cannot_have_is_refused():
    with pytest.raises(InputError, match="no bridges puzzle of this size is hard: choose easy or medium"):
        fairgen.generate(Bridges(6, 4), grade="hard")


@pytest.mark.parametrize(("difficulty", "level"), [(0, "island"), (1, "island"), (2, "trial")])
def test_tathams_puzzles_need_no_guess(program, difficulty, level):
    command = [program("sgt-bridges"), "--generate", "200", f"10x10i30e10m2d{difficulty}#1"]
    ids = subprocess.check_output(command, text=True)
    puzzles = fairgen.parse(ids)
    reports = (fairgen.check(each, level=level, exact=True) for each in puzzles)
    assert Counter((each.verdict, each.exact) for each in reports) == {("fair", "logic"): 200}
    assert [fairgen.write(each, format="tatham").decode().strip() for each in puzzles] == ids.split()


@pytest.mark.parametrize(
    "text", ["6x5m2:3d4a1b3g3c4b2c4", "https://puzz.link/p?hashi/6/5/3j4g1h3m3i4h2i4", "3x3m2:2a3e1"]
)
def test_links_and_ids_are_read_and_written(text):
    (puzzle,) = fairgen.parse(text)
    assert numbers_of(puzzle)[0].tolist() == ([2, -1, 3] if "3x3" in text else [3, -1, -1, -1, -1, 4])
    assert fairgen.write(puzzle, format="url" if "?" in text else "tatham").decode().strip() == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7x7m3:a2b", "only the usual Bridges"),
        ("7x7m2L:a2b", "only the usual Bridges"),
        ("3x3m2:2a9c1a2", "from 1 to 8; got 9"),
        ("3x3m2:1g1", "no two islands face each other"),
        ("https://puzz.link/p?hashi/3/3/2g", "cut short"),
    ],
)
def test_a_bad_link_or_id_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        fairgen.parse(text)


def test_islands_that_cannot_all_be_joined_are_impossible():
    report = fairgen.check(*fairgen.parse("3x3m2:1a1c1a1"), exact=True)
    assert (report.verdict, report.exact) == ("contradictory", "impossible")


def test_a_stored_board_must_meet_its_numbers():
    sampler = Bridges(5, 4)
    board = sampler.draw(Rng(0))
    with pytest.raises(InputError, match=r"no way is left to complete the \d at"):
        sampler.validate(Board(board.solution * 0, board.given, board.extras))


def test_a_hint_says_outright_what_to_build():
    (puzzle,) = fairgen.parse("3x3m2:4a2c2b")
    assert fairgen.hint(puzzle).reason == (
        "The 4 at (0, 0) has no other way to reach its number, "
        "so the span right of row 0, column 0 is a double bridge."
    )


def test_a_single_bridge_that_will_be_doubled_is_no_mistake_but_one_too_many_is():
    (puzzle,) = fairgen.parse("3x3m2:3a1c2b")
    marks = puzzle.first_view().known.copy()
    marks[2, 1] = 1
    assert not fairgen.hint(puzzle, marks).mistake
    marks[2, 1], marks[1, 2] = UNKNOWN, 2
    assert fairgen.hint(puzzle, marks).mistake
