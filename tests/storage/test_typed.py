"""The newer kinds, as an author types them."""

import numpy as np
import pytest

import fairgen
from fairgen import InputError

# Each is the puzzle of a link or an ID in the manual.
TYPED = [
    ("light-up", "0....\n...0.\n.#...\n....2", "5x4:0g0bBg2"),
    ("slitherlink", "..2.\n301.\n..3.", "4x3t0:b2a301c3a"),
    ("bridges", "3....4\n.1..3.\n......\n3...4.\n.2...4", "6x5m2:3d4a1b3g3c4b2c4"),
]
REGIONS = "AAABBB\nABBBCC\nADDEEC\nFFDDEC\nFEEEEC\nFCCCCC"
HABITS = [
    lambda text: text,
    lambda text: "\r\n".join(" ".join(row) for row in text.split()),
    lambda text: "\n".join(",".join(row) for row in text.split()),
    lambda text: f"{len(text.split()[0])} {len(text.split())}\n{text}",
    lambda text: text.replace(".", "-").replace("#", "X"),
]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize(("kind", "text", "id"), TYPED)
def test_a_grid_of_numbers_is_the_puzzle_of_its_id(kind, text, id, habit):
    (puzzle,) = fairgen.parse(f"Monday\n{habit(text)}", kind)
    assert puzzle.credits == {"title": "Monday"}
    with pytest.warns(fairgen.DroppedWarning, match="title"):
        assert fairgen.write(puzzle, "tatham") == fairgen.write(*fairgen.parse(id), "tatham")


@pytest.mark.parametrize(("kind", "text", "id"), TYPED)
def test_it_is_written_as_it_is_typed_and_its_extension_names_its_kind(kind, text, id, run):
    run(f"convert {id} --out mine.{kind}")
    assert fairgen.write(*fairgen.read(f"mine.{kind}"), "grid").decode() == f"{text}\n"


@pytest.mark.parametrize(
    ("kind", "text", "id"),
    [
        ("slitherlink", "1,,2,\n,,,\n3,0,1,\n,,3,1", "4x4t0:1a2e301c31"),
        ("slitherlink", "1.0,,2.0,\n,,,\n3.0,0.0,1.0,\n,,3.0,1.0", "4x4t0:1a2e301c31"),
        ("slitherlink", "1\t\t2\t\n\t\t\t\n3\t0\t1\t\n\t\t3\t1", "4x4t0:1a2e301c31"),
        ("slitherlink", "1\t\t2\n\t0\t3\n3\t1\t", "3x3t0:1a2a0331a"),
        ("bridges", "3,,2,\n,,,\n2,,1,\n,,,\n1,,2,", "3x5m2:3a2c2a1c1a2"),
        ("light-up", "0,,,\n,#,,\n,,,\n,,,2", "4x4:0dBi2"),
    ],
)
def test_a_spreadsheets_blank_row_is_a_row_though_a_clue_is_0(kind, text, id):
    (typed,), (known,) = fairgen.parse(text, kind), fairgen.parse(id)
    assert np.array_equal(typed.first_view().clues, known.first_view().clues)


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("slitherlink", "..2\n3#1", "line 2: a cell is one of '01234', or a dot for a blank; got '#'"),
        ("bridges", "2.9\n...\n2.2", "line 1: a cell is one of '12345678'.*got '9'"),
        ("light-up", "..1\n..\n#..", "line 2: this row has 2 cells"),
        ("bridges", "3,,\n,1,\n3,,1\n2,,1", "line 1: this could be the grid's size or its first row"),
        ("slitherlink", "3,,,\n,1,2,\n3,0,1,\n,2,3,", "line 1: this could be the grid's size"),
        ("slitherlink", "1.2.\n\n.3..\n301.\n..31", "line 2: this empty line could be"),
        ("slitherlink", "#N/A,,2\n3,0,1\n,3,1", "line 1: a cell is one of .* got '#n/a'"),
        ("light-up", ".1\n#.", "width must be a whole number, from 3 to 30"),
        (None, TYPED[1][1], "name that with --puzzle"),
        (None, "..1.\n.#..\n.2..\n...#", "name that with --puzzle"),
        ("star-battle", REGIONS, 'such as "2 stars"'),
        ("queens", f"2 stars\n{REGIONS}", "with 1 to a region"),
        (None, "Rows: 1 1, 3\nColumns: 2, 1, 2", "give each clue a line of its own"),
        (None, "4x3t0:b2B301c3a", "cannot be read from 'B301c3a'"),
    ],
)
def test_a_slip_is_named(kind, text, message):
    with pytest.raises(InputError, match=message):
        fairgen.parse(text, kind)


def test_regions_may_have_a_title_and_with_the_kind_named_may_be_digits():
    (plain,), (titled,) = fairgen.parse(REGIONS), fairgen.parse(f"My Queens\n{REGIONS}")
    (digits,) = fairgen.parse(REGIONS.translate(str.maketrans("ABCDEF", "123456")), "queens")
    assert (plain.credits, titled.credits) == ({}, {"title": "My Queens"})
    assert len({each.position.clues.labels.tobytes() for each in (plain, titled, digits)}) == 1


def test_a_star_battle_says_its_stars_above_its_regions():
    result = fairgen.generate("star-battle", size=9, seed=1, level="block")
    text = fairgen.write(fairgen.parse(result.id)[0], "regions").decode()
    assert text.startswith("2 stars\n")
    for typed in text, text.replace("2 stars", "Friday, 2*"):
        assert fairgen.kit.solved(*fairgen.parse(typed)).board == result.board
