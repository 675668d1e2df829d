"""Files in the shapes that people's really take. Most of those in `inputs` hold the same boat."""

import random
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, DroppedWarning, InputError, Puzzle
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Margins, Nonogram
from tests.storage.test_reading import SAVED_AS, mutate
from tests.support import grid

FOLDER = Path(__file__).with_name("inputs")
FILES = sorted(path.name for path in FOLDER.iterdir())
BOAT = grid("###.#. .##### ...... #.###.", ".#")
MINES = grid("....* ..... ...*. *....", ".*")
SAVE = (FOLDER / "mines.sav").read_text()


def read(name, kind=None, **said):
    return list(fairgen.read(FOLDER / name, kind, **said))


def marked(puzzle):
    return {cell: value for cell, value in np.ndenumerate(puzzle.marks) if value != UNKNOWN}


def saved(*entries, game=SAVE):
    """That game with these entries in place of its moves, all in force."""
    states = str(len(entries) + 1)
    lines = (f"{key:8}:{len(value)}:{value}\n" for key, value in [("STATEPOS", states), *entries])
    return game[: game.index("NSTATES")] + "".join(lines)


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        *((name, [None]) for name in ("clues.json", "labelled.txt", "crosses.txt", "emoji.txt")),
        *((name, [None]) for name in ("blank-clue.nin", "variant-link.txt", "loose.non")),
        *((name, [None]) for name in ("saved.pzprv3.txt", "pattern.sav")),
        *((name, ["Boat"]) for name in ("clues-nested.json", "sheet.csv", "squares.txt")),
        *((name, ["Boat", "Boat again"]) for name in ("levels.json", "two.nonpack")),
    ],
)
def test_the_boat_is_read_with_its_titles(name, titles):
    puzzles = read(name)
    assert [each.credits.get("title") for each in puzzles] == titles
    for each in puzzles:
        assert (each.first_view().clues, each.notes) == (Margins.of(BOAT), ())
        assert np.array_equal(fairgen.check(each).known, BOAT)


CLUES = "Rows:\n1 1\n2\nColumns:\n1\n1\n2\n"
NON = "width 3\nheight 2\nrows\n1,1\n2\ncolumns\n1\n1\n2\n"
LISTS = '"rows": [[1, 1], [2]], "cols": [[1], [1], [2]]'


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ('{"boat": ["#.#", ".##"], "goalie": ["#.#", ".##"]}', ["boat", "goalie"]),
        ('[{"name": "A", "grid": ["#.#", ".##"]}, {"name": "B", "grid": ["o o", " oo"]}]', ["A", "B"]),
        ('{"name": "Boat", "grid": [[1, 0, 1], [0, 1, 1]], "state": [[0, 0, 0], [0, 0, 0]]}', ["Boat"]),
        (f'{{"boat": {{{LISTS}}}, "ship": {{{LISTS}}}}}', ["boat", "ship"]),
        (f'{{"meta": {{"title": "Boat"}}, {LISTS}, "rowsDone": [0, 0], "colsDone": [0, 0, 0]}}', ["Boat"]),
        (f'{{"format": 1, "puzzle": "boat", {LISTS}, "solution": [[1, -1, 1], [-1, 1, 1]]}}', [None]),
        *((f"{title}\n#.#\n.##", [title]) for title in ("Box", "Ox", "By the sea", "猫")),
        ("Moon\no.o\n.oo", ["Moon"]),
        ("Boat\n====\nby Ann\n#.#\n.##", ["Boat"]),
        ("Difficulty: easy\n#.#\n.##", [None]),
        ("A,B,C\n1.0,0.0,1.0\n0.0,1.0,1.0", [None]),
        ('"A ""fast"" boat";"";""\n"3";"2";""\n"x";"";"x"\n"";"x";"x"', ['A "fast" boat']),
        ('"Title","Boat",""\n"1","0","1"\n"0","1","1"', ["Boat"]),
        ('"";"";""\nBoat\n\f\n#.#\n.##', ["Boat"]),
        ("■\u3000■\n\u3000■■", [None]),
        (f"Size: 3x2\n3x2 Boat\n{CLUES}", ["3x2 Boat"]),
        (f"One\n{CLUES}Author: Ann\n\nTwo\n{CLUES}Solution:\n1 0 1\n0 1 1", ["One", "Two"]),
        ("Rows (2): # from the top\n1 1 (masts)\n2\nColumns (3):\n1\n1\n2", [None]),
        ("rows:\n- [1, 1]\n- [2]\ncols:\n- [1]\n- [1]\n- [2]", [None]),
        (2 * CLUES.replace("Rows:", "Rows: 2").replace("Columns:", "Columns: 3"), [None, None]),
        (f'# rows\ncol\nname: b1\nauthor: A\nby "A"\ntitle "Boat"\n====\n{NON}====\n', ["Boat"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_each_puzzle_of_a_file_is_found_with_its_own_title(text, titles):
    found = [
        (each.first_view().clues, each.credits.get("title"), each.notes)
        for each in fairgen.parse(text, Nonogram)
    ]
    assert found == [(Margins.of(grid("#.# .##", ".#")), title, ()) for title in titles]


def test_a_dash_is_an_empty_clue_and_one_number_is_a_size():
    assert fairgen.parse("Rows:\n2\n-\n1\nColumns:\n1\n1\n1")[0].position.clues.rows == ((2,), (), (1,))
    assert fairgen.parse("3\n1 0 1\n0 1 1\n1 1 1", Nonogram)[0].shape == (3, 3)
    assert fairgen.parse("3x3\n\t1\t*\n\t1\t1\n\t\t")[0].shape == (3, 3)


def test_a_loose_non_has_its_goal_and_keeps_its_licence_bare():
    (puzzle,) = read("loose.non")
    assert puzzle.board == Board(BOAT)
    assert fairgen.write(puzzle, "non").startswith(b"license CC0-1.0\n")
    assert fairgen.write(Puzzle(puzzle.sampler, puzzle.board, credits={"license": "Mine"}), "non").startswith(
        b'license "Mine"\n'
    )


@pytest.mark.parametrize("name", ["matrix.json", "bits.txt"])
def test_zeros_and_ones_could_be_either_puzzle(name):
    with pytest.raises(InputError, match="minesweeper or a nonogram: say which with --puzzle"):
        read(name)
    assert [read(name, kind)[0].board for kind in (Nonogram, Minesweeper)] == [Board(BOAT)] * 2


def test_unnamed_lists_need_the_flag_that_the_error_names(run):
    path = FOLDER / "clues-unnamed.json"
    assert (
        "cannot tell which of 'ver' and 'hor' holds the rows: name it with --rows" in run(f"check {path}").err
    )
    assert run(f"convert {path} --rows ver --to grid").out.split()[0] == "###.#."
    assert read(path, rows="hor")[0].position.clues == Margins.of(BOAT.T)


def test_unknown_symbols_need_the_flag_that_the_error_names(run):
    text = b"XXO\nXXX\n"
    assert "the cells are 'x' and 'o': say which symbol is filled with --filled" in run("check -", text).err
    for command in "convert - --to grid", "picture - --format grid":
        assert run(f"{command} --filled X", text).out == "##.\n###\n"
    assert "--filled is '#', but the cells are 'x' and 'o'" in run("check - --filled '#'", text).err


def test_saved_nonograms_have_the_players_marks():
    assert marked(*read("saved.pzprv3.txt")) == {(1, 2): 1, (2, 0): 0}
    assert marked(*read("pattern.sav")) == {(1, at): 1 for at in (2, 3, 4)} | {(2, at): 0 for at in range(6)}


def test_a_space_is_a_blank():
    (puzzle,) = read("spaces.txt")
    assert puzzle.board == Board(grid("#...# .#.#. .#..# #.#..", ".#"))
    assert (fairgen.check(puzzle).verdict, fairgen.check(puzzle).undecided) == ("stuck", 20)


def test_the_colour_file_is_fair():
    (puzzle,) = read("colour.non")
    assert fairgen.check(puzzle).known.tolist() == grid("aab. .bba", ".ab").tolist()


def test_the_minesweeper_files():
    (link,), (save,), (numbers,) = map(read, ["mines-link.txt", "mines.sav", "mines-numbers.json"])
    assert [each.board.solution.tolist() for each in (link, save, numbers)] == [MINES.tolist()] * 3
    assert [each.sampler.start for each in (link, save, numbers)] == [(0, 0), (0, 0), ()]
    assert marked(save) == {(2, 3): 1}


@pytest.mark.parametrize(
    ("entries", "marks"),
    [
        ([("MOVE", "F3,2"), ("MOVE", "F3,2;F0,0")], {}),
        ([("MOVE", "O4,1;O1,3")], {(1, 4): 0, (3, 1): 0}),
        ([("MOVE", "F3,2"), ("MOVE", "C2,2")], {(2, 3): 1, (3, 1): 0, (3, 2): 0, (3, 3): 0}),
        ([("MOVE", "O4,0")], {(0, 4): 0}),
        ([("MOVE", "F4,0"), ("RESTART", "0,0,u08050"), ("MOVE", "F0,3")], {(3, 0): 1}),
        ([("MOVE", "F4,0"), ("SOLVE", "S")], {(0, 4): 1}),
    ],
)
def test_the_moves_of_a_saved_game_become_marks(entries, marks):
    assert marked(*fairgen.parse(saved(*entries))) == marks


def test_one_command_says_whether_a_lost_game_needed_a_guess_and_another_what_went_wrong(run):
    Path("lost.sav").write_text(saved(("MOVE", "O3,2")))
    assert "no guess is needed" in run("check lost.sav --exact").out
    assert "mark is wrong" in run("hint lost.sav").out
    assert "mark is wrong" in run("hint 5x4:0,0,u08050 --position lost.sav").out
    assert "another board" in run(f"hint 2x2:1/2/2/1 --position {FOLDER / 'pattern.sav'}").err


@pytest.mark.parametrize(
    ("game", "size", "name"), [("mines", "9x7n10", "minesweeper"), ("pattern", "9x7", "nonogram")]
)
def test_what_tathams_programs_save_is_the_game_that_they_print(game, size, name, program, tmp_path):
    command = [program(f"sgt-{game}"), "--generate", "1", f"{size}#7"]
    subprocess.run([*command, "--save", tmp_path / "game"], check=True)
    (save,), (printed,) = fairgen.read(tmp_path / "game0"), fairgen.parse(subprocess.check_output(command))
    assert (save.sampler.name, save.shape) == (name, (7, 9))
    assert fairgen.write(save, "id") == fairgen.write(printed, "id")


LINKS = [
    (FOLDER / "mines-link.txt").read_text().strip(),
    (FOLDER / "variant-link.txt").read_text().strip(),
    "https://example.org/js/pattern.html#6x4%3A1.1%2F2%2F2.1%2F1.1%2F2.1%2F1%2F3.1%2F5%2F%2F1.3",
    "example.org/js/mines.html#5x4:0,0,u08050",
    "https://llamasweeper.com/#/game/board-editor?b=54&m=102g",
    f"http://localhost:8000/#{fairgen.generate(Nonogram(6, 4), seed=1).id}",
]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("form", ["{}.", "{})", "({}).", "<{}>", "{}],", "[my game]({})", '"{}"'])
def test_a_link_reads_as_it_comes_from_a_sentence(link, form):
    (bare,), (pasted,) = fairgen.read(link), fairgen.read(form.format(link))
    assert fairgen.write(pasted, "json") == fairgen.write(bare, "json")


def test_a_link_too_large_for_llamasweeper_gets_a_notice(recwarn):
    small, large = (fairgen.parse("*" + "." * side)[0] for side in (99, 100))
    fairgen.write(small, "url")
    assert not recwarn
    with pytest.warns(DroppedWarning, match="LlamaSweeper opens sides up to 100"):
        fairgen.write(large, "url")


def structure(data):
    """Each element in order, with each colour as the digits that it names."""
    root = ElementTree.fromstring(data)
    inks = {each.get("name"): each.text.lower() for each in root.iter("color")}
    elements = [each for each in root.iter() if each.tag not in ("id", "source", "color")]
    shape = [
        (each.tag, (each.text or "").strip(), {key: inks.get(text, text) for key, text in each.items()})
        for each in elements
    ]
    return shape, {(*each.attrib, each.text.lower()) for each in root.iter("color")}


def test_our_xml_has_the_structure_of_number_looms_own(corpus):
    paths = [path for path in (corpus / "number-loom").iterdir() if b"triddler" not in path.read_bytes()]
    assert len(paths) == 28
    for path in paths:
        assert structure(fairgen.write(*fairgen.read(path), "xml", level="probe")) == structure(
            path.read_bytes()
        )


def contents(name, data):
    said = {"rows": "ver"} if "unnamed" in name else {}
    puzzles = fairgen.parse(data, Nonogram if name in ("matrix.json", "bits.txt") else None, **said)
    seen = [(each.first_view(), each) for each in puzzles]
    return [
        (repr(each.sampler.scene(view.clues, view.known)), each.credits, repr(each.marks))
        for view, each in seen
    ]


# Where white space is the content, adding some makes another file.
MEANINGFUL = {("blank-clue.nin", "spacer lines"), ("spaces.txt", "tabs"), ("spaces.txt", "trailing spaces")}
MEANINGFUL |= {("levels.json", "tabs"), ("two.nonpack", "tabs")}  # in a title


@pytest.mark.parametrize("name", FILES)
def test_a_file_as_people_save_it_reads_like_the_clean_one(name):
    text = (FOLDER / name).read_text(encoding="utf-8-sig")
    for way, save in SAVED_AS.items():
        needs_ascii = way == "Latin-1"
        if (name, way) not in MEANINGFUL and (text.isascii() or not needs_ascii):
            assert contents(name, save(text)) == contents(name, text), way


@pytest.mark.parametrize("name", FILES)
def test_mutations_give_a_puzzle_or_one_line_that_names_the_file(name):
    rng, clean, messages = random.Random(name), (FOLDER / name).read_bytes(), []
    for _ in range(500):
        kind, said = (
            rng.choice([None, Nonogram, Minesweeper]),
            rng.choice([{}, {}, {"filled": "x"}, {"rows": "ver"}]),
        )
        try:
            assert fairgen.parse(mutate(clean, rng), kind, name="fuzz", **said)
        except InputError as error:
            messages.append(str(error))
    assert [text for text in messages if not re.fullmatch(r"fuzz(, line \d+)?: .+", text)] == []


@pytest.mark.parametrize("word", ["NaN", "#REF!", "n/a", "about 1"])
@pytest.mark.parametrize("separator", ",;")
def test_a_first_row_with_a_word_in_it_is_no_title(word, separator):
    with pytest.raises(InputError, match="line 1: a cell is one of '1', '0'"):
        fairgen.parse(f"{word},0,1,1\n1,1,1,0\n0,1,0,0".replace(",", separator), Nonogram)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("XX.\nX.\n.XX", r"line 2: this row has 2 cells, but the grid is 3 wide \(read as a grid\)"),
        ("XX.X\nX.?X\n.XX.", r"line 2: a cell is one of 'x', '.'; got '\?'"),
        ("5x2\nXX.\nX.X", "the size is given as 5x2, but the grid is 3x2"),
        ("# # #\n#   #", "a space could be a blank cell, half of one, or only what parts two"),
        ("##\n\n #\n\n##", "every other line is empty"),
        ("Rows:\n1\n\n1\n1\nColumns:\n1 2", "line 3: this blank line could be an empty clue or a spacer"),
        ("Rows:\n2\n1\nColumns:\n1\n1", r"the rows total 3 but the columns total 2.*\(read as format non\)"),
        (
            '{"rows": [[3]], "cols": [[1], [1]]}',
            r"at rows\[0\]: the clue '3' needs 3 cells.*\(read as JSON\)",
        ),
        ('{"rows": [[1]],\n"cols": [[1]', "line 2: the JSON is cut short"),
        ('{"rows": [[1]], "rowsDone": [[0]], "cols": [[1]]}', "too many keys could hold the clues"),
        ('{"a": [{"art": ["#.", ".#"]}, {"art": ["#.", "#"]}]}', r"at a\[1\].art\[1\]: this row has 1 cells"),
        ('{"name": "Boat"}', "holds no picture, and no lists of clues"),
        ("[[0, 1], [2, -1]]", r"at \[0\]: row 0, column 0 shows 0, but its mines number 1"),
        ("3 1\n5\n0\n1 3 1\n\n1 1\n2", r"line 7: 3x1 takes 4 clues.*\(read as format nin\)"),
        ("5\n3 1\n0\n\n1 1\n2", "it looks like clues with no labels"),
        ('```json\n{"rows": [[1]], "cols": [[1]]}\n```', "it looks like JSON with other text around it"),
        ("Boat\n \f", "not in a puzzle format"),
        ("..\n.é", "say which symbol is filled"),
        ('[{"grid": ["#.", "##"]}, {"grid": [1, 0, 1]}]', r"at \[1\]: this is like the other puzzles"),
        ('{"boat": ["#.", "##"], "flag": [[0, 3, 2], [2, 3, 0]]}', r"at flag\[0\]: a cell is one of"),
        ('[{"grid": [[1, 0], [1, 1]]}, {"grid": [[0, 0], [0, 0]]}]', "say which with --puzzle"),
        ('{"name": "Boat", "a": ["#.", "##"], "b": ["#.", "#."]}', "'a', 'b' could each be the picture"),
        ('{"rows": 4, "cols": 5, "mines": [[0, 3], [3, 0], [3, 3]]}', "the size is given as 4x5"),
        ("Rows:\n2\nblank\n1\nColumns:\n1\n1\n1", "line 3: a clue is numbers, or 0 for none"),
        ("Rows:\n\n2\n1\nColumns:\n2\n1", "line 2: this blank line could be an empty clue"),
        ("abab\nbaca\ndefa", "the grid has 6 symbols: use two"),
        ("abca\nbaca\ndefa", "it looks like a grid of many symbols"),
        (b"\x89PNG\r\n\x1a\n" + bytes(9), "it looks like an image: .*fairgen picture"),
        (SAVE.replace("5:Mines", "4:Flip"), "it looks like a saved game of Simon Tatham's Flip"),
        ("pzprv3\nnurikabe\n2\n2\n. .\n. .", "it looks like a saved nurikabe from puzz.link"),
        (SAVE[:-3], "line 9: an entry is KEY:LENGTH:VALUE"),
        (SAVE[: SAVE.index("MOVE")], "line 8: STATEPOS must be .* 1 to 1; got '2'"),
        (saved(("MOVE", "F9,9")), "line 8: the move at x=9, y=9 is off"),
        (SAVE.replace("10:0,0,u08050", "8:r3,u,abc"), "line 6: a random seed holds no layout"),
        ("pzprv3\nnonogram\n1\n2\n. 1 .\n1 . ?", r"line 6: a cell is ., \+ or #"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_says_what_it_looks_like_and_where_it_departs(text, message):
    with pytest.raises(InputError, match=f"^odd.*{message}"):
        fairgen.parse(text, name="odd")


@pytest.mark.parametrize(
    "text",
    [
        ",r,,r,\nb,b,b,b,b\n,b,b,b,",
        "r,,g\nb,b,b\n,b,",
        "r,g,r\n.,b,.\nb,b,b",
        " o o\n#####\n ###",
        "  o\n#####\n ###",
    ],
)
def test_a_first_row_in_other_symbols_is_no_title(text):
    with pytest.raises(InputError):
        fairgen.parse(text, Nonogram)


@pytest.mark.parametrize("top", ["1,,,,1", "1,1,,,"])
def test_two_ones_in_a_first_row_are_no_size(top):
    assert fairgen.parse(f"{top}\n1,1,1,1,1\n,1,1,1,", Nonogram)[0].shape == (3, 5)


def test_a_licence_may_be_spelt_either_way():
    text = "licence CC0-1.0\nwidth 2\nheight 1\nrows\n2\ncolumns\n1\n1"
    assert fairgen.parse(text)[0].credits == {"license": "CC0-1.0"}
