import subprocess
from collections import Counter, defaultdict
from itertools import groupby, product, zip_longest

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairgen import UNKNOWN, Board, Contradiction, Position, RejectionSampler, Rng
from fairgen.jit.bits import lines_for
from fairgen.puzzles.nonogram import Margins, Nonogram, kernels
from fairgen.puzzles.nonogram.lines import blocks_of, solve
from tests.support import grid

pytestmark = pytest.mark.compiled

NO_CLUES = np.empty((0, 0), np.uint8)


def every_grid(width, height):
    cells = width * height
    for first in range(0, 2**cells, 2**16):
        numbers = np.arange(first, min(first + 2**16, 2**cells))
        grids = (numbers[:, None] >> np.arange(cells) & 1).astype(np.int8).reshape(-1, height, width)
        grids.flags.writeable = False  # as a board's are, which spares a second compile
        yield from grids


def settle(solution, known, clues=NO_CLUES):
    return kernels.settle(lines_for(32), solution, clues, True, known)


def blocks(cells):
    return tuple(len(list(run)) for value, run in groupby(cells) if value)


@pytest.mark.parametrize(
    ("width", "height", "solvable"),
    [
        (1, 1, 2),
        (2, 2, 14),
        (3, 3, 384),
        (4, 4, 51_234),
        (5, 2, 810),
        (4, 3, 3116),
        (5, 4, 801_832),
        pytest.param(5, 5, 24_976_511, marks=pytest.mark.slow),
    ],
)
def test_the_kernel_finds_the_exact_counts(width, height, solvable):
    known, count = np.empty((height, width), np.int8), 0
    for solution in every_grid(width, height):
        known.fill(UNKNOWN)
        settle(solution, known)
        count += known.tobytes() == solution.tobytes()
    assert count == solvable


@pytest.mark.parametrize(
    ("width", "height", "solvable"), [(2, 2, 14), (3, 3, 384), (5, 2, 810), (4, 3, 3116)]
)
def test_the_readable_solver_finds_the_exact_counts(width, height, solvable):
    sampler = Nonogram(width, height)
    outcomes = (RejectionSampler.judge(sampler, Board(each), "line") for each in every_grid(width, height))
    assert sum(UNKNOWN not in known for known in outcomes) == solvable


@pytest.mark.parametrize(
    ("judge", "width", "height", "unique"),
    [
        (Nonogram.judge, 4, 3, 3152),
        (Nonogram.judge, 4, 4, 52_362),
        (RejectionSampler.judge, 4, 3, 3152),
        pytest.param(RejectionSampler.judge, 4, 4, 52_362, marks=pytest.mark.slow),
    ],
)
def test_probe_clears_exactly_the_small_grids_that_have_one_solution(judge, width, height, unique):
    sampler, boards = Nonogram(width, height), [*map(Board, every_grid(width, height))]
    solutions = Counter(Margins.of(board.solution) for board in boards)
    cleared = [UNKNOWN not in judge(sampler, board, "probe") for board in boards]
    assert cleared == [solutions[Margins.of(board.solution)] == 1 for board in boards]
    assert sum(cleared) == unique


def test_the_sweeps_of_every_4x4_grid():
    sampler, boards = Nonogram(4, 4), map(Board, every_grid(4, 4))
    sweeps = Counter(
        sampler.measure(each)["sweeps"] for each in boards if UNKNOWN not in sampler.judge(each, "line")
    )
    assert sweeps == dict(enumerate([256, 16_670, 20_608, 9272, 3356, 772, 248, 40, 12], 1))


def decided(rule, clue, known):
    lost = solve(rule, blocks_of(clue), tuple(frozenset((0, 1) if k == UNKNOWN else (k,)) for k in known))
    return lost and {at: 1 - value for at, (value,) in lost.items()}


def parts_of(cells):
    """For each cell, 2j in the gap before block j and 2j + 1 in that block."""
    return np.cumsum(np.diff(cells, prepend=0) != 0)


@pytest.mark.parametrize("size", range(1, 8))
def test_both_rules_decide_exactly_what_brute_force_says(size):
    arrangements = defaultdict(list)
    for cells in product((0, 1), repeat=size):
        arrangements[blocks(cells)].append(cells)
    for (clue, candidates), known in product(arrangements.items(), product((UNKNOWN, 0, 1), repeat=size)):
        fits = [
            cells for cells in candidates if all(k in (UNKNOWN, c) for k, c in zip(known, cells, strict=True))
        ]
        agreed = overlapping = None
        if fits:
            unknown = [at for at in range(size) if known[at] == UNKNOWN]
            left, right = parts_of(max(fits)), parts_of(min(fits))
            agreed = {at: fits[0][at] for at in unknown if len({cells[at] for cells in fits}) == 1}
            overlapping = {at: fits[0][at] for at in unknown if left[at] == right[at]}
        assert (decided("line", clue, known), decided("overlap", clue, known)) == (agreed, overlapping)


def assert_kernel_agrees(sampler, key, levels=("overlap", "line")):
    board = sampler.draw(Rng(key))
    for level in levels:
        known = RejectionSampler.judge(sampler, board, level)
        assert np.array_equal(sampler.judge(board, level), known)
        assert sampler.scan(key, range(1), level, stop_at_fair=False).tolist() == [(known == UNKNOWN).sum()]


SAMPLERS = st.builds(
    Nonogram,
    st.integers(1, 24),
    st.integers(1, 18),
    st.sampled_from([0, 0.3, 0.45, 0.5, 0.6, 1]),
    st.sampled_from(["smooth", "noise"]),
)


@given(SAMPLERS, st.integers(0, 2**63 - 1))
def test_the_kernel_stops_where_the_readable_solver_does(sampler, key):
    assert_kernel_agrees(sampler, key)


HARD = st.builds(
    Nonogram, st.integers(2, 11), st.integers(2, 8), st.sampled_from([0.3, 0.4]), st.just("noise")
)


@given(HARD, st.integers(0, 2**63 - 1))
def test_they_agree_on_probing(sampler, key):
    assert_kernel_agrees(sampler, key, ["probe"])


@pytest.mark.parametrize("side", [31, 32, 64, 65, 128])
def test_they_agree_on_probing_across_words_and_chunks(side, monkeypatch):
    monkeypatch.setattr("fairgen.puzzles.nonogram.base._CHUNK", 500)
    edge = Board(grid("#..# .##. ....", ".#"))  # needs probe
    gap = np.zeros((3, side - 4), np.int8)
    for solution in np.hstack([gap, edge.solution]), np.hstack([gap, edge.solution]).T:
        sampler, board = Nonogram(*solution.shape[::-1]), Board(solution)
        assert UNKNOWN in sampler.judge(board, "line")
        assert np.array_equal(sampler.judge(board, "probe"), solution)
    assert_kernel_agrees(Nonogram(side, 3, 0.3, "noise"), side, ["probe"])


@given(HARD, st.integers(0, 2**32), st.integers(0, 3))
def test_they_agree_on_probing_from_clues_and_wrong_marks(sampler, key, marks):
    rng = Rng(key)
    board = sampler.draw(rng)
    position = Position(Margins.of(board.solution), board.known())
    for _ in range(marks):
        position.known[rng.below(sampler.height), rng.below(sampler.width)] = rng.below(2)
    outcomes = []
    for settle_by in Nonogram.settle, RejectionSampler.settle:
        try:
            outcomes.append(settle_by(sampler, position, "probe").tolist())
        except Contradiction:
            outcomes.append(None)
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("side", [31, 32, 33, 63, 64, 65, 127, 128, 255])
def test_they_agree_at_the_seams_of_words(side):
    for sampler in (
        Nonogram(side, 5),
        Nonogram(4, side, 0.6, "noise"),
        Nonogram(1, side),
        Nonogram(side, 2, 1.0),
    ):
        assert_kernel_agrees(sampler, key=side)


def test_a_line_can_hold_128_blocks():
    stripes = Board([[1, 0] * 127 + [1], [0, 1] * 127 + [0]])
    assert np.array_equal(Nonogram(255, 2).judge(stripes, "line"), stripes.solution)


@given(SAMPLERS, st.integers(0, 2**32), st.integers(0, 4))
def test_they_agree_on_positions_with_wrong_marks(sampler, key, marks):
    rng = Rng(key)
    board = sampler.draw(rng)
    known = board.known()
    for _ in range(marks):
        known[rng.below(sampler.height), rng.below(sampler.width)] = rng.below(2)
    margins, compiled = Margins.of(board.solution), known.copy()
    clues = (
        np.array([*zip_longest(*margins.rows, *margins.columns, (0,), fillvalue=0)], np.uint8).T[:-1].copy()
    )
    contradictory = settle(board.solution, compiled, clues) == kernels.CONTRADICTION
    try:
        expected = RejectionSampler.settle(
            sampler, Position(Margins.of(board.solution), known), "line"
        ).tolist()
    except Contradiction:
        expected = None
    assert (None if contradictory else compiled.tolist()) == expected


def test_a_clue_too_long_for_its_line_never_reaches_the_kernel():
    position = Position(Margins(((1,) * 200,), ((1,), (1,))), np.full((1, 2), UNKNOWN, np.int8))
    with pytest.raises(Contradiction, match="row 0"):
        Nonogram(2, 1).settle(position, "line")


@pytest.mark.parametrize("sampler", [Nonogram(10, 8, 0.5, "noise"), Nonogram(25, 20)])
def test_sgt_pattern_agrees(sampler, program, tmp_path):
    command = [program("sgt-pattern"), "--save", tmp_path / "game", "--with-solutions"]
    verdicts = set()
    for attempt in range(30):
        board = sampler.draw(Rng(1, attempt))
        lines = "/".join(".".join(map(str, blocks(line))) for line in [*board.solution.T, *board.solution])
        game = f"{sampler.width}x{sampler.height}:{lines}\n"
        solved = subprocess.run(command, input=game, text=True, capture_output=True).returncode == 0
        assert solved == (UNKNOWN not in sampler.judge(board, "line"))
        verdicts.add(solved)
    assert verdicts == {True, False}
