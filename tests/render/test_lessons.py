import re
from dataclasses import dataclass, replace

import numpy as np
import pypdfium2
import pytest

import fairgen
from fairgen import Board, Puzzle
from fairgen.puzzles.calcudoku import Calcudoku
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.sudoku import Sudoku
from fairgen.render import to_book, to_svg
from fairgen.render.book.examples import worked
from fairgen.render.book.methods import method_of
from fairgen.render.fonts import bundled
from fairgen.render.text import Paragraph
from tests.render.books import section
from tests.render.samples import grid, nonogram, sudoku


def topics(pdf):
    topic = r"(Easy|Medium|Hard|Expert): (.*?) [A-Z].*?Puzzle (\d+) is the first"
    return re.findall(topic, section(pdf, "Rules"))


def with_an_empty_given():
    """Only the given tells the two diagonals apart."""
    return Puzzle(
        Nonogram(5, 3), Board(grid(["#..##", ".#.##", "...##"], "#"), grid([".#...", *["." * 5] * 2], "#"))
    )


def test_each_kind_has_its_rules_and_a_worked_example():
    pdf = to_book(
        [nonogram(), sudoku(), fairgen.generate(ColourNonogram(), seed=1)], keep_order=True, paper="6x9in"
    )
    plain, digits, coloured = (section(pdf, f"Rules: {kind}") for kind in ("Nonogram", "Sudoku", "Colour"))
    assert re.match(r"Rules: Nonogram Shade cells.* small example.* 3\. In .* until it is solved", plain)
    assert not re.search(r"(?i)(row|column) 0|\(0, |, 0\)", plain + digits + coloured)
    assert re.match(r"Rules: Sudoku Fill in.* small example.* 3\. .* until it is solved", digits)
    assert re.match(r"Rules: Colour Nonogram .* may touch.* 3\. In .* until it is solved", coloured)
    assert "which come next" not in plain


def test_a_kind_with_no_small_board_shows_how_its_easiest_puzzle_begins():
    large = [fairgen.generate(Sudoku(givens, 12), seed=1, level="naked") for givens in (100, 130)]
    assert "Here is how puzzle 2 begins" in section(to_book(large, keep_order=True), "Rules")


def test_a_book_of_probe_puzzles_teaches_probing():
    hard = fairgen.generate(
        Nonogram(12, 9), seed=1, level="probe", bands={"line": (1, None), "probe": (1, 1)}
    )
    pdf = to_book([hard, nonogram()])
    assert topics(pdf) == [("Easy", "Overlap", "1"), ("Medium", "Every way", "2"), ("Hard", "What if?", "2")]
    assert re.search(r"which come next.*try every way.*pencil a cell in.*Suppose that", section(pdf, "Rules"))
    assert "is from puzzle" not in section(pdf, "Rules")


def test_every_rule_that_some_sudoku_takes_is_taught_once():
    results = [fairgen.generate(Sudoku(), seed=14, grade=grade) for grade in ("medium", "hard", "expert")]
    pdf = to_book(results)
    assert {rule for each in results for rule in each.profile} == {"naked", "hidden", "pair", "xy-wing"}
    assert topics(pdf) == [
        ("Easy", "Naked single", "1"),
        ("Medium", "Hidden single", "1"),
        ("Hard", "Pair", "2"),
        ("Expert", "XY-wing", "3"),
    ]


@pytest.mark.parametrize("name", [each for each in fairgen.installed() if "minesweeper" not in each])
def test_every_rule_of_a_built_in_kind_is_put_in_words_of_its_own(name):
    solver = fairgen.load(name).solver
    rules = [*solver.levels.values()][-1]
    titles, texts = zip(*(method_of(solver, rule) for rule in rules), strict=True)
    assert len({*titles}) == len({*texts} - {""}) == len(rules)


@dataclass(frozen=True)
class OnlyRead(Sudoku):
    """It cannot draw a board, nor a scene that lacks its givens."""

    def draw(self, rng):
        raise NotImplementedError

    def scene(self, clues, known):
        assert (known > 0).any()
        return super().scene(clues, known)


def test_a_plugin_that_only_reads_its_boards_is_taught_from_them():
    text = section(to_book([replace(sudoku(), sampler=OnlyRead(50))]), "Rules")
    assert re.search("they are given.*Here is how puzzle 1 begins", text)


def test_a_long_hint_is_cut_to_one_step_by_its_rule():
    puzzle = fairgen.generate(Calcudoku(), seed=1, grade="expert").puzzle
    long = next(each for each in worked(puzzle, "chain") if each.hint.rule == "chain")
    at, step = next((at, each) for at, each in enumerate(long.hint.steps) if each.rule == "chain")
    move = long.move_by("chain")
    assert move.text.endswith(step.reason)
    assert len(move.text) < len(long.hint.reason) / 2
    told = [each for each in long.hint.steps[:at] if each.reason in long.hint.reason]
    assert told
    assert all(f"{cell} is not" in move.text for each in told for cell in each.ruled_out)
    assert set(move.marked) == set(step.cells or step.ruled_out)


def test_givens_are_explained_where_there_are_some():
    text = section(to_book([nonogram(), with_an_empty_given()], keep_order=True), "Rules")
    assert re.search("as in puzzle 2, they are given.*A cross marks a cell that is known to be empty", text)
    walls = fairgen.generate("light-up", seed=1, grade="easy")
    assert "are given" not in section(to_book([nonogram(), walls]), "Rules")


def test_a_given_empty_cell_shows_on_paper():
    puzzle = with_an_empty_given()
    assert to_svg(puzzle).count("<line") == 2
    assert "<line" not in to_svg(puzzle, solution=True) + to_svg(nonogram())
    page = pypdfium2.PdfDocument(to_book([puzzle]))[1]
    paths = (
        np.reshape(each.get_bounds(), (2, 2)) for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
    )
    assert sum(bool((high - low > 10).all() and (high - low < 25).all()) for low, high in paths) == 2


@pytest.mark.parametrize("name", ["(12, 3)", "row 12, column 3", "Row 7", "column 10"])
def test_the_name_of_a_place_never_breaks_across_lines(name):
    text = f"So the edge above {name} is blank, as is {name}."
    for width in range(90, 200, 3):
        lines = Paragraph.wrap(text, bundled(), 9, width).lines
        assert " ".join(lines) == text
        assert sum(line.count(name) for line in lines) == 2
