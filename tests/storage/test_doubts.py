"""Files that a hasty reader would take for another puzzle. Each is read exactly, or gets a true message."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import fairgen
from fairgen import InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Margins, Nonogram
from tests.storage.test_reading import SAVED_AS
from tests.support import grid

FOLDER = Path(__file__).with_name("doubts")
BOAT = "###.#. .##### ...... #.###."
READ = {
    "levels-by-name.json": {"boat": BOAT, "board": ".#.#. ##### .###.", "cat": "#.# ###"},
    "levels-mixed.json": {"tutorial": "## #.", "boat": BOAT, "cat": "#.# ###"},
    "two-untitled.json": ["###.#. .#####", ".#.#. #####"],
    "two-grids.txt": [BOAT, ".#..#. ###### .####. ..##.."],
    "double.txt": [BOAT],
    "trailing.csv": [BOAT],
    "indented.txt": ["###.#. .##### .#.... #.###."],
    "underlined.txt": {"Boat": ".##. #### .##."},
    "quoted-x.csv": ["#.# .#. #.#"],
    "bullets.txt": [BOAT],
    "row-numbered.txt": [BOAT],
    "null-and-zero.json": {"Slash": "#. .#"},
    "columns-first.txt": ["### ..# ..# ..# ..#"],
}
NOTICES = {
    "double.txt": "each two characters were read as one cell",
    "trailing.csv": "blank edges were left out",
    "indented.txt": "blank edges were left out",
    "underlined.txt": "line 2 was read as an underline",
    "columns-first.txt": "read as nin, with rows first. If columns come first, .* put Columns: and Rows:",
}
REFUSED = {
    "blankline.csv": "line 3: this empty line could be a blank row",
    "big-x-small-x.txt": "the cells are 'X' and 'x': say which symbol is filled with --filled",
    "greys.csv": "the cells are '0' and '255': say which symbol is filled with --filled",
    "blank-edges.txt": "line 2: this blank line could be an empty clue or a spacer",
    "palette-from-zero.json": "0 could be a blank cell or the palette's first colour",
    "columns-first-wide.txt": "the clues would fit with columns first",
    "top-and-side.txt": "not in a puzzle format .* clues with other labels",
    "colour-clues.toml": "not in a puzzle format .* clues with other labels, or other keys",
    "mines-header.txt": "line 2: this row has 2 cells, but the grid is 5 wide",
    "mines-position.txt": "position in which '-' is a covered cell: give .* with --mines",
}


def read(name, **said):
    return list(fairgen.read(FOLDER / name, **said))


def seen(puzzles):
    return [(each.credits.get("title"), each.sampler.name, each.first_view().clues) for each in puzzles]


@pytest.mark.parametrize("name", READ)
def test_it_is_read_exactly_and_says_how(name):
    drawn = READ[name].items() if isinstance(READ[name], dict) else [(None, each) for each in READ[name]]
    puzzles = read(name)
    assert seen(puzzles) == [(title, "nonogram", Margins.of(grid(rows, ".#"))) for title, rows in drawn]
    assert re.search(NOTICES.get(name, "^$"), "".join(note for each in puzzles for note in each.notes))


@pytest.mark.parametrize("name", REFUSED)
def test_it_gets_a_question_or_its_true_cause(name):
    with pytest.raises(InputError, match=REFUSED[name]):
        read(name)


@pytest.mark.parametrize("way", ["byte-order mark", "CRLF", "CR", "UTF-16", "UTF-32", "no last newline"])
@pytest.mark.parametrize("name", READ)
def test_it_reads_the_same_however_it_was_saved(name, way):
    assert seen(fairgen.parse(SAVED_AS[way]((FOLDER / name).read_text("utf-8")))) == seen(read(name))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name(encoding):
    with pytest.raises(InputError, match="UTF-16 with no byte-order mark"):
        fairgen.parse((FOLDER / "bullets.txt").read_text().encode(encoding), name="boat.non")


@pytest.mark.parametrize(("name", "filled"), [("big-x-small-x.txt", "X"), ("greys.csv", "0")])
def test_the_flag_settles_which_symbol_is_filled(name, filled):
    assert read(name, filled=filled)[0].board.solution.tolist() == grid(BOAT, ".#").tolist()


def test_a_palettes_only_colour_on_null_has_two_solutions():
    report = fairgen.check(*read("null-and-zero.json"), exact=True)
    assert (report.exact, len(report.solutions)) == ("guess", 2)


@pytest.mark.parametrize(
    ("name", "filled", "rows"),
    [
        ("palette-from-zero.json", "0", "abb baa"),
        ("palette-with-white.json", None, "aa. baa bb."),
    ],
)
def test_a_picture_takes_its_colours_from_its_palette(name, filled, rows):
    (puzzle,) = read(name, filled=filled)
    assert list(puzzle.sampler.palette) == ["#cc2200", "#0033cc"]
    assert puzzle.board.solution.tolist() == grid(rows, ".ab").tolist()


def test_a_letter_after_a_space_is_a_colour():
    assert fairgen.check(*read("colour-words.txt")).known.tolist() == grid("r.b ... b.r", ".br").tolist()


def test_a_typed_position_takes_its_count_of_mines(run):
    answer = json.loads(run(f"check {FOLDER / 'mines-position.txt'} --mines 2 --exact --format json").out)
    known = fairgen.check(*read("mines-position.txt", mines=2), exact=True).known
    assert (answer["puzzle"], known[:, 2].tolist()) == ("minesweeper", [0, 1, 0])
    assert "from 0 to 6; got 7" in run(f"check {FOLDER / 'mines-position.txt'} --mines 7").err


@pytest.mark.parametrize("command", ["check", "hint", "explain"])
def test_an_answer_names_what_was_read(command, run):
    assert "6x4 nonogram, read as non" in run(f"{command} {FOLDER / 'bullets.txt'}").out.splitlines()[0]
    answer = json.loads(run(f"{command} 5x4:0,0,u08050 --format json").out)
    assert [answer[key] for key in ("puzzle", "width", "height", "read_as")] == [
        "minesweeper",
        5,
        4,
        "tatham",
    ]


class Sudoku(Nonogram.__base__):
    """A kind with no formats of its own."""

    name = "sudoku"


@pytest.mark.parametrize(
    "path", [*FOLDER.iterdir(), *FOLDER.with_name("inputs").iterdir()], ids=Path.name.fget
)
def test_an_error_speaks_of_the_kind_that_was_asked_for(path):
    with pytest.raises(InputError, match="sudoku") as refusal:
        fairgen.parse(path.read_bytes(), Sudoku)
    assert not re.search("mines|Rows:|nonogram|grid", str(refusal.value).replace("saved nonogram", ""))


def test_digits_that_cannot_be_a_minesweepers_are_not_blamed_on_mines():
    with pytest.raises(InputError, match="the grid has 5 symbols"):
        fairgen.parse("1 _ _ 4\n_ 4 1 _\n2 _ _ 3")


def test_a_real_collection_is_within_the_limits():
    pictures = np.random.default_rng(0).integers(0, 2, (1758, 15, 15), np.int8)
    margins = [*map(Margins.of, pictures)]
    text = json.dumps(
        [{"id": at, "rows": each.rows, "cols": each.columns} for at, each in enumerate(margins)]
    )
    assert [each.first_view().clues for each in fairgen.parse(text + " " * 500_000)] == margins


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5x4q1:u08050", "'q1'"),
        ("https://example.org/JSMinesweeper/index.html?analysis=5x4x3-abc", "JSMinesweeper's analysis links"),
    ],
)
def test_what_a_named_format_does_not_know_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=message):
        fairgen.parse(text, Minesweeper)


def test_a_goal_in_xml_may_have_spaces():
    (puzzle,) = fairgen.parse("#.\n##")
    text = fairgen.write(puzzle, "xml").decode()
    spaced = re.sub(r"\|(.)(.)\|", r"| \1 \2 |", text)
    assert (spaced != text, fairgen.parse(spaced)[0].board) == (True, puzzle.board)


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_called_empty_and_nothing_else(data, caplog):
    with pytest.raises(fairgen.InputError, match=r"^input: empty$"):
        fairgen.parse(data)
    assert caplog.messages == []
