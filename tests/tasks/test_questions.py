"""Each puzzle is rebuilt from its question by a reader that shares nothing with the writer."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from operator import eq

import numpy as np
import pytest

import fairgen
from examples.skyscrapers.fairgen_skyscrapers import Skyscrapers
from examples.tango.fairgen_tango import Tango
from fairgen import UNKNOWN, Board, InputError, Position, Puzzle, Scene, Square, kit
from fairgen.core.tidying import tidy
from fairgen.puzzles.bridges import start_of
from fairgen.puzzles.minesweeper import Minesweeper, View
from fairgen.puzzles.nonogram import Margins, Nonogram
from fairgen.puzzles.nonogram.lines import Block
from fairgen.puzzles.queens import Regions
from fairgen.puzzles.sudoku import Sudoku
from tests.support import grid, quietly
from tests.tasks.samples import SAMPLERS
from tests.toys import Latin

pytestmark = pytest.mark.compiled


class Question:
    """Whatever is read is taken out of `text`."""

    def __init__(self, text):
        self.text = re.sub(r"In the grid, .*", "", text)

    def find(self, pattern):
        found = re.findall(pattern, self.text, re.M)
        self.text = re.sub(pattern, "", self.text, flags=re.M)
        return found

    def grid(self, read, sign=r"[^a-z\s]+"):
        block = re.search(rf"\n\n((?: *(?:{sign}))+\n)+\n", self.text)[0]
        self.text = self.text.replace(block, "\n\n", 1)
        return np.array([[*map(read, row.split())] for row in block.strip().splitlines()], np.int8)

    def numbers(self):
        return self.grid(lambda sign: int(sign) if sign.isdigit() else UNKNOWN)

    def regions(self):
        return self.grid(lambda sign: ord(sign) - ord("A"))

    def margin(self, side, read):
        clues = self.find(rf"^{side} \d+: (.*)\n")
        return tuple(tuple(read(each) for each in clue.split() if each != "0") for clue in clues)


def bridges(question):
    clues = kit.Edges().around(question.grid(lambda sign: UNKNOWN if sign == "." else int(sign[1])))
    question.find(r"^\(\d, \d\)-\(\d, \d\): \?\n")
    return Position(clues, start_of(clues))


def calcudoku(question):
    known, cages = question.numbers(), kit.cells_by(question.regions())
    clues = question.find(r"^In the corner of .*, which is in (\w): (\d+)(.?)\n")
    signs = "+\N{MINUS SIGN}\N{MULTIPLICATION SIGN}÷"
    return Position(
        tuple((cages[ord(at) - ord("A")], signs.index(sign), int(n)) for at, n, sign in clues), known
    )


def nonogram(question, read=int, colours=0):
    known = question.grid(lambda sign: "?.#".index(sign) - 1)
    margins = (question.margin(side, read) for side in ("Left of row", "Above column"))
    return Position(Margins(*margins, colours=colours), known)


def colour_nonogram(question):
    colours = len(re.findall(r'"\w" for colour', question.text))
    return nonogram(question, lambda clue: Block(int(clue[:-1]), ".abc".index(clue[-1])), colours)


def light_up(question):
    clues = question.grid(lambda sign: UNKNOWN if sign == "?" else int(sign[1:] or 5))
    return Position(clues, -(clues == UNKNOWN).astype(np.int8))


def minesweeper(question):
    numbers = question.grid(lambda sign: "?.12345678".index(sign) - 1)
    (mines,) = question.find(r"has (\d+) mines")
    return Position(View(numbers, int(mines)), numbers.clip(None, 0))


def queens(question):
    known, labels, stars = (
        question.numbers(),
        question.regions(),
        question.find(r"^The label below the grid: (\d)★"),
    )
    return Position(Regions(labels, int(*stars or [1])), known)


def slitherlink(question):
    signs = question.grid(lambda sign: "+?.0123".index(sign) - 3)
    return Position(signs.clip(UNKNOWN), -(signs == -2).astype(np.int8))


def sudoku(question):
    known = question.numbers()
    return Position(len(known), known)


READERS = {
    "bridges": bridges,
    "calcudoku": calcudoku,
    "colour-nonogram": colour_nonogram,
    "light-up": light_up,
    "nonogram": nonogram,
    "slitherlink": slitherlink,
    "sudoku": sudoku,
    **dict.fromkeys(["queens", "star-battle"], queens),
    **dict.fromkeys(["minesweeper", "hex-minesweeper", "wrap-minesweeper"], minesweeper),
}


@pytest.mark.parametrize("name", fairgen.installed())
def test_a_question_holds_every_clue_and_nothing_else_of_its_board(name):
    sampler, the_rest = SAMPLERS[name], set()
    for result in fairgen.generate_many(sampler, 6, seed="questions"):
        task = fairgen.to_task(result)
        position, board = READERS[name](question := Question(task["question"])), result.board
        rebuilt = Puzzle(sampler, position=position)
        the_rest.add(question.text)
        if sampler.reveals:
            is_open = position.known != UNKNOWN
            assert not board.solution[is_open].any()
            assert np.array_equal(position.clues.numbers, sampler.clues(board, position.known).numbers)
            assert position.clues.mines == board.solution.sum()
            assert (
                tuple(map(int, re.findall(r"\d+", task["answer"]))) in fairgen.check(rebuilt, exact=True).safe
            )
        else:
            assert np.array_equal(position.known, board.known())
            assert np.array_equal(fairgen.check(rebuilt, level=task["needs"]).known, board.solution)
            assert np.array_equal(*(shown(each) for each in (rebuilt, result.puzzle)))
    assert len(the_rest) == 1


def shown(puzzle):
    """Its scene, less the tints, which go by the numbers of the regions."""
    scene = tidy(puzzle.sampler.scene((seen := puzzle.first_view()).clues, seen.known))
    return repr(
        vars(replace(scene, squares=[[replace(at, fill=None) for at in row] for row in scene.squares]))
    )


@pytest.mark.parametrize("name", ["minesweeper", "hex-minesweeper", "wrap-minesweeper"])
def test_a_minefields_question_takes_the_level_that_it_names(name):
    sampler = SAMPLERS[name]
    for result in fairgen.generate_many(sampler, 5, seed=1, grade="medium"):
        task = fairgen.to_task(result)
        position, levels = minesweeper(Question(task["question"])), [*sampler.solver.levels]
        easier, needed = (sampler.settle(position, levels[levels.index(task["needs"]) - at]) for at in (1, 0))
        assert (easier == 0).sum() == (position.known == 0).sum() < (needed == 0).sum()
        assert ["uncovers" in step for step in task["steps"]] == [False] * (len(task["steps"]) - 1) + [True]
        assert task["answer"] in task["steps"][-1]


def test_a_board_that_its_first_click_clears_is_asked_about_before_that_opening():
    result = fairgen.generate(Minesweeper(5, 3, 0), seed=1)
    assert "? ? ? ? ?\n? ? . ? ?\n? ? ? ? ?" in fairgen.to_task(result)["question"]
    assert fairgen.score(result, "(0, 0)") == 1


def test_plugins_get_their_margins_and_signs_in_with_no_work():
    towers = fairgen.generate(Skyscrapers(4), seed=1)
    clues, sides = (
        towers.puzzle.first_view().clues,
        ["Left of row", "Above column", "Right of row", "Below column"],
    )
    lines = re.findall(r"^(\w+ \w+(?: row)?) (\d): (\d)$", fairgen.to_task(towers)["question"], re.M)
    assert {(sides.index(side), int(at)): int(n) for side, at, n in lines} == {
        cell: clues[cell] for cell in kit.cells_of(clues > 0)
    }
    tango = fairgen.generate(Tango(), seed=1)
    task, signs = fairgen.to_task(tango), tango.puzzle.first_view().clues
    assert {*re.findall("^Between .*", task["question"], re.M)} == {
        f"Between {one} and {other}: {sign}" for (one, other), sign in signs.items()
    }
    assert task["answer"].split() == ["ox"[value] for value in tango.board.solution.flat]
    assert all(" → " in step for step in task["steps"])
    assert fairgen.score(tango, task["answer"]) == 1


@dataclass(frozen=True)
class Printed(Latin):
    """Its open cells have text and colours, and it draws no wrong mark."""

    def scene(self, clues, known):
        if any(len(set(each := row[row != UNKNOWN])) < len(each) for row in known) or known[0, 0] == 0:
            raise ValueError("a wrong mark")
        squares = [[Square("" if n == UNKNOWN else str(n)) for n in row] for row in known]
        squares[0][0] = Square("a ?", "circle", fill="#ff0000")
        return Scene(squares)


def test_what_is_printed_on_open_cells_has_grids_of_its_own():
    solution = np.add.outer([1, 2, 3, 4], range(5)) % 5
    puzzle = Puzzle(Printed(), Board(solution, np.arange(20).reshape(4, 5) > 0))
    with pytest.warns(UserWarning, match="states no rules"):
        task = fairgen.to_task(puzzle)
    grids = [" ".join(each.split()[:2]) for each in task["question"].split("\n\n")[2:-1:2]]
    assert grids == ["? 2", "(a_'?') 2", "#ff0000 ."]
    assert task["answer"].split() == [*map(str, solution.flat)]


@dataclass(frozen=True)
class Decorated(Latin):
    """Its odd cells stand out, known or not."""

    part: str = "look"
    odd: str = "circle"

    def clues(self, board, known):
        return board.solution % 2

    def scene(self, clues, known):
        def square(is_odd, n):
            return Square("" if n == UNKNOWN else str(n), **({self.part: self.odd} if is_odd else {}))

        squares = [[*map(square, *rows)] for rows in zip(clues, known, strict=True)]
        return Scene(squares, left=[[Square("2", colour="#ff0000"), 3]], rules="Mind the odd cells.")


@pytest.mark.parametrize(
    ("part", "odd", "sign"),
    [("look", "circle", "("), ("look", "covered", "^"), ("fill", "#cccccc", "#"), ("mark", "s", "s")],
)
def test_what_sets_a_cell_apart_is_a_clue_and_never_part_of_a_value(part, odd, sign):
    for result in fairgen.generate_many(Decorated(part=part, odd=odd), 8, seed=1):
        task, solution = fairgen.to_task(result), result.board.solution
        *_, layer, margin, ask = task["question"].split("\n\n")
        assert [sign in each for each in layer.split()] == [*(solution.ravel() % 2 == 1)]
        assert margin == "Left of row 0: 2 (in #ff0000) 3"
        assert ask.endswith('write "0", "1", "2", "3" or "4".')
        assert task["answer"].split() == [*map(str, solution.flat)]


def test_a_nonograms_givens_show_and_its_title_does_not():
    board = Board(grid("#. .#", ".#"), [[1, 1], [0, 0]])
    question = fairgen.to_task(Puzzle(Nonogram(2, 2), board, credits={"title": "Slash"}))["question"]
    assert "\n# .\n? ?\n" in question
    assert "Slash" not in question


def test_a_sudokus_steps_can_be_checked_though_they_pass_over_what_the_digits_rule_out():
    def sees(one, other):
        return one != other and any(
            [*map(eq, one, other), all(a // 3 == b // 3 for a, b in zip(one, other, strict=True))]
        )

    result = fairgen.generate(Sudoku(), seed=1, grade="expert")
    harder = (step for step in fairgen.explain(result, level=result.needs).steps if step.rule != "naked")
    known, struck = result.board.known(), defaultdict(set)
    for line in fairgen.to_task(result)["steps"]:
        if single := re.fullmatch(r"\[naked\] Every other .* row (\d), column (\d) is (\d)\.", line):
            *cell, value = map(int, single.groups())
            seen = {known[other] for other in np.ndindex(9, 9) if sees(tuple(cell), other)}
            assert {*range(1, 10)} - seen - struck[tuple(cell)] == {value}
            known[tuple(cell)] = value
            continue
        step = next(harder)
        assert line == f"[{step.rule}] {step.reason}"
        for cell, values in step.ruled_out.items():
            struck[cell] |= values
        for cell, value in step.cells.items():
            known[cell] = value
    assert np.array_equal(known, result.board.solution)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Puzzle(Nonogram(2, 2), Board(np.eye(2))), "only of a fair puzzle"),
        (lambda: quietly(Minesweeper(9, 9, 40), seed=1, attempts=1), "only of a fair puzzle"),
        (lambda: fairgen.generate(Latin(), seed=1), "has no scene"),
        (lambda: fairgen.generate(Sudoku(givens=81), seed=1), "nothing to deduce"),
        (lambda: Puzzle(Minesweeper(3, 1, 1, ()), Board([[0, 0, 1]])), "no start"),
    ],
)
def test_what_makes_no_sound_task_is_refused(make, cause):
    for call in fairgen.to_task, lambda puzzle: fairgen.score(puzzle, ""):
        with pytest.raises(InputError, match=cause):
            call(make())
