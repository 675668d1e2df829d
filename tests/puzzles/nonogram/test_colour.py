"""The colour nonogram's rules, their kernels, and what a kind gets from them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import combinations, groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, Contradiction, InputError, Position, Puzzle, RejectionSampler, Rng
from fairgen.core.replay import Replay
from fairgen.core.shortcuts import has
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.nonogram.lines import Block, solve
from fairgen.puzzles.nonogram.palettes import PAPER, USUAL, channels, distances
from fairgen.puzzles.nonogram.solver import ColourSolver, Margins
from fairgen.reasoning.explanations import profile_of
from fairgen.render import to_svg
from fairgen.testing import check_plugin
from tests.support import grid

pytestmark = pytest.mark.compiled

KEYS = st.integers(0, 2**63 - 1)
SAMPLERS = st.builds(
    ColourNonogram,
    st.integers(1, 20),
    st.integers(1, 12),
    st.sampled_from([1, 2, 3, 4, 15]),
    st.sampled_from([0, 0.2, 0.35, 0.5, 0.8, 1]),
)


@st.composite
def scattered(draw, widest=9, highest=6):
    """Sparse cells of few colours, where `line` often stops."""
    sampler = ColourNonogram(*(draw(st.integers(2, most)) for most in (widest, highest, 3)))
    rng = Rng(draw(KEYS))
    cells = [rng.below(3 * sampler.colours) + 1 for _ in range(sampler.width * sampler.height)]
    return sampler, Board(
        np.reshape([cell * (cell <= sampler.colours) for cell in cells], (sampler.height, -1))
    )


def blocks(cells):
    return tuple(Block(len(list(run)), value) for value, run in groupby(cells) if value)


def every_board(width, height, colours):
    grids = np.array([*product(range(colours + 1), repeat=width * height)], np.int8)
    return [*map(Board, grids.reshape(-1, height, width))]


def clues_of(board):
    return tuple(map(blocks, [*board.solution.tolist(), *board.solution.T.tolist()]))


EXACT = [(3, 2, 2, 681, 681), (3, 3, 2, 18_027, 18_027), (5, 2, 2, 53_713, 53_753), (4, 2, 3, 62_860, 62_866)]


@pytest.mark.parametrize(
    ("judge", "width", "height", "colours", "by_line", "by_probe"),
    [
        pytest.param(kind.judge, *row, marks=[pytest.mark.slow] * (row not in EXACT[:quick]))
        for kind, quick in ((ColourNonogram, 3), (RejectionSampler, 1))
        for row in EXACT
    ],
)
def test_the_exact_counts(judge, width, height, colours, by_line, by_probe):
    sampler, boards = ColourNonogram(width, height, colours), every_board(width, height, colours)
    stuck = [board for board in boards if UNKNOWN in judge(sampler, board, "line")]
    still_stuck = [board for board in stuck if UNKNOWN in judge(sampler, board, "probe")]
    assert (len(boards) - len(stuck), len(boards) - len(still_stuck)) == (by_line, by_probe)
    solutions = Counter(map(clues_of, still_stuck))
    assert min(solutions.values()) > 1


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_the_line_rule_leaves_exactly_what_brute_force_does(size):
    arrangements = defaultdict(list)
    for cells in product(range(3), repeat=size):
        arrangements[blocks(cells)].append(cells)
    marks = [frozenset(values) for count in (1, 2, 3) for values in combinations(range(3), count)]
    for (clue, candidates), options in product(arrangements.items(), product(marks, repeat=size)):
        fits = [cells for cells in candidates if all(map(frozenset.__contains__, options, cells))]
        lost = {at: options[at] - {cells[at] for cells in fits} for at in range(size)}
        assert solve("line", clue, options) == ({at: lost[at] for at in lost if lost[at]} if fits else None)


def assert_kernel_agrees(sampler, board, level):
    assert np.array_equal(sampler.judge(board, level), RejectionSampler.judge(sampler, board, level))
    assert sampler.count_rounds(board, level) == fairgen.RejectionSampler.count_rounds(sampler, board, level)


@given(SAMPLERS, KEYS)
def test_the_kernel_stops_where_the_readable_solver_does(sampler, key):
    assert_kernel_agrees(sampler, sampler.draw(Rng(key)), "line")
    arguments = key, range(3, 12, 2), "line"
    for stop_at_fair in True, False:
        expected = RejectionSampler.scan(sampler, *arguments, stop_at_fair=stop_at_fair)
        assert sampler.scan(*arguments, stop_at_fair=stop_at_fair).tolist() == expected.tolist()


@given(scattered())
def test_they_agree_on_probing(puzzle):
    assert_kernel_agrees(*puzzle, "probe")


@pytest.mark.parametrize("side", [31, 32, 63, 64, 65, 127, 128, 255])
def test_they_agree_at_the_seams_of_words(side):
    for sampler in ColourNonogram(side, 4, 3), ColourNonogram(3, side, 2), ColourNonogram(side, 1, 15, 1.0):
        assert_kernel_agrees(sampler, sampler.draw(Rng(side)), "line")
    edge = np.hstack([np.zeros((3, side - 4), np.int8), 2 * grid("#..# .##. ....", ".#")])
    for solution in edge, edge.T:
        sampler = ColourNonogram(*solution.shape[::-1], 2)
        assert UNKNOWN in sampler.judge(Board(solution), "line")
        assert np.array_equal(sampler.judge(Board(solution), "probe"), solution)


def test_a_line_can_hold_255_blocks():
    stripes = Board([[1, 2, 3] * 85, [0] * 254 + [1]])
    assert np.array_equal(ColourNonogram(255, 2).judge(stripes, "line"), stripes.solution)


@given(scattered(), KEYS, st.integers(0, 3), st.sampled_from(["line", "probe"]))
def test_they_agree_on_clues_with_wrong_marks(puzzle, key, marks, level):
    (sampler, board), rng, outcomes = puzzle, Rng(key), []
    position = Position(sampler.clues(board, board.known()), board.known())
    for _ in range(marks):
        position.known[rng.below(sampler.height), rng.below(sampler.width)] = rng.below(sampler.colours + 1)
    for settle in ColourNonogram.settle, RejectionSampler.settle:
        try:
            outcomes.append(settle(sampler, position, level).tolist())
        except Contradiction:
            outcomes.append(None)
    assert outcomes[0] == outcomes[1]


@given(st.integers(1, 20), st.integers(1, 12), st.sampled_from([0.25, 0.4, 0.5]), KEYS)
def test_one_colour_is_black_and_white(width, height, fill, key):
    plain, coloured = Nonogram(width, height, fill), ColourNonogram(width, height, 1, fill)
    assert coloured.draw(Rng(key)) == plain.draw(Rng(key))
    for board in plain.draw(Rng(key)), replace(plain, style="noise").draw(Rng(key)):
        assert coloured.measure(board) == plain.measure(board)
        for level in "line", "probe":
            assert np.array_equal(coloured.judge(board, level), plain.judge(board, level))


def test_a_candidate_has_its_fill_and_about_as_much_of_each_colour():
    sampler = ColourNonogram(21, 14, 5, 0.3)
    counts = np.array([np.bincount(sampler.draw(Rng(n)).solution.ravel(), minlength=6) for n in range(400)])
    assert set(counts[:, 1:].sum(axis=1)) == {88}
    assert counts[:, 1:].mean(axis=0) == pytest.approx([88 / 5] * 5, rel=0.12)


def test_it_keeps_the_contract_of_a_plugin():
    assert check_plugin(ColourNonogram(7, 5, 3, 0.35)) is None


def test_the_walk_finds_a_fair_board_with_the_same_cells():
    sampler = ColourNonogram(50, 40, 3, 0.3)
    assert 0 not in sampler.scan(0, range(200), "line", stop_at_fair=True)
    board = fairgen.generate(sampler, seed=1, method="walk").board
    assert np.array_equal(RejectionSampler.judge(sampler, board, "line"), board.solution)
    assert np.count_nonzero(board.solution) == 600


def test_exact_diagnosis_agrees_with_counting_solutions():
    sampler, boards = ColourNonogram(3, 2, 2), every_board(3, 2, 2)
    solutions = Counter(map(clues_of, boards))
    for board in boards:
        found = fairgen.check(Puzzle(sampler, position=Puzzle(sampler, board).first_view()), exact=True)
        assert found.exact == ("logic" if solutions[clues_of(board)] == 1 else "guess")
        assert {clues_of(Board(each)) for each in found.solutions} == {clues_of(board)}
        assert len({each.tobytes() for each in found.solutions}) == min(solutions[clues_of(board)], 2)


@given(scattered())
def test_exact_diagnosis_agrees_with_probing(puzzle):
    report = fairgen.check(Puzzle(*puzzle), level="line", exact=True)
    assert report.exact == "logic" or report.needs is None
    assert {clues_of(Board(each)) for each in report.solutions} == {clues_of(puzzle[1])}


@pytest.mark.parametrize("level", ["line", "probe"])
def test_hints_solve_a_puzzle_and_catch_a_wrong_colour(level):
    result = fairgen.generate(ColourNonogram(9, 6, 2, 0.3), seed=1, min_level=level)
    marks, rules = result.board.known(), set()
    while found := fairgen.hint(result, marks):
        assert not found.mistake
        rules.add(found.rule)
        for cell, value in found.cells.items():
            marks[cell] = value
    assert np.array_equal(marks, result.board.solution)
    assert rules == set(profile_of(result.sampler, result.board, level)[1])
    row, column = np.argwhere(marks == 2)[0]
    marks[row, column] = 1
    assert fairgen.hint(result, marks).cells == {(row, column): 2}


def test_a_mark_beyond_the_palette_is_named():
    with pytest.raises(InputError, match="row 0, column 1 is no value"):
        fairgen.hint(Puzzle(ColourNonogram(2, 1, 2), Board([[1, 2]])), [[UNKNOWN, 3]])


def test_a_given_cell_shows_its_letter():
    puzzle = Puzzle(ColourNonogram(2, 1, 2), Board([[1, 2]], [[False, True]]))
    assert [">b<" in to_svg(puzzle, solution=solution) for solution in (False, True)] == [True, False]


def test_a_record_has_letters_and_the_palette(run):
    (record,) = run("generate colour-nonogram --width 4 --height 2 --palette F00,#2050C0 --format json").json
    assert record["params"] == {
        "width": 4,
        "height": 2,
        "colours": 2,
        "fill": 0.5,
        "palette": ["#ff0000", "#2050c0"],
    }
    spelled = [
        [[len([*run]), letter] for letter, run in groupby(row) if letter != "."] for row in record["solution"]
    ]
    assert record["clues"]["rows"] == spelled
    assert fairgen.parse(record["id"])[0].sampler.params == record["params"]


def test_either_spelling_of_the_flag_will_do(run):
    british, american = (
        run(f"generate colour-nonogram --seed 1 --{flag} 5").out for flag in ("colours", "colors")
    )
    assert "colours 5" in british == american


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"colours": 16}, "from 1 to 15; got 16"),
        ({"colours": 0}, "from 1 to 15; got 0"),
        ({"palette": ["#123456"] * 16}, "from 1 to 15; got 16"),
        ({"palette": ["red"]}, "hex digits, such as #d03020; got 'red'"),
        ({"palette": "#ff0000"}, "a list of colours"),
        ({"palette": ["#f00"], "colours": 2}, "colours is 2, but the palette has 1"),
    ],
)
def test_a_bad_parameter_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        ColourNonogram(**options)


@pytest.mark.parametrize(
    ("palette", "like"), [(["000", "fff"], "the paper"), (["f00", "F00"], "an earlier one")]
)
def test_a_colour_that_cannot_be_seen_gets_a_warning(palette, like):
    with pytest.warns(UserWarning, match=f"colour b .* cannot be told from {like}"):
        ColourNonogram(palette=palette)


def test_nothing_beyond_the_palette_reaches_a_kernel():
    sampler, board = ColourNonogram(2, 1, 2), Board([[3, 0]])
    with pytest.raises(InputError, match="not a 2x1 grid in 2 colours"):
        sampler.judge(board, "line")
    with pytest.raises(InputError, match="a colour of the palette"):
        sampler.settle(Position(sampler.clues(board, board.known()), board.known()), "line")


def test_the_usual_colours_are_far_apart():
    apart = distances(*[channels([PAPER, *USUAL])] * 2)
    assert apart[np.triu_indices(16, 1)].min() > 25


class Plain(ColourSolver):
    def narrow(self, rule, clues, options):
        return super().narrow(rule, clues, options)


@dataclass(frozen=True)
class WholeLines(ColourNonogram):
    solver = Plain()


def steps_or_contradiction(sampler, start, level):
    try:
        return list(Replay(sampler, start, sampler.solver.levels[level]))
    except Contradiction as error:
        return str(error), error.evidence


@given(st.integers(1, 30), st.integers(1, 12), st.integers(1, 4), st.floats(0, 1), st.integers(0, 2**32))
def test_solving_only_the_open_stretches_takes_the_steps_that_whole_lines_do(
    width, height, colours, fill, key
):
    sampler, plain = (kind(width, height, colours, fill) for kind in (ColourNonogram, WholeLines))
    board, level = sampler.draw(rng := Rng(key)), "probe" if width * height < 60 else "line"
    known = board.known()
    known[rng.below(height), rng.below(width)] = rng.below(colours + 1)  # which may well be wrong
    assert not has(plain.solver, "_narrower")
    for start in board, Position(sampler.clues(board, known), known):
        assert steps_or_contradiction(sampler, start, level) == steps_or_contradiction(plain, start, level)


def test_a_subclass_that_adds_overlap_gives_that_rules_reason():
    margins = Margins(((Block(2, 1),),), ((Block(1, 1),), (Block(1, 1),), ()), colours=1)
    deductions = ColourSolver().deduce("overlap", margins, np.full((1, 3), -1, np.int8))
    assert "slide the clue 2a" in next(deductions).reason
