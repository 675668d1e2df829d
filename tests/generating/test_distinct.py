from itertools import product
from pathlib import Path

import numpy as np
import pytest

import fairgen
from examples.skyscrapers.fairgen_skyscrapers import Skyscrapers
from fairgen import UNKNOWN, Board, FallbackError, FallbackWarning, InputError, Position, Puzzle, kit
from fairgen.puzzles.bridges import start_of
from fairgen.puzzles.minesweeper import HexMinesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.reasoning.repeats import fingerprint
from tests.tasks.samples import SAMPLERS

pytestmark = pytest.mark.compiled

TURNS = [
    lambda grid, n=n, way=way: np.rot90(way(grid), n) for n, way in product(range(4), (np.array, np.fliplr))
]


def up_to_turning(grid):
    return min(str(turn(grid).tolist()) for turn in TURNS)


def turned(result, turn):
    """As the kind itself would hold that puzzle."""
    sampler, board = result.sampler, result.board
    if sampler.name == "bridges":
        clues = turn(result.puzzle.first_view().clues)
        other = type(sampler)(len(clues[0]) // 2, len(clues) // 2)
        return kit.solved(Puzzle(other, position=Position(clues, start_of(clues)))).board
    extras = {name: turn(each) for name, each in board.extras.items()}
    for name in {"cages", "regions"} & extras.keys():
        extras[name] = kit.regions_of(extras[name])
    return Board(turn(board.solution), turn(board.given), extras)


@pytest.mark.parametrize("name", sorted({*fairgen.installed()} - {"hex-minesweeper"}))
def test_a_board_has_the_fingerprint_of_its_mirror_images_and_turns_and_of_no_other_board(name):
    results = [*fairgen.generate_many(SAMPLERS[name], 8, seed=1)]
    marks = [{fingerprint(each.sampler, turned(each, turn)) for turn in TURNS} for each in results]
    assert [*map(len, marks)] == [1] * 8
    assert len(set().union(*marks)) == 8


def test_hexagons_repeat_only_in_the_ways_that_keep_their_neighbours():
    def mark(height, turn):
        solution = np.zeros((height, 5), np.int8)
        solution[0, :2] = solution[1, 3] = 1
        given = np.zeros_like(solution)
        given[2, 4] = 1
        sampler = HexMinesweeper(5, height, 3, kit.cells_of(turn(given))[0])
        return fingerprint(sampler, Board(turn(solution), turn(given)))

    half_turn = TURNS[4]
    assert mark(5, np.array) == mark(5, np.flipud) != mark(5, half_turn)
    assert mark(5, np.array) not in (mark(5, np.fliplr), mark(5, np.transpose))
    assert mark(4, np.array) == mark(4, half_turn) != mark(4, np.flipud)


def test_a_plugins_margins_turn_with_it():
    sampler = Skyscrapers(4)
    board = fairgen.generate(sampler, seed=1).board
    (left, top, right, bottom), solution = board.extras["shown"], board.solution
    mirrored = Board(
        solution[:, ::-1], board.given[:, ::-1], {"shown": [right, top[::-1], left, bottom[::-1]]}
    )
    fuller = Board(solution, board.given, {"shown": np.ones((4, 4))})
    assert fingerprint(sampler, board) == fingerprint(sampler, mirrored) != fingerprint(sampler, fuller)


@pytest.mark.parametrize("jobs", [None, 2])
def test_a_distinct_run_is_the_plain_one_less_its_repeats(jobs):
    firsts = {}
    for each in fairgen.generate_many(Nonogram(4, 4), 2000, seed=1):
        firsts.setdefault(up_to_turning(each.board.solution), each)
    distinct = [*fairgen.generate_many(Nonogram(4, 4), 150, seed=1, distinct=True, jobs=jobs)]
    assert distinct == [*firsts.values()][:150]
    assert distinct[-1].index > 170


def test_a_kind_that_runs_out_gives_all_that_it_has_and_says_so(run):
    sampler = Nonogram(3, 2, style="noise")
    grids = [np.reshape(cells, (2, 3)) for cells in product((0, 1), repeat=6)]
    fair = {up_to_turning(each) for each in grids if UNKNOWN not in sampler.judge(Board(each), "line")}
    with pytest.warns(FallbackWarning, match=f"run out of distinct boards after {len(fair)} of 50"):
        assert {
            up_to_turning(each.board.solution)
            for each in fairgen.generate_many(sampler, 50, distinct=True, seed=1)
        } == fair
    with pytest.raises(FallbackError, match="run out"):
        list(fairgen.generate_many(sampler, 50, distinct=True, strict=True))
    line = "generate nonogram --width 3 --height 2 --style noise --count 50 --distinct --seed 1"
    for ending in "--format id", "--format task", "--out pack.jsonl", "--out pack.jsonl --resume":
        outcome = run(f"{line} {ending}")
        assert (outcome.code, len((outcome.data or Path("pack.jsonl").read_bytes()).splitlines())) == (
            3,
            len(fair),
        )
        assert "has run out" in outcome.err


def test_a_pack_resumes_only_as_distinct_as_it_began(run):
    line = "generate nonogram --width 3 --height 3 --seed 1 --count 12"
    run(f"{line} --out plain.jsonl")
    run(f"{line} --out distinct.jsonl --distinct")
    assert "repeats an earlier board" in run(f"{line} --out plain.jsonl --resume --distinct").err
    assert "resumes only with it" in run(f"{line} --out distinct.jsonl --resume").err


@pytest.mark.parametrize("settings", [{"daily": "2027-01-01"}, {"ramp": {"sweeps": (2, 4)}}])
def test_a_run_that_needs_each_of_its_boards_cannot_be_distinct(settings):
    with pytest.raises(InputError, match="distinct leaves boards out"):
        fairgen.generate_many(Nonogram(), 3, distinct=True, **settings)
