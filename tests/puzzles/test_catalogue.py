"""Light Up, Calcudoku, Queens and Star Battle, each beside a search that shares nothing with fairgen."""

import json
import subprocess
from collections import Counter
from itertools import combinations, islice, product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Minicard

import fairgen
from fairgen import UNKNOWN, Board, InputError, Puzzle, Rng, kit
from fairgen.core.grades import GRADES, grade_of
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.calcudoku import Calcudoku
from fairgen.puzzles.light_up import LightUp
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.puzzles.star_battle import StarBattle
from fairgen.puzzles.sudoku import Sudoku
from fairgen.testing import check_plugin
from tests.conftest import missing
from tests.constraints.declared import by_kernel, by_rules
from tests.drawing.test_grids import is_connected
from tests.releases.v1_1.queens import Queens as Example
from tests.support import ROOT

pytestmark = pytest.mark.compiled


def shadings(shape, counts):
    """Each count is some cells, and the least and the most of them that hold 1."""
    names = {cell: at for at, cell in enumerate(np.ndindex(shape), 1)}
    with Minicard() as solver:
        for cells, least, most in counts:
            solver.add_atmost([names[cell] for cell in cells], most)
            solver.add_atmost([-names[cell] for cell in cells], len(cells) - least)
        for model in solver.enum_models():
            yield (np.reshape(model, shape) > 0).tolist()


def lightings(clues):
    white, counts = {*kit.cells_of(clues == UNKNOWN)}, []
    for (row, column), number in np.ndenumerate(clues):
        seen = [(row, column)]
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            cell = row + down, column + across
            while seen[0] in white and cell in white:
                counts.append(([seen[0], cell], 0, 1))
                seen.append(cell)
                cell = cell[0] + down, cell[1] + across
        counts.append((seen, 1, len(seen)) if number == UNKNOWN else (seen, 0, 0))
        near = [(r, c) for r, c in white if abs(r - row) + abs(c - column) == 1]
        counts += [(near, int(number), int(number))] * int(0 <= number < 5)
    return shadings(clues.shape, counts)


def starrings(clues):
    (labels, stars), cells = clues, [*np.ndindex(clues[0].shape)]
    ways = labels.__getitem__, lambda cell: cell[0], lambda cell: cell[1]
    units = [[cell for cell in cells if way(cell) == n] for way in ways for n in range(len(labels))]
    pairs = [pair for pair in combinations(cells, 2) if np.abs(np.subtract(*pair)).max() == 1]
    return shadings(labels.shape, [(unit, stars, stars) for unit in units] + [(pair, 0, 1) for pair in pairs])


def fillings(cages):
    size = max(row for cells, _, _ in cages for row, _ in cells) + 1

    def search(grid, cages):
        if not cages:
            yield [[grid[row, column] for column in range(size)] for row in range(size)]
            return
        (cells, sign, result), *others = cages
        free = (
            {*range(1, size + 1)} - {n for (r, c), n in grid.items() if r == row or c == column}
            for row, column in cells
        )
        for way in product(*free):
            made = sum(way), max(way) - min(way), prod(way), max(way) / min(way)
            lines = {(axis, cell[axis], n) for cell, n in zip(cells, way, strict=True) for axis in (0, 1)}
            if made[sign] == result and len(lines) == 2 * len(cells):
                yield from search(grid | dict(zip(cells, way, strict=True)), others)

    return search({}, cages)


SEARCHES = {LightUp: lightings, Calcudoku: fillings, Queens: starrings, StarBattle: starrings}


def solutions(puzzle):
    return [*islice(SEARCHES[type(puzzle.sampler)](puzzle.first_view().clues), 2)]


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("sampler", [LightUp(9, 6), Calcudoku(5), Queens(7), StarBattle(9, 2)], ids=repr)
def test_every_grade_has_one_solution(sampler, grade):
    for result in fairgen.generate_many(
        sampler, 1 if isinstance(sampler, Queens) else 4, seed=1, grade=grade
    ):
        assert grade_of(sampler.solver, result.needs) == grade
        assert solutions(result.puzzle) == [result.board.solution.tolist()]


@settings(max_examples=15)
@given(st.integers(0, 2**32))
@pytest.mark.parametrize("sampler", [LightUp(5, 4), Calcudoku(4), Queens(6), StarBattle(6, 1)], ids=repr)
def test_any_candidate_is_judged_as_the_rules_and_the_search_judge_it(sampler, key):
    board, levels = sampler.draw(Rng(key)), [*sampler.solver.levels]
    for piece in Rng(key).shuffled(sampler.pieces(board))[:3] if isinstance(sampler, LightUp) else ():
        board = sampler.without(board, piece)
    level, puzzle = levels[key % len(levels)], Puzzle(sampler, board)
    assert np.array_equal(by_kernel(sampler, board, level), by_rules(sampler, board, level))
    assert fairgen.check(puzzle, exact=True).exact == [None, "logic", "guess"][len(solutions(puzzle))]


@pytest.mark.parametrize("sampler", [LightUp(5, 4), Calcudoku(4), Queens(5), StarBattle(5, 1)], ids=repr)
def test_it_keeps_the_contract(sampler):
    check_plugin(sampler, samples=8)


@pytest.mark.parametrize(
    ("sampler", "smallest"), [(Queens(5), 4), (Queens(9), 4), (StarBattle(), 6)], ids=repr
)
def test_regions_are_connected_and_none_is_a_giveaway(sampler, smallest):
    for attempt in range(4):
        regions = kit.cells_by(sampler.draw(Rng(1, attempt)).extras["regions"])
        assert len(regions) == sampler.size
        assert all(is_connected(cells) and len(cells) >= smallest for cells in regions)


@pytest.mark.parametrize(
    "game",
    [*(f"lightup 10x7b20s2d{each}" for each in "012"), *(f"keen 6d{each}" for each in "enhxu"), "keen 4dhm"],
)
def test_tathams_puzzles_need_no_guess_and_our_rules_clear_them(program, game):
    name, params = game.split()
    ids = subprocess.check_output([program(f"sgt-{name}"), "--generate", "100", f"{params}#1"], text=True)
    puzzles = fairgen.parse(ids)
    reports = (fairgen.check(each, exact=True) for each in puzzles)
    assert Counter((each.verdict, each.exact) for each in reports) == {("fair", "logic"): 100}
    written = [fairgen.write(each, format="tatham").decode().strip() for each in puzzles]
    assert written == ids.replace("4m:", "4:").split()


PZPR = """
const { Puzzle } = require("pzpr");
const boards = JSON.parse(process.argv[1]).map((url) => new Puzzle().open(url).board);
const rooms = (board) => board.roommgr.components;
console.log(JSON.stringify(boards.map((board) => ({
    size: [board.rows, board.cols],
    stars: board.starCount?.count,
    cells: Array.from(board.cell, (cell) => (board.starCount ? rooms(board).indexOf(cell.room) : cell.qnum)),
}))));
"""


@pytest.mark.filterwarnings("ignore:.*NOT FAIR mark")
def test_puzz_links_own_code_reads_our_links_as_the_same_puzzles(program):
    folder = ROOT / "tests/web/typescript"
    if not (folder / "node_modules/pzpr").exists():
        missing("pzpr")
    samplers = Slitherlink(7, 4), Bridges(9, 6), LightUp(8, 5), Sudoku(), Queens(7), StarBattle(9, 2)
    results = [each for sampler in samplers for each in fairgen.generate_many(sampler, 6, seed=1)]
    puzzles = [*(each.puzzle for each in results), *fairgen.parse("3x3:Bc4cB")]
    links = [fairgen.write(each, format="url").decode().strip() for each in puzzles]
    read = json.loads(subprocess.check_output([program("node"), "-e", PZPR, json.dumps(links)], cwd=folder))
    for puzzle, theirs in zip(puzzles, read, strict=True):
        seen, cells = puzzle.first_view(), np.reshape(theirs["cells"], theirs["size"])
        if isinstance(puzzle.sampler, Queens):
            assert (kit.cells_by(cells), theirs["stars"]) == (
                kit.cells_by(seen.clues.labels),
                seen.clues.stars,
            )
        elif isinstance(puzzle.sampler, LightUp):
            assert np.array_equal(np.where(cells == -2, 5, cells), seen.clues)
        else:
            assert np.array_equal(cells, seen.known if puzzle.sampler == Sudoku() else seen.clues[1::2, 1::2])


@pytest.mark.parametrize(
    ("text", "sampler"),
    [
        ("https://puzz.link/p?lightup/6/6/nekcakbl", LightUp(6, 6)),
        ("5x4:0g0bBg2", LightUp(5, 4)),
        ("5x5:m4f0d", LightUp(5, 5)),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#5x4:0g0bBg2", LightUp(5, 4)),
        ("4:a_7a__a_aaba,d2s2m8m3d2a6a4s1", Calcudoku(4)),
        ("https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou", Queens(6)),
        ("AAABBB\nABBBCC\nADDEEC\nFFDDEC\nFEEEEC\nFCCCCC", Queens(6)),
        ("a,a,a,b,b,b\na,b,b,b,c,c\na,d,d,e,e,c\nf,f,d,d,e,c\nf,e,e,e,e,c\nf,c,c,c,c,c", Queens(6)),
    ],
)
def test_published_examples_are_told_apart_and_have_one_solution(text, sampler):
    (puzzle,) = fairgen.parse(text)
    (board,) = fairgen.parse(fairgen.write(puzzle, format="id"))
    assert (puzzle.sampler, solutions(puzzle)) == (sampler, [board.board.solution.tolist()])


@pytest.mark.parametrize("game", ["lightup 7x5", "keen 4", "loopy 5x4t0", "bridges 7x5"])
def test_tathams_ids_are_read_as_arguments_and_his_saves_as_files(program, run, game):
    name, params = game.split()
    command = [program(f"sgt-{name}"), "--generate", "1", f"{params}#1"]
    subprocess.run([*command, "--save", "saved"], check=True)
    text = subprocess.check_output(command, text=True).strip()
    assert [run(f"convert {each} --to tatham").out.strip() for each in (text, "saved0")] == [text] * 2


@pytest.mark.parametrize("rows", ["ABBBA BBBBB CCCCC DDDDD EEEEE", "12221 22222 33333 44444 55555"])
def test_the_extension_settles_that_a_grid_is_of_regions(rows):
    (puzzle,) = fairgen.parse(rows.replace(" ", "\n"), name="split.queens")
    assert puzzle.first_view().clues.labels[:2].tolist() == [[0, 1, 1, 1, 0], [1] * 5]


def test_a_link_with_one_star_is_star_battle_only_if_that_is_named():
    (puzzle,) = fairgen.parse("https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou", StarBattle)
    assert puzzle.sampler == StarBattle(6, 1)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("5x4:0g0bBg", None, "cut short"),
        ("7x7b20s4d0#12", None, "a random seed"),
        ("4:a_7a__a_aaba,d2s2", None, "8 cages need as many clues"),
        ("4:a_7a__a_aab,d2s2m8m3d2a6a4s1", None, "cut short"),
        ("3:l,a18", None, "up to six cells"),
        ("3:f_6,s1s1s1", None, "two to subtract or divide"),
        ("12:a,a1", None, "size must be"),
        ("https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmho", None, "cut short"),
        ("https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhoz", None, "cannot be read from 'z'"),
        ("https://puzz.link/p?starbattle/6/6/2/4ilbhgdnmhou", None, "2 stars need a size of 9 or more"),
        (
            "https://puzz.link/p?starbattle/6/6/1/000000000000",
            None,
            "6 rows need as many columns and regions, .* got 6, 1 and 1",
        ),
        ("https://puzz.link/p?starbattle/1/1/1/", None, "size must be"),
        ("5x4:0g0bBg5", None, "cannot be read from '5' on"),
        ("AAABB\n" * 5, Queens, "5 rows need 5 columns and regions; got 5 columns and 2 regions"),
    ],
)
def test_a_bad_link_or_id_names_the_cause(text, kind, message):
    with pytest.raises(InputError, match=message):
        fairgen.parse(text, kind)


def test_a_subclass_of_queens_reads_its_own_files():
    kind = type("Kings", (Queens,), {})
    assert fairgen.parse("AAAAA\nBBBBB\nCCCCC\nDDDDD\nEEEEE", kind)[0].sampler == kind(5)


def test_regions_in_two_pieces_can_be_played_but_make_no_link():
    (puzzle,) = fairgen.parse("ABBBA\nBBBBB\nCCCCC\nDDDDD\nEEEEE", Queens)
    assert fairgen.check(puzzle, exact=True).exact == "guess"
    with pytest.raises(InputError, match="each in one piece"):
        fairgen.write(puzzle, format="url")


def test_what_was_fair_in_the_old_example_opens_and_is_still_fair():
    needs = Counter()
    for result in fairgen.generate_many(Example(7), 40, seed=1):
        for text in json.dumps(result.record()), result.id, fairgen.write(result, "regions"):
            (puzzle,) = fairgen.parse(text)
            assert type(puzzle.sampler) is Queens
            assert fairgen.check(puzzle, level=result.needs).verdict == "fair"
        needs[result.needs] += 1
    assert needs.keys() == {"easy", "hard"}


@pytest.mark.parametrize(
    ("sampler", "change", "message"),
    [
        (Queens(5), {"solution": np.eye(5)}, "the 2x2 square at .* has two queens"),
        (Queens(5), {"regions": np.zeros((5, 5))}, "numbered from 0"),
        (LightUp(4, 3), {"solution": np.zeros((3, 4))}, "no place left for a bulb"),
        (LightUp(4, 3), {"shown": np.ones((3, 4))}, "numbers only on walls"),
        (Calcudoku(4), {"signs": np.full((4, 4), 7)}, "from 0 to 3"),
        (Calcudoku(4), {"cages": np.zeros((4, 4)), "signs": np.zeros((4, 4))}, "up to six cells"),
        (Calcudoku(4), {"solution": np.ones((4, 4))}, "row 0 has no place left for a 2|has four 1s"),
    ],
)
def test_a_stored_board_must_keep_the_rules(sampler, change, message):
    board = sampler.draw(Rng(0))
    extras = {name: change.get(name, grid) for name, grid in board.extras.items()}
    with pytest.raises(InputError, match=message):
        Puzzle(sampler, Board(change.get("solution", board.solution), board.given, extras))


def test_a_solution_that_breaks_a_constraint_is_told_where():
    with pytest.raises(fairgen.PluginError, match=r"it breaks the view from \(0, 0\)$"):
        LightUp(4, 3).judge(Board(np.zeros((3, 4)), extras={"shown": np.zeros((3, 4))}), "light")
