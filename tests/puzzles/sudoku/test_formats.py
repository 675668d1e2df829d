import json
from pathlib import Path

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, InputError
from fairgen.puzzles.sudoku import Sudoku

pytestmark = pytest.mark.compiled

INPUTS = Path(__file__).with_name("inputs")
LINE = "...412...5.....18......5.92.132.4.....6...3.....6.854.36.5......41.....9...721..."
ROWS = [LINE[at : at + 9] for at in range(0, 81, 9)]
ANSWER = "".join(fairgen.check(*fairgen.parse(LINE)).known.ravel().astype(str))


def as_line(puzzle):
    return "".join("." if n == UNKNOWN else str(n) for n in puzzle.first_view().known.flat)


def boxed(rule, bar="|", blank="."):
    rows = [
        f" {bar} ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)).replace(".", blank) for row in ROWS
    ]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule])


@pytest.mark.parametrize("name", ["rows.sdk", "boxed.sdk", "zeros.txt", "line.txt", "solo.txt"])
def test_one_sudoku_in_five_shapes(name, run):
    path = INPUTS / f"sudoku-{name}"
    assert [*map(as_line, fairgen.read(path))] == [LINE]
    for argument in [path, *([f"'{path.read_text().strip()}'"] * (name in ("line.txt", "solo.txt")))]:
        (report,) = run(f"check {argument} --format json").json
        assert (report["puzzle"], report["verdict"], report["needs"]) == ("sudoku", "fair", "hidden")


def test_a_small_one_has_one_solution_and_another_two(run):
    (small,) = run(f"check {INPUTS / 'sudoku-small.txt'} --exact --format json").json
    assert (small["exact"], small["solutions"]) == ("logic", [["1234", "3412", "2143", "4321"]])
    (other,) = run(f"check {INPUTS / 'sudoku-two-solutions.sdm'} --exact --format json").json
    assert (other["exact"], len(set(map(tuple, other["solutions"])))) == ("guess", 2)


@pytest.mark.parametrize("kind", [None, Sudoku])
@pytest.mark.parametrize(
    "text",
    [
        *(LINE.replace(".", blank) for blank in "0_-xX*"),
        *("\n".join(ROWS).replace(".", blank) for blank in "0_-x*"),
        f"0000183b305c {LINE}  1.2",
        f"{LINE} # hard",
        f"# made up\n\n{LINE}\n",
        f"quizzes,solutions\n{LINE},{ANSWER}",
        f"https://example.org/sudoku.htm?bd={LINE}",
        f"(https://example.org/play?s={LINE.replace('.', '0')}&lang=en).",
        " ".join(LINE),
        json.dumps([[int(n.replace(".", "0")) for n in row] for row in ROWS]),
        json.dumps([[int(n.replace(".", "0")) for n in row] for row in ROWS]).replace("], ", "],\n "),
        "[Puzzle]\n" + "\n".join(ROWS),
        "\n".join(["[Puzzle]", *ROWS, "[State]", "6" + ROWS[0][1:], *ROWS[1:]]),
        "\n".join([*ROWS[:3], "-" * 9, *ROWS[3:6], "-" * 9, *ROWS[6:]]).replace(".", "-"),
        "\n\n".join(ROWS),
        "\r\n".join(f"  {row}  " for row in ROWS),
        *("\n".join(each.join(row).replace(".", "") for row in ROWS) for each in ",;\t"),
        boxed("------+-------+------"),
        boxed("------+-------+------", blank="-"),
        boxed("*-----------*"),
        boxed("", bar=""),
        boxed("├───────┼───────┼───────┤", bar="│"),
        "\n".join([*(f"{row[:3]}!{row[3:6]}!{row[6:]}" for row in ROWS[:3]), "---!---!---", *ROWS[3:]]),
        "https://puzz.link/p?sudoku/9/9/i412i5k18l5g92g132g4k6i3k6g854g36g5l41k9i721i",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#"
        + (INPUTS / "sudoku-solo.txt").read_text(),
    ],
)
def test_it_is_read_as_people_keep_it(text, kind):
    assert [*map(as_line, fairgen.parse(text, kind))] == [LINE]


def test_a_file_holds_many_and_a_grid_keeps_its_title():
    assert [*map(as_line, fairgen.parse(f"{LINE}\n{LINE[::-1]}\n"))] == [LINE, LINE[::-1]]
    puzzles = fairgen.parse("\n".join(["Grid 01", *ROWS, "Grid 02", *ROWS[::-1]]).replace(".", "0"))
    assert [each.credits["title"] for each in puzzles] == ["Grid 01", "Grid 02"]
    assert [*map(as_line, puzzles)] == [LINE, "".join(ROWS[::-1])]


@pytest.mark.filterwarnings("ignore:puzz.link may draw")
@pytest.mark.parametrize("format", ["line", "grid", "url", "tatham"])
@pytest.mark.parametrize("size", [4, 6, 9, 12, 16])
def test_every_size_comes_back_from_every_format(size, format):
    results = [*fairgen.generate_many(Sudoku(size=size), 12, seed=1, level="hidden")]
    files = [fairgen.write(each.puzzle, format) for each in results]
    for result, data in zip(results, files, strict=True):
        (puzzle,) = fairgen.parse(data)
        assert fairgen.write(puzzle, "id").decode().strip() == result.id
    assert len(fairgen.parse(b"".join(files))) == 12


@pytest.mark.parametrize(
    ("symbols", "between"),
    [
        (".ABCDEFGHIJKLMNOP", ""),
        (".0123456789abcdef", ""),
        ("0123456789ABCDEFG", " "),
        ([".", *map(str, range(1, 17))], " "),
        ([*map(str, range(17))], ","),
    ],
)
def test_past_nine_the_digits_are_letters_or_are_set_apart(symbols, between):
    known = fairgen.generate(Sudoku(size=16), seed=1, level="naked").board.known()
    rows = [between.join(symbols[max(n, 0)] for n in row) for row in known]
    for text in "\n".join(rows), between.join(rows):
        (puzzle,) = fairgen.parse(text)
        assert np.array_equal(puzzle.first_view().known, known)


def test_the_published_examples_of_links_and_ids():
    (link,) = fairgen.parse("https://puzz.link/p?sudoku/4/4/g1k23k3g")
    assert as_line(link) == ".1.....23.....3."
    (solo,) = fairgen.parse("2x3:a5d4_6a5g4_2g5a3_6d2a")
    assert as_line(solo) == ".5....46.5.......42.......5.36....2."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE[:-1], "has 16, 36, 81, 144 or 256 cells; got 80"),
        (f"{LINE}\n{LINE[:-1]}q", "line 2: a cell is a digit, .* got 'Q'"),
        (f"{LINE},{LINE[::-1]}", "second grid that is not the solution"),
        ("\n".join(ROWS[:8]), "has 8 of its 9 rows"),
        ("\n".join([*ROWS[:4], ROWS[4][1:], *ROWS[5:]]), "line 5: a row of this sudoku has 9 cells; got 8"),
        ("\n".join([*ROWS[:4], "see below", *ROWS[4:]]), "line 5: 'see below' is no row"),
        ("\n".join([*ROWS, ROWS[0]]), "line 10: .* has 1 of its 9 rows"),
        ("https://puzz.link/p?sudoku/4/4/g1k23k3", "cut short: they fill 15 of the 16"),
        ("https://puzz.link/p?sudoku/4/4/g5k23k3g", "from 1 to 4; got 5"),
        ("https://puzz.link/p?sudoku/4/5/g1k23k3g", "a Sudoku is square"),
        ("https://puzz.link/p?sudoku/5/5/zk", "size must be"),
        (f"{' '.join(ROWS)} easy\n{LINE}", "line 1: a sudoku has .* cells; got 85"),
        (
            "\n".join([*ROWS[:3], "-" * 9, *ROWS[3:]] * 9).replace(".", "-"),
            "line 4: .* a rule or a blank row",
        ),
        ("3x3:c4_1_2c5", "cut short"),
        ("3x3x:b4b5d1c7a6c7a6c3a2c1_9b3b7a6b1b9_8c5a2c1a8c7a5c2d2b6b", "only plain Solo .* got '3x3x'"),
        ("3x3k:zzzc,____aa__,12_4", "only plain Solo"),
        ("9j:6a3b5a2_1k1a9,_cc__a", "only plain Solo"),
        ("3x2:b1a6c5a4_2c4d2c2_5a1c1a6b", "at 2x2, 2x3, 3x3, 3x4 or 4x4; got '3x2'"),
    ],
)
@pytest.mark.parametrize("kind", [None, Sudoku])
def test_a_fault_is_named(text, cause, kind):
    with pytest.raises(InputError, match=cause):
        fairgen.parse(text, kind)


def test_a_row_of_dashes_is_blank_where_that_makes_one_grid():
    rows = [*ROWS[:4], "." * 9, *ROWS[5:]]
    assert [*map(as_line, fairgen.parse("\n".join(rows).replace(".", "-")))] == ["".join(rows)]


@pytest.mark.parametrize(
    ("text", "said"), [(".2.0\n4..0\n...1\n....", {"mines": 6}), ("X31.\nXX31\n4XX3\nX4XX", {})]
)
def test_a_small_minesweeper_is_not_taken_for_one(text, said):
    assert fairgen.parse(text, **said)[0].sampler.name == "minesweeper"


def test_a_long_field_is_refused_in_words():
    with pytest.raises(InputError):
        fairgen.parse("1,2,3," + "1" * 200_000 + ",4")


def test_an_id_of_sixteen_digits_is_not_taken_for_the_puzzle():
    with pytest.raises(InputError, match=r"a sudoku has .* cells; got 105"):
        fairgen.parse(f"{'1234' * 4} {'/'.join(ROWS)}", Sudoku)


def test_a_line_with_few_digits_is_read_unasked():
    assert [*map(as_line, fairgen.parse("11".ljust(81, ".")))] == ["11".ljust(81, ".")]


def test_a_link_that_may_open_with_other_boxes_brings_a_warning():
    with pytest.warns(fairgen.DroppedWarning, match="12x12 with the wrong boxes"):
        fairgen.write(fairgen.generate(Sudoku(size=12), seed=1, grade="easy").puzzle, "url")


NEWSPAPER = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
NUMBERS = [[int(char) if char != "." else None for char in NEWSPAPER[at : at + 9]] for at in range(0, 81, 9)]


@pytest.mark.parametrize(
    "text",
    [
        NEWSPAPER.replace(".", "·"),
        "\n".join(NEWSPAPER.replace(".", "?")[at : at + 9] for at in range(0, 81, 9)),
        json.dumps({"grid": NUMBERS}),
        '{\n  "board": [\n' + ",\n".join(map(json.dumps, NUMBERS)) + "\n  ]\n}",
        "\n".join(",".join(str(float(each or 0)) for each in row) for row in NUMBERS),
    ],
)
def test_what_programs_and_spreadsheets_write_is_read(text):
    (puzzle,) = fairgen.parse(text)
    assert fairgen.write(puzzle, "line").decode() == f"{NEWSPAPER}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{NEWSPAPER} {NEWSPAPER[:80]}", "part of a second grid"),
        (NEWSPAPER + " " * 4000 + NEWSPAPER, "over the limit of 4,000"),
        (NEWSPAPER.replace(".", "0")[:80], "a sudoku has .* cells; got 80"),
    ],
)
def test_a_line_with_too_much_or_too_little_says_so(text, message):
    with pytest.raises(fairgen.InputError, match=message):
        fairgen.parse(text)
