import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fairgen import InputError
from fairgen.render import to_svg
from tests.render.samples import BOOT, NAMES, ambiguous, clues_only, minesweeper, nonogram, sudoku, wordy


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(svg):
    return [each.text for each in elements(svg, "text")]


def lines_of_text(svg, along, across):
    """The labels, grouped by one coordinate and sorted by the other."""
    lines = {}
    for each in sorted(elements(svg, "text"), key=lambda each: float(each.get(across))):
        lines.setdefault(float(each.get(along)), []).append(each.text)
    return [" ".join(lines[at]) for at in sorted(lines)]


def test_clues_read_in_order_beside_their_rows_and_above_their_columns():
    svg = to_svg(nonogram(["#.##", "....", "##.#"]))
    assert lines_of_text(svg, "y", "x")[-3:] == ["1 2", "0", "2 1"]
    assert lines_of_text(svg, "x", "y")[-4:] == ["1 1", "1", "1", "1 1"]


@pytest.mark.parametrize(
    ("make", "across", "down"), [(nonogram, [0, 5, 7], [0, 5, 6]), (sudoku, *[[0, 3, 6, 9]] * 2)]
)
def test_heavy_lines_enclose_each_box(make, across, down):
    rects = elements(to_svg(make()), "rect")
    for at, thickness, expected in (("x", "width", across), ("y", "height", down)):
        heavy = [float(each.get(at)) for each in rects if each.get(thickness) == "2"]
        assert [(each - heavy[0]) / 32 for each in heavy] == expected


def test_sudoku_shows_its_givens_and_its_answer_every_digit():
    assert len(texts(to_svg(sudoku(50)))) == 50
    assert sorted(texts(to_svg(sudoku(50), solution=True))) == sorted("123456789" * 9)


def test_mines_are_drawn_only_in_the_answer():
    assert not elements(to_svg(minesweeper()), "line")
    assert len(elements(to_svg(minesweeper(), solution=True), "line")) == 3 * 4  # spikes


def test_markup_in_a_title_or_a_cell_stays_text():
    svg = to_svg(nonogram(title='<b>& "x"', author="]]><i>"), solution=True)
    assert {'<b>& "x"', "By ]]><i>"} <= set(texts(svg))
    assert texts(to_svg(wordy(2, 1))) == ["<b>&word"] * 2


def test_characters_that_xml_bans_are_spelled_out():
    assert r"a\x00\ud800[U+FFFF]" in texts(to_svg(nonogram(title="a\0\ud800\uffff"), solution=True))


def test_the_title_comes_only_with_the_answer_and_the_author_with_both():
    puzzle = nonogram(title="Boot", author=NAMES)
    assert "Boot" not in to_svg(puzzle)
    assert NAMES in " ".join(texts(to_svg(puzzle)))
    assert "Boot" in texts(to_svg(puzzle, solution=True))


@pytest.mark.parametrize("solution", [False, True])
def test_only_a_board_that_falls_short_is_marked(solution):
    assert "NOT FAIR: 4 cells undecided" in " ".join(texts(to_svg(ambiguous(), solution=solution)))
    assert "MISSED: mix" in texts(to_svg(replace(nonogram(), missed=("mix",)), solution=solution))
    assert all(text.isdigit() for text in texts(to_svg(nonogram(), solution=solution)))


def test_a_file_of_clues_gets_its_answer_from_the_rules():
    assert to_svg(clues_only(nonogram(BOOT)), solution=True) == to_svg(nonogram(BOOT), solution=True)
    with pytest.raises(InputError, match="no solution"):
        to_svg(clues_only(ambiguous()), solution=True)


def test_svg_needs_no_extra_and_the_others_say_how_to_get_theirs():
    script = """
import sys
sys.modules.update(PIL=None, reportlab=None)
import fairgen.render as render
print("numba" in sys.modules)
from tests.render.samples import fairgen, sudoku
print(render.to_svg(sudoku())[:4])
for draw in (render.to_png, lambda puzzle: render.to_book([puzzle])):
    try:
        draw(sudoku())
    except fairgen.FairgenError as error:
        print('pip install ".[print]"' in str(error))
"""
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=root, check=True)
    assert run.stdout.split() == ["False", "<svg", "True", "True"]
