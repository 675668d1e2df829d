import json
import re
import subprocess
from itertools import product

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, InputError, Position, Puzzle, Rng
from fairgen.core.abilities import Diggable, dig_plainly
from fairgen.core.grades import grade_of
from fairgen.puzzles.sudoku import Sudoku
from fairgen.testing import check_plugin
from tests.constraints.declared import by_kernel, by_rules
from tests.releases.v1_0.store import STORED
from tests.releases.v1_1.sudoku import Sudoku as Example
from tests.support import ROOT, is_before_1_2, python, quietly, records_in

pytestmark = pytest.mark.compiled

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4)}
GRADES = "easy", "medium", "hard", "expert"


def count_solutions(known):
    """Up to two, by Knuth's Algorithm X, which shares nothing with fairgen."""
    size, (tall, wide) = len(known), BOXES[len(known)]
    covers = {
        (r, c, n): [("cell", r, c), ("row", r, n), ("column", c, n), ("box", r // tall, c // wide, n)]
        for r, c, n in product(range(size), range(size), range(1, size + 1))
        if known[r, c] in (UNKNOWN, n)
    }
    needs = {}
    for choice, covered in covers.items():
        for need in covered:
            needs.setdefault(need, set()).add(choice)

    def search(needs):
        if not needs:
            yield 1
        for choice in min(needs.values(), key=len, default=()):
            gone = set().union(*(needs[need] for need in covers[choice]))
            yield from search(
                {need: left - gone for need, left in needs.items() if need not in covers[choice]}
            )

    return sum(count for count, _ in zip(search(needs), range(2), strict=False))


@pytest.mark.parametrize(("size", "grade"), [(4, "easy"), *product([6, 9, 12, 16], GRADES)])
def test_every_size_and_grade_is_symmetric_and_has_one_solution(size, grade):
    for result in fairgen.generate_many(Sudoku(size=size), 1 if size == 16 else 4, seed=1, grade=grade):
        assert grade_of(Sudoku.solver, result.needs) == grade
        assert (result.board.given == result.board.given[::-1, ::-1]).all()
        assert count_solutions(result.board.known()) == 1


def test_sudokus_are_sparse_and_need_every_common_level():
    results = list(fairgen.generate_many(Sudoku(), 100, seed=1, level="x-wing"))
    assert sum(result.board.given.sum() for result in results) <= 29 * len(results)
    assert {result.needs for result in results} == {"naked", "hidden", "pair", "pointing", "x-wing"}


def test_the_search_of_these_tests_sees_a_second_solution():
    (puzzle,) = fairgen.read(ROOT / "tests/puzzles/sudoku/inputs/sudoku-two-solutions.sdm")
    assert count_solutions(puzzle.first_view().known) == 2


def test_naked_singles_clear_every_symmetric_4x4_that_can_be_cleared_so_no_other_grade_is_offered():
    sampler = Sudoku(size=4)
    grids = {sampler.draw(Rng(0, attempt)).solution.tobytes() for attempt in range(4000)}
    assert len(grids) == 288
    for grid, half in product(grids, product((0, 1), repeat=8)):
        if grid.startswith(b"\1\2\3\4"):  # the others only have other names for the digits
            board = fairgen.Board(
                np.frombuffer(grid, np.int8).reshape(4, 4), np.reshape(half + half[::-1], (4, 4))
            )
            assert (UNKNOWN in sampler.judge(board, "naked")) == (UNKNOWN in sampler.judge(board, "chain"))
    with pytest.raises(InputError, match="no sudoku of this size is hard: choose easy"):
        fairgen.generate(sampler, grade="hard")


@pytest.mark.parametrize("level", Sudoku.solver.levels)
def test_the_kernel_stops_where_the_rules_do_and_counts_the_same_rounds(level):
    result = fairgen.generate(Sudoku(), seed=3, level=level, min_level=level, attempts=10**7)
    assert fairgen.explain(result, level=level).profile == result.profile
    harder = Sudoku().without(result.board, Sudoku().pieces(result.board)[0])
    assert np.array_equal(by_kernel(Sudoku(), harder, level), by_rules(Sudoku(), harder, level))


@pytest.mark.parametrize("level", Example.solver.levels)
def test_each_level_of_the_old_example_proves_no_more_and_its_singles_just_as_much(level):
    for result in fairgen.generate_many(Sudoku(), 40, seed=4, min_level="hidden"):
        old, new = (kind().judge(result.board, level) for kind in (Example, Sudoku))
        assert ((old == new) | ((old == UNKNOWN) & (level == "x-wing"))).all()


class Plain(Sudoku):
    name = "sudoku"

    def dig_out(self, board, pieces, level):
        return dig_plainly(self, board, pieces, level)


@pytest.mark.parametrize(
    ("parameters", "settings"),
    [
        ({}, {}),
        ({}, {"level": "naked"}),
        ({}, {"grade": "hard"}),
        ({"givens": 40}, {}),
        ({"givens": 33}, {"level": "hidden"}),
        ({"size": 6}, {"grade": "medium"}),
        ({"size": 12}, {"level": "x-wing"}),
        ({}, {"attempts": 17}),
        ({}, {"attempts": 100, "min_level": "swordfish"}),
        ({}, {"attempts": 300, "bands": {"blanks": (60, None)}}),
    ],
)
def test_digging_gives_what_plain_digging_gives_attempts_and_fallbacks_included(parameters, settings):
    assert Sudoku.dig_out is Diggable.dig_out
    for seed in range(4):
        fast, plain = (quietly(kind(**parameters), seed=seed, **settings) for kind in (Sudoku, Plain))
        assert fast.record() == plain.record()


def test_digging_stops_at_the_givens_asked_for_which_follow_the_size():
    assert {result.board.given.sum() for result in fairgen.generate_many(Sudoku(40), 10, seed=1)} == {40}
    assert [Sudoku(size=size).givens for size in (4, 9)] == [4, 17]
    with pytest.raises(InputError, match="givens must be a whole number, from 4 to 16; got 17"):
        Sudoku(17, 4)
    with pytest.raises(InputError, match="size must be 4, 6, 9, 12 or 16; got 8"):
        Sudoku(size=8)


def test_it_passes_its_check():
    assert check_plugin(Sudoku(size=6), samples=4) is None


@pytest.mark.parametrize(
    ("game", "level"), [("3x3db", "hidden"), ("3x3di", "pointing"), ("2x3db", "hidden"), ("3x4db", "hidden")]
)
def test_solos_puzzles_fall_to_the_matching_level_and_keep_their_ids(game, level, program):
    count = 200 if game.startswith("3x3") else 20
    ids = subprocess.check_output([program("sgt-solo"), "--generate", str(count), f"{game}#fairgen"])
    puzzles = fairgen.parse(ids)
    assert [fairgen.check(each, level=level).verdict for each in puzzles] == ["fair"] * count
    assert b"".join(fairgen.write(each, "tatham") for each in puzzles) == ids


def test_what_the_old_examples_stored_opens_and_is_still_fair():
    stored = [
        *json.loads((STORED / "records.json").read_text()),
        *filter(is_before_1_2, records_in(ROOT / "tests/releases/golden.jsonl")),
    ]
    made = [fairgen.generate(Example(), seed=2, min_level="x-wing").record()]
    for record in [each for each in stored + made if each["puzzle"] == "sudoku"]:
        for text in record["id"], json.dumps(record):
            (puzzle,) = fairgen.parse(text)
            assert type(puzzle.sampler) is Sudoku
            assert ["".join(map(str, row)) for row in puzzle.board.solution] == record["solution"]
            assert np.argwhere(puzzle.board.given).tolist() == record["given"]
            assert fairgen.check(puzzle).verdict == "fair"


def test_a_pack_of_the_old_example_does_not_resume_and_is_left_whole(tmp_path):
    fairgen.write_pack(path := tmp_path / "old.jsonl", Example(), 1, seed=1, level="hidden")
    before = path.read_bytes()
    with pytest.raises(InputError, match="params"):
        fairgen.write_pack(path, Sudoku(), 2, seed=1, level="hidden", resume=True)
    assert path.read_bytes() == before


def test_an_easy_one_needs_no_compiler_and_is_the_same_board():
    code = """
import sys, fairgen
from fairgen.jit import switch
from fairgen.puzzles.sudoku import Sudoku
switch._ration.seconds = 60
results = [fairgen.generate(Sudoku(), seed=1, **each) for each in ({"grade": "easy"}, {})]
exact = fairgen.check(results[1], exact=True).exact
print([each.record() for each in results], exact, "numba" in sys.modules)
"""
    records = [fairgen.generate(Sudoku(), seed=1, **each).record() for each in ({"grade": "easy"}, {})]
    assert python(code) == f"{records} logic False"


@pytest.mark.parametrize("level", ["pair", "pointing", "x-wing", "triple", "chain"])
def test_hints_finish_a_board_and_each_ends_in_what_to_write(level):
    result = fairgen.generate(Sudoku(), seed=2, level=level, min_level=level)
    marks, used = result.board.known(), set()
    while found := fairgen.hint(result, marks):
        (((row, column), digit),) = found.cells.items()
        assert found.reason.endswith(f", so row {row}, column {column} is {digit}.")
        options = {
            cell: frozenset(range(1, 10) if n == UNKNOWN else [n]) for cell, n in np.ndenumerate(marks)
        }
        for step in found.steps or [found]:  # each follows from those before it
            read_through(step.reason, options.copy())
            options |= {cell: options[cell] - values for cell, values in step.ruled_out.items()}
        assert "one place" in found.reason.rpartition(". ")[2] or options[row, column] == {digit}
        marks[row, column] = digit
        used.add(found.rule)
    assert np.array_equal(marks, result.board.solution)
    assert used & set(Sudoku.solver.levels[level][-2:])


@pytest.mark.parametrize("seed", range(3))
def test_each_step_of_an_explanation_is_true_after_those_before_it(seed):
    result = fairgen.generate(Sudoku(), seed=seed, min_level="xy-wing")
    options = {
        cell: frozenset(range(1, 10) if n == UNKNOWN else [n])
        for cell, n in np.ndenumerate(result.board.known())
    }
    for step in fairgen.explain(result).steps:
        read_through(step.reason, options.copy())
        options |= {cell: options[cell] - values for cell, values in step.ruled_out.items()}
        options |= {cell: frozenset([digit]) for cell, digit in step.cells.items()}


UNITS = {f"row {n}": {(n, at) for at in range(9)} for n in range(9)}
UNITS |= {f"column {n}": {(at, n) for at in range(9)} for n in range(9)}
UNITS |= {
    f"the {down} {across} box".replace("middle centre", "centre"): {
        (3 * top + row, 3 * left + column) for row, column in np.ndindex(3, 3)
    }
    for top, down in enumerate(["top", "middle", "bottom"])
    for left, across in enumerate(["left", "centre", "right"])
}


def cells_in(text):
    return {(int(row), int(column)) for row, column in re.findall(r"(\d), (?:column )?(\d)(?=\)| is)", text)}


def digits_in(text):
    return {*map(int, re.findall(r"\d", text))}


def read_through(reason, options):
    """Check each sentence against the pencil marks, as a player would, and follow any supposition."""

    def places(names, numbers):
        units = set().union(*(UNITS[name] for name in UNITS if name in names.lower()))
        return {cell for cell in units if options[cell] & digits_in(numbers)}

    for sentence in reason.removesuffix(".").split(". "):
        if match := re.match(r"(.*?) (?:already|now) has (.*?), so (.*)", sentence):
            unit, digits = places(match[1], match[2]), digits_in(match[2])
            assert digits <= {min(options[cell]) for cell in unit if len(options[cell]) == 1}
            options |= {cell: options[cell] - digits for cell in unit & cells_in(match[3])}
            for cell, digit in re.findall(r"(\(\d, \d\)) can only be (\d)", match[3]):
                assert options[cells_in(cell).pop()] == {int(digit)}
        elif match := re.match(r"(?:Suppose|(.*?) has one place left for an? \d, so) (.*) is (\d)", sentence):
            (cell,) = cells_in(sentence)
            assert not match[1] or places(match[1], match[3]) <= {cell}
            options[cell] &= {int(match[3])}
        elif match := re.match(r"(\(.*?) can only be (.*)", sentence):
            assert all(options[cell] <= digits_in(match[2]) for cell in cells_in(match[1]))
        elif match := re.match(r"(.*?) can have (.*?) only at (.*)", sentence):
            assert places(match[1], match[2]) <= cells_in(match[3])
        elif match := re.match(r"(.*?) needs? an? (\d), and .* shared with (.*)", sentence):
            assert places(match[1], match[2]) <= places(match[3], match[2])
        elif match := re.match(r"Then .* has two (\d)s, at (.*)", sentence):
            assert [options[cell] for cell in cells_in(match[2])] == [{int(match[1])}] * 2
        elif match := re.match(r"Then (.*) has no place left for an? (\d)", sentence):
            assert not places(match[1], match[2])
        elif sentence.startswith("Then no value is left"):
            assert not options[cells_in(sentence).pop()]
        else:
            assert sentence.startswith(("That ", "Only ", "One value "))


def position(rows):
    text = "".join(row.ljust(9, ".") for row in rows).ljust(81, ".")
    return Puzzle(
        Sudoku(),
        position=Position(9, np.array([".123456789".index(n) or -1 for n in text], np.int8).reshape(9, 9)),
    )


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (
            ["12345678"],
            "Row 0 already has 1, 2, 3, 4, 5 and 6, so row 0, column 8 cannot be any of them. "
            "Only 9 is left, so row 0, column 8 is 9.",
        ),
        (["12", "...7", "......7"], "The top left box has one place left for a 7, so row 0, column 2 is 7."),
    ],
)
def test_a_single_is_told_as_a_player_would_tell_it(rows, reason):
    assert fairgen.hint(position(rows)).reason.endswith(reason)


def test_naked_has_no_hidden_singles():
    assert fairgen.hint(position(["12", "...7", "......7"]), level="naked") is None


def test_an_x_wing_is_square_and_a_skyscraper_leans():
    def struck(rule):
        deductions = Sudoku.solver.narrow(rule, 9, options)
        return {cell for each in deductions for cell, values in each.ruled_out.items() if values == {5}}

    options = {cell: frozenset(range(1, 10)) for cell in np.ndindex(9, 9)}
    options |= {(row, column): options[0, 0] - {5} for row in (1, 6) for column in {*range(9)} - {2, 7}}
    assert struck("x-wing") == {(row, column) for row in {*range(9)} - {1, 6} for column in (2, 7)}
    options |= {(6, 7): options[6, 0], (6, 8): options[0, 0]}
    assert struck("skyscraper") == {(0, 8), (2, 8), (7, 7), (8, 7)}
    assert not struck("x-wing")


def test_a_digit_that_comes_twice_is_a_contradiction():
    report = fairgen.check(position(["1.......1"]), exact=True)
    assert (report.reason, report.exact) == ("Row 0 has two 1s, at (0, 0) and (0, 8).", "impossible")


def test_a_wrong_mark_is_shown_with_its_reason():
    puzzle = position(["12345678"])
    marks = np.where(np.arange(81).reshape(9, 9) == 8, 3, UNKNOWN)
    found = fairgen.hint(puzzle, marks)
    assert found.mistake
    assert re.fullmatch(r"This mark is wrong\. .* so row 0, column 8 is 9\.", found.reason)


def test_marks_may_be_rows_of_symbols():
    (puzzle,) = fairgen.parse(".1.....23.....3.", "sudoku")
    assert fairgen.hint(puzzle, ["1???", "????", "????", "????"]).mistake
    assert fairgen.hint(puzzle, ["2143", "4312", "3421", "1234"]) is None
