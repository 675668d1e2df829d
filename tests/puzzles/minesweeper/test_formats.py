import subprocess
import warnings

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, Board, DroppedWarning, InputError, Puzzle
from fairgen.puzzles.minesweeper import Minesweeper

LAYOUT = [[0, 0, 0, 0, 1], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0], [1, 0, 0, 0, 0]]
WRITTEN = {
    "grid": b"....*\n.....\n...*.\n*....\n",
    "mbf": bytes([5, 4, 0, 3, 4, 0, 3, 2, 0, 3]),
    "mbf-hex": b"05 04 00 03 04 00 03 02 00 03\n",
    "tatham": b"5x4:0,0,u08050\n",
    "url": b"https://llamasweeper.com/#/game/board-editor?b=54&m=102g\n",
    "mine": b"5x4x3\n0001M\n0012H\n111MH\nMHHHH\n",
}


def load(data, puzzle=None, name="input"):
    (only,) = fairgen.parse(data, puzzle, name=name)
    return only


def save(puzzle, format):
    with warnings.catch_warnings(action="ignore", category=DroppedWarning):
        return fairgen.write(puzzle, format)


def puzzle_of(mines, start=()):
    mines = np.array(mines, bool)
    shown = np.zeros_like(mines)
    if start:
        shown[start] = True
    return Puzzle(Minesweeper(*mines.shape[::-1], int(mines.sum()), start), Board(mines, shown))


@st.composite
def layouts(draw):
    sides = st.sampled_from([1, 2, 3, 5, 9, 10, 16, 30, 34, 123, 254, 255])
    height, width = draw(st.lists(sides, min_size=2, max_size=2, unique=True))
    mines = np.random.default_rng(draw(st.integers(0, 999))).random((height, width)) < draw(st.floats(0, 1))
    mines[draw(st.integers(0, height - 1))] = draw(st.booleans())
    mines[:, draw(st.integers(0, width - 1))] = draw(st.booleans())
    return mines


@pytest.mark.parametrize(
    "data",
    [
        *WRITTEN.values(),
        "0001*\n00122\n111*1\n*1111",
        "0 0 0 1 *\n. . 1 2 .\n. . . * .\n* . . . .",
        "05040003000303020400",
        "05 04 00 03\n04 00\n03 02\n00 03",
        "5x4:0,0,m6f397",
        "5x4n3:0,0,08050",
        "5x4:u08050",
        "5x4:m6F397",
        "5x4:08050",
        "https://example.org/calculator/?m=102g&b=54#top",
        "5x4x3\n0001?\n0012h\n111?H\nmHHHH",
    ],
)
def test_each_way_of_writing_the_example_reads_to_its_board(data):
    assert load(data).board.solution.tolist() == LAYOUT


@pytest.mark.parametrize("format", WRITTEN)
def test_the_example_is_written_as_other_programs_write_it(format):
    assert save(puzzle_of(LAYOUT, (0, 0)), format) == WRITTEN[format]


@pytest.mark.parametrize("format", WRITTEN)
def test_a_format_keeps_the_start_or_warns_that_it_is_dropped(format):
    with warnings.catch_warnings(record=True, action="always") as caught:
        back = load(fairgen.write(puzzle_of(LAYOUT, (0, 0)), format))
    keeps = format in ("tatham", "mine")
    assert (back.sampler.start, back.lacks_start) == (((0, 0), False) if keeps else ((), True))
    assert [str(each.message) for each in caught] == ([] if keeps else [f"{format} cannot hold the start"])


@pytest.mark.parametrize("format", WRITTEN)
@settings(max_examples=20)
@given(mines=layouts())
@example(mines=np.ones((255, 254), bool))
@example(mines=np.eye(254, 255, dtype=bool))  # as MBF, it opens with a UTF-16 byte-order mark
@example(mines=np.eye(34, 123, dtype=bool))  # and this one opens with {"
@example(mines=np.eye(10, 123, dtype=bool))
@example(mines=np.ones((1, 1), bool))
def test_every_layout_round_trips(format, mines):
    back = load(save(puzzle_of(mines), format), None if mines.any() else Minesweeper)
    assert back.board == Board(mines)
    assert back.sampler == Minesweeper(*mines.shape[::-1], int(mines.sum()), start=())


@pytest.mark.parametrize("format", ["tatham", "mine"])
@given(mines=layouts(), place=st.integers(0, 2**16))
def test_the_opening_round_trips(format, mines, place):
    mines = mines[:20, :31]
    row, column = divmod(place % mines.size, mines.shape[1])
    mines[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = False
    puzzle = puzzle_of(mines, (row, column))
    back = load(save(puzzle, format))
    assert np.array_equal(back.board.solution, mines)
    assert np.array_equal(back.first_view().known, puzzle.first_view().known)
    assert format == "mine" or back.sampler.start == (row, column)


@pytest.mark.parametrize(
    ("width", "height", "size"),
    [(9, 9, "1"), (16, 16, "2"), (30, 16, "3"), (30, 9, "3009"), (16, 30, "1630"), (1, 255, "001255")],
)
def test_a_url_names_its_size(width, height, size):
    url = save(puzzle_of(np.eye(height, width)), "url")
    assert f"?b={size}&".encode() in url
    assert load(url).board.solution.shape == (height, width)


def test_a_url_with_an_odd_size_gives_the_width_the_shorter_half():
    assert load("https://example.org/?b=110&m=g0").board.solution.shape == (10, 1)


def test_a_position_with_no_layout_gives_a_hint_and_round_trips():
    text = b"5x4x3\n0001H\n0012H\n111FH\nHHHHH\n"
    puzzle = load(text)
    assert puzzle.board is None
    assert np.argwhere(puzzle.marks != UNKNOWN).tolist() == [[2, 3]]
    assert puzzle.position.known[2, 3] == UNKNOWN
    assert all(LAYOUT[row][column] == value for (row, column), value in fairgen.hint(puzzle).cells.items())
    assert fairgen.write(puzzle, "mine") == text
    with pytest.raises(InputError, match="no layout"):
        fairgen.write(puzzle, "mbf")


def test_flags_never_complete_a_layout():
    assert load("5x4x3\n0001M\n0012H\n111MH\nFHHHH").board is None


def test_a_flag_beside_a_whole_layout_is_kept_as_a_mark():
    text = b"5x4x3\n0001M\n0012H\n111MH\nMHFHH\n"
    puzzle = load(text)
    assert puzzle.board.solution.tolist() == LAYOUT
    assert fairgen.write(puzzle, "mine") == text


def test_a_crowded_board_with_no_open_zero_still_loads():
    assert load("3x1x2\nM2M").board == Board([[1, 0, 1]], [[False, True, False]])


def test_a_game_under_way_is_not_passed_off_as_one_click():
    puzzle = load("5x4x3\n0001M\n0012H\n111MH\nMHHH1")
    with pytest.raises(InputError, match="--start"):
        fairgen.write(puzzle, "tatham")
    assert fairgen.write(puzzle.start_at((0, 0)), "tatham") == WRITTEN["tatham"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("..*\n\n..", "line 3: this row has 2 cells, but the grid is 3 wide"),
        ("..*\n.x.", "line 2: a cell is one of .* got 'x'"),
        ("..*\n.2.", "line 2: row 1, column 1 shows 2, but its mines number 1"),
        ("*" * 256, "line 1: .* at most 255 columns; got 256"),
        ("*\n" * 256, "line 256: .* at most 255 rows"),
        (WRITTEN["mbf"][:-1], "cut short: .* takes 10 bytes; got 9"),
        (bytes([5, 4, 0, 1, 2, 4]), "x=2, y=4 is off the 5x4 board"),
        ("05 04 00 01 05 00", "line 1: the mine at x=5, y=0 is off the 5x4 board"),
        ("05 04 00 02 01 01 01 01", "listed twice"),
        ("05 00 00 00", "height must be"),
        ("05 04 00 01\n01 0", "line 2: a byte takes two hex digits; got '0'"),
        ("9x9n10#12345", "seed holds no layout"),
        ("9x9:r10,u,0123abc", "seed holds no layout"),
        ("5x4:0,0,u0805", "cut short: 5x4 takes 5 digits; got 4"),
        ("5x4:5,0,u08050", "start at x=5, y=0 is off"),
        ("5x4:4,0,u08050", "row 0, column 4 is a mine"),
        ("3x3:u001", "a mine off the 3x3 board"),
        ("256x4:0,0,u0", "width .* 1 to 255; got '256'"),
        ("9" * 5000 + "x4:0,0,u0", "width .* 1 to 255"),
        ("\u0665x4:0,0,u08050", "width .* 1 to 255"),
        ("5x4:0,0,u08050\n5x4:0,0,u0805z", "line 2: .*0-9 and a-f; got 'z'"),
        ("https://example.org/?b=54&m=102", "cut short"),
        ("https://example.org/?b=54", "m="),
        ("https://example.org/?b=999999&m=0", "1 to 255"),
        ("5x4x3\n0001M\n0012H", "line 3: the height is 4, but 2 rows follow"),
        ("5x4x3\n0001M\n0022H\n111MH\nMHHHH", "line 3: row 1, column 2 shows 2, but its mines number 1"),
        ("2x1x1\nMM", "line 1: the header gives 1 mines, but the rows hold 2"),
        ("2x1x3\nHH", "line 1: the mine count .* 0 to 2"),
        ("99999x99999x1\nH", "line 1: the width"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_broken_file_gets_its_name_line_and_cause(data, message):
    with pytest.raises(InputError, match=rf"^broken\b.*{message}"):
        load(data, name="broken")


def run(command, *arguments):
    return subprocess.run([command, "--generate", *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("width", "height", "mines"), [(30, 16, 99), (9, 7, 10), (5, 7, 4), (11, 6, 9)])
def test_tathams_ids_load_with_their_mine_count_and_a_clear_start(program, width, height, mines):
    puzzles = fairgen.parse(run(program("sgt-mines"), "50", f"{width}x{height}n{mines}").stdout)
    assert len(puzzles) == 50
    for puzzle in puzzles:
        solution, (row, column) = puzzle.board.solution, puzzle.sampler.start
        assert (solution.shape, solution.sum()) == ((height, width), mines)
        assert not solution[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].any()


@pytest.mark.parametrize(("width", "height"), [(30, 16), (9, 7), (5, 7), (3, 255), (255, 3)])
@pytest.mark.parametrize("has_start", [True, False])
def test_tathams_program_accepts_our_ids_but_not_a_shortened_one(program, width, height, has_start):
    start = (height - 1, width - 1) if has_start else ()
    text = save(puzzle_of(np.eye(height, width), start), "tatham").decode().strip()
    assert run(program("sgt-mines"), "1", text).stdout.strip() == text
    assert run(program("sgt-mines"), "1", text[:-1]).returncode != 0
