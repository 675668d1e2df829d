import csv
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import Board, InputError, Puzzle, Rng
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from tests.support import grid

BOARD = Board(grid("aab. .bba", ".ab"))
NON = "width 4\nheight 2\ncolor a #d03020\ncolor b #2050c0\nrows\n2a,1b\n2b,1a\ncolumns\n1a\n1a,1b\n2b\n1a\n"
PUZZLE = Puzzle(ColourNonogram(4, 2, fill=0.75, palette=("#d03020", "#2050c0")), BOARD)
XML = fairgen.write(PUZZLE, "xml").decode()


def quietly_written(puzzle, format):
    with warnings.catch_warnings(action="ignore", category=fairgen.DroppedWarning):
        return fairgen.write(puzzle, format)


def whole(puzzle):
    (again,) = fairgen.parse(fairgen.write(puzzle, "json"))
    return again.sampler, again.board


@pytest.mark.parametrize(
    "text",
    [
        NON,
        NON + 'goal "aab00bba"',
        NON.replace("a", "r").replace(",", " "),
        NON.replace("color", "Colour").replace("#2050c0", '"2050C0"'),
        XML,
        XML.replace('defaultcolor="white"', 'defaultcolor="a"').replace(' color="a"', ""),
        XML[: XML.index("<clues")] + XML[XML.index("<solution") :],
    ],
)
def test_a_colour_file_reads_in_any_of_its_forms(text):
    assert whole(*fairgen.parse(text)) == (PUZZLE.sampler, BOARD)


def test_a_letter_with_no_colour_comes_last_and_takes_a_usual_one():
    sampler, board = whole(*fairgen.parse(NON.replace("color a #d03020\n", "")))
    assert (sampler.palette, board) == (("#2050c0", "#d03020"), Board(grid("bba. .aab", ".ab")))


@pytest.mark.parametrize("format", ["non", "xml"])
@given(st.integers(3, 12), st.integers(3, 9), st.integers(2, 15), st.integers(0, 2**32))
def test_any_board_survives_a_round_trip(format, width, height, colours, key):
    rng = Rng(key)
    cells = [1, colours, *(rng.below(colours + 1) for _ in range(width * height - 2))]
    puzzle = Puzzle(ColourNonogram(width, height, colours), Board(np.reshape(cells, (height, width))))
    (again,) = fairgen.parse(quietly_written(puzzle, format))
    assert (again.sampler.palette, again.board, again.notes) == (puzzle.sampler.palette, puzzle.board, ())


def test_the_colour_puzzles_of_the_corpus_are_fair_and_survive_each_format(corpus):
    rows = [
        row
        for row in csv.DictReader((corpus / "expected.csv").read_text().splitlines())
        if row["verdict"] == "colour"
    ]
    assert len(rows) == 6
    for row in rows:
        (puzzle,) = fairgen.read(corpus / row["file"])
        assert (puzzle.sampler.colours, puzzle.shape) == (2, (int(row["height"]), int(row["width"])))
        assert (fairgen.check(puzzle).verdict, puzzle.notes) == ("fair", ())
        assert puzzle.credits["description"]
        for format in "non", "xml", "json", "id":
            (again,) = fairgen.parse(quietly_written(puzzle, format))
            assert whole(again) == whole(puzzle)
            assert again.credits == puzzle.credits or format in ("non", "id")


@pytest.mark.parametrize(
    "text",
    [
        'width 2\nheight 1\ncolor r #f00\nrows\n1r\ncolumns\n1r\n0\ngoal "r0"',
        "width 2\nheight 1\ncolor r #f00\nrows\n1\ncolumns\n1\n0",
        '<puzzle><color name="red" char="r">f00</color><clues type="rows"><line><count>1</count></line>'
        "</clues><solution><image>|r.|</image></solution></puzzle>",
        fairgen.write(Puzzle(ColourNonogram(2, 1, 3), Board([[2, 0]])), "xml"),
    ],
)
def test_a_file_with_one_block_colour_is_a_nonogram(text):
    (puzzle,) = fairgen.parse(text)
    assert whole(puzzle) == (Nonogram(2, 1), Board([[1, 0]]))


def test_a_set_may_mix_both_kinds():
    plain = "<puzzle><solution><image>|X.|</image></solution></puzzle></puzzleset>"
    assert [each.sampler.name for each in fairgen.parse(XML.replace("</puzzleset>", plain))] == [
        "colour-nonogram",
        "nonogram",
    ]


def test_blocks_with_no_letter_are_black_among_others():
    (puzzle,) = fairgen.parse(NON.replace("color b #2050c0\n", "").replace("b", "") + 'goal "aa10011a"')
    assert (puzzle.sampler.palette, puzzle.board) == (("#d03020", "#000000"), BOARD)


def test_xml_is_written_as_number_loom_needs_it():
    root = ElementTree.fromstring(XML)
    assert root.find("puzzle").get("defaultcolor") == "white"
    assert [color.text for color in root.iter("color")] == ["ffffff", "d03020", "2050c0"]
    assert {count.get("color") for count in root.iter("count")} == {"a", "b"}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (NON + 'goal "bba00aab"', "row 0 has 2b 1a where its clue is 2a 1b"),
        (XML.replace("ffffff", "000"), "the background is '000', and will be drawn white"),
    ],
)
def test_what_is_left_out_is_noted(text, note):
    assert note in fairgen.parse(text)[0].notes[0]


MANY = ",".join(f"1{letter}" for letter in "abcdefghijklmnop")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NON.replace("#d03020", "red"), "line 3: a colour is three or six hex digits"),
        (NON.replace("2a,1b", "2a,2a"), "line 6: the clue '2 2' needs 5 cells, but its line has 4"),
        (NON.replace("2a,1b", "1a,2b"), "line 12: the rows total 2 of colour 'a' but the columns total 3"),
        (NON + 'goal "aac00bba"', "line 13: this goal is written in 0 and a and b; got 'c00bba'"),
        (
            f"width 16\nheight 1\nrows\n{MANY}\ncolumns\n" + MANY.replace(",", "\n"),
            "at most 15 colours; got 16",
        ),
        (XML.replace(' color="a"', ""), "line 8: a block has the colour of the background"),
        (XML.replace("d03020", "d0302"), "line 5: a colour is three or six hex digits"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=f"^broken.*{cause}"):
        fairgen.parse(text, name="broken")


@pytest.mark.parametrize("text", [NON, XML])
def test_colour_is_refused_where_black_and_white_was_asked_for(text):
    with pytest.raises(InputError, match="this is a colour puzzle"):
        fairgen.parse(text, Nonogram)


def test_the_description_shows_only_with_the_answer(run):
    text = XML.replace("<color", "<description>A snake</description><color", 1).encode()
    for format in "text", "svg":
        shown = [run(f"convert - --to {format} {more}", text).out for more in ("", "--solution")]
        assert ["A snake" in each for each in shown] == [False, True]
