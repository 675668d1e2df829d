import csv
import subprocess
import sys
import warnings
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, DroppedWarning, InputError, Puzzle
from fairgen.puzzles.nonogram import Margins, Nonogram

PICTURE = [[1, 1, 0, 1], [0, 0, 0, 0], [0, 1, 1, 1]]
CLUES = Margins(rows=((2, 1), (), (3,)), columns=((1,), (1, 1), (1,), (1, 1)))
NON = "width 4\nheight 3\nrows\n2,1\n0\n3\ncolumns\n1\n1,1\n1\n1,1\n"
WRITTEN = {
    "grid": b"##.#\n....\n.###\n",
    "nin": b"4 3\n2 1\n0\n3\n1\n1 1\n1\n1 1\n",
    "mk": b"3 4\n2 1\n0\n3\n#\n1\n1 1\n1\n1 1\n",
    "tatham": b"4x3:1/1.1/1/1.1/2.1//3\n",
    "url": b"https://puzz.link/p?nonogram/4/3/1g111g1112h3g\n",
}
FORMATS = [*WRITTEN, "non", "xml"]


def load(data, puzzle=None, name="input"):
    (only,) = fairgen.parse(data, puzzle, name=name)
    return only


def puzzle_of(picture, shown=None, **fields):
    return Puzzle(Nonogram(*np.shape(picture)[::-1]), Board(picture, shown), **fields)


@st.composite
def pictures(draw):
    sides = st.sampled_from([1, 2, 3, 4, 7, 10, 16, 17, 41, 255])
    height, width = draw(st.lists(sides, min_size=2, max_size=2, unique=True))
    cells = np.random.default_rng(draw(st.integers(0, 999))).random((height, width)) < draw(st.floats(0, 1))
    cells[draw(st.integers(0, height - 1))] = draw(st.booleans())
    cells[:, draw(st.integers(0, width - 1))] = draw(st.booleans())
    return cells


@pytest.mark.parametrize(
    "data",
    [
        *WRITTEN.values(),
        NON,
        "height 3\nwidth 4\ncolumns\n1\n1, 1\n1\n1 1\nrows\n2, 1\n0\n3",
        "rows 3\n2,1\n0\n3\ncolumns 4\n1\n1,1\n1\n1,1",
        "width 4\nheight 3\n\nrows\n2,1\n\n3\n\ncolumns\n1\n1,1\n1\n1,1\n\n",
        "width 4\nheight 3\nrows\n\n2,1\n\n0\n\n3\n\ncolumns\n1\n1,1\n\n1\n1,1\n",
        "# a comment\nmaxrule 4\n" + NON + "saved 0101\n0101",
        NON.replace("width 4\n", ""),
        NON.replace("0\n", "0\n-- halfway\nsee below\n").replace("2,1", "2?,1; # the top"),
        b"3 4\n2 1\n\n3\n#\n1\n1 1\n1\n1 1\n",
        "http://pzv.jp/p.html?nonogram/4/3/1g111g1112h3g/",
    ],
)
def test_each_way_of_writing_the_example_reads_to_its_picture(data):
    puzzle = load(data)
    assert puzzle.first_view().clues == CLUES
    assert fairgen.check(puzzle).known.tolist() == PICTURE


@pytest.mark.parametrize("format", WRITTEN)
def test_the_example_is_written_as_other_programs_write_it(format):
    assert fairgen.write(load(NON), format) == WRITTEN[format]


def test_non_writes_an_empty_line_as_zero():
    assert fairgen.write(load(WRITTEN["tatham"]), "non").decode().split() == NON.split()


@pytest.mark.filterwarnings("ignore:.*NOT FAIR mark")
@pytest.mark.parametrize("format", FORMATS)
@given(picture=pictures())
@example(picture=np.zeros((1, 255), bool))
@example(picture=np.ones((255, 1), bool))
@example(picture=np.ones((10, 16), bool))
@example(picture=np.indices((3, 255)).sum(0) % 2 == 0)
def test_every_picture_round_trips(format, picture):
    back = load(fairgen.write(puzzle_of(picture), format), None if picture.any() else Nonogram)
    assert back.first_view().clues == Margins.of(picture)
    assert back.board == (Board(picture) if format in ("grid", "non", "xml") else None)


@pytest.mark.filterwarnings("ignore:.*NOT FAIR mark")
@given(picture=pictures(), share=st.sampled_from([0.01, 0.04, 0.5, 1]))
def test_given_cells_round_trip_through_a_pattern_id(picture, share):
    puzzle = puzzle_of(picture, np.random.default_rng(0).random(picture.shape) < share)
    assert np.array_equal(load(fairgen.write(puzzle, "tatham")).position.known, puzzle.board.known())


def test_a_given_cell_settles_what_the_clues_leave_open():
    puzzle = load("2x2:1/1/1/1,Ad")
    assert puzzle.position.known.tolist() == [[1, UNKNOWN], [UNKNOWN, UNKNOWN]]
    with pytest.warns(DroppedWarning, match="the given cells"):
        assert fairgen.write(puzzle, "grid") == b"#.\n.#\n"
    with pytest.raises(InputError, match="no solution"):
        fairgen.write(load("2x2:1/1/1/1"), "grid")


def test_a_goal_that_agrees_is_the_solution():
    puzzle = load(NON + 'goal "110100000111"')
    assert (puzzle.board, puzzle.notes) == (Board(PICTURE), ())


@pytest.mark.parametrize(
    ("goal", "fault"),
    [("110100010111", "row 1 has 1 where its clue is 0"), ("110100001110", "column 0 has 1 1 where")],
)
def test_a_goal_that_disagrees_leaves_the_clues_and_a_note(goal, fault):
    puzzle = load(f"{NON}goal {goal}")
    assert puzzle.position.clues == CLUES
    assert fault in puzzle.notes[0]


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_keeps_each_credit_or_warns_that_it_is_dropped(format):
    credits = {"title": '"Café"\r\n<b>&amp; rows', "author": "Zoë", "copyright": "© 2020", "license": "CC0"}
    with warnings.catch_warnings(record=True, action="always") as caught:
        back = load(fairgen.write(puzzle_of(PICTURE, credits=credits), format))
    kept = {"non": [*credits], "xml": ["title", "author", "copyright"]}.get(format, [])
    assert back.credits == {name: credits[name] for name in kept}
    assert [name for name in credits if not any(name in str(each.message) for each in caught)] == kept


@pytest.mark.parametrize("format", ["non", "xml"])
@given(title=st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"], include_characters="\t\r\n")))
def test_any_title_round_trips_as_text(format, title):
    credits = {"title": f"<{title}>"}
    assert load(fairgen.write(replace(load(NON), credits=credits), format)).credits == credits


def test_non_credits_may_be_bare_or_hold_entities():
    puzzle = load(f'title cut&copy\nby "Zo&euml;"\ncopyright "&#169; Zoë"\n{NON}')
    assert puzzle.credits == {"title": "cut&copy", "author": "Zoë", "copyright": "© Zoë"}


def test_a_wrong_extension_never_swaps_the_sides():
    assert load(WRITTEN["mk"], name="a.nin").position.clues == CLUES
    with pytest.raises(InputError, match="no # between"):
        load(WRITTEN["mk"].replace(b"#", b""), name="a.mk")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("##.\n\n#.", "line 3: this row has 2 cells"),
        (NON[: NON.index("columns")], "line 6: the file ends with no columns"),
        (NON[:-7], "line 7: the width is 4, but 2 columns follow"),
        (NON.replace("\n3\n", "\n3\n1\n"), "line 3: the height is 3, but 4 rows follow"),
        (NON.replace("2,1", "2,2"), "line 4: the clue '2 2' needs 5 cells, but its line has 4"),
        (NON.replace("2,1", "1,1"), "line 11: the rows total 5 but the columns total 6"),
        (NON.replace("2,1", "2,-1"), "line 4: a block must be a whole number"),
        (NON.replace("2,1", "\uff12,1"), "line 4: a block must be a whole number"),
        (WRITTEN["nin"].replace(b"2 1", b"2a 1b"), "line 2: this is a colour puzzle"),
        (NON.replace("width 4", "width 256"), "line 1: the width .* 1 to 255; got '256'"),
        (NON.replace("width 4", "width " + "9" * 5000), "line 1: the width .* 1 to 255"),
        (NON.replace("rows", "rows 2"), "line 3: the height is given as both 2 and 3"),
        (NON + "\n" * 10_000, "at most 10000 lines"),
        (NON + NON, "line 12: width was already given on line 1"),
        (NON + 'goal "1101', "line 12: the goal has 4 cells, but 4x3 takes 12"),
        (WRITTEN["nin"][:-4], "line 7: 4x3 takes 7 clues.* got 6"),
        ("1000000 1000000\n1", "line 1: the width"),
        (WRITTEN["mk"][:-4], "line 8: the width is 4, but 3 clues follow"),
        (WRITTEN["mk"].replace(b"3 4", b"4 3"), "line 5: the height, which comes first, is 4"),
        ("4x3:1/1.1/1/1.1/2.1/", "4x3 takes 7 clues; got 6"),
        ("2x2:1/1/1/1\n2x2:3/1/1/1", "line 2: the clue '3' needs 3 cells"),
        ("2x2:1/1/1/1,Ab", "given cells are cut short"),
        ("2x2:1/1/1/1,Ae", "given cells run past"),
        ("15x15#12345", "random seed"),
        (WRITTEN["url"][:-3], "cut short: they fill 12 of the 14 slots"),
        (WRITTEN["url"].strip() + b"z", "run past the 14 slots"),
        ("https://puzz.link/p?nonogram/4/3/1g.1", "cannot be read from '.1' on"),
        ("https://puzz.link/p?nonogram/4000/3/z", "the width"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_broken_file_gets_its_name_line_and_cause(data, message):
    with pytest.raises(InputError, match=rf"^broken\b.*{message}"):
        load(data, name="broken")


def test_converting_clues_leaves_numba_unimported():
    script = f"""
import sys, fairgen
(puzzle,) = fairgen.parse({NON + "goal 110100000111"!r})
for format in "xml", "non", "nin", "mk", "tatham", "url":
    (puzzle,) = fairgen.parse(fairgen.write(puzzle, format))
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_every_real_puzzle_gets_the_verdict_of_an_independent_solver(corpus):
    rows = list(csv.DictReader((corpus / "expected.csv").read_text().splitlines()))
    assert len(rows) > 50
    for row in rows:
        if row["verdict"] in ("colour", "triangular"):
            with pytest.raises(InputError, match=f"is a {row['verdict']} puzzle"):
                list(fairgen.read(corpus / row["file"], Nonogram))
            continue
        (puzzle,) = fairgen.read(corpus / row["file"])
        report = fairgen.check(puzzle, level="line")
        found = row["file"], puzzle.sampler.width, puzzle.sampler.height, report.verdict, report.undecided
        assert list(map(str, found)) == list(row.values())
        assert not puzzle.notes


def run(command, *arguments):
    return subprocess.run([command, "--generate", *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("size", ["15x10", "7x12", "20x15", "3x2"])
def test_tathams_ids_are_fair_and_are_written_back_unchanged(program, size):
    ids = run(program("sgt-pattern"), "50", size).stdout
    puzzles = fairgen.parse(ids)
    assert [fairgen.check(puzzle).verdict for puzzle in puzzles] == ["fair"] * 50
    assert b"".join(fairgen.write(puzzle, "tatham") for puzzle in puzzles).decode() == ids


@pytest.mark.parametrize("shape", [(3, 4), (1, 255), (255, 1), (13, 25)])
@pytest.mark.parametrize("every", [0, 1, 25, 26, 51])
def test_tathams_program_accepts_our_ids_but_not_one_with_a_clue_missing(program, shape, every):
    shown = np.zeros(shape, bool)
    if every:
        shown.ravel()[::every] = True
    text = fairgen.write(puzzle_of(np.tri(*shape, -1), shown), "tatham").decode().strip()
    assert run(program("sgt-pattern"), "1", text).stdout.strip() == text
    assert run(program("sgt-pattern"), "1", text.replace("/", "", 1)).returncode != 0
