"""Mending, and what a Picture reports. Fairness is confirmed by the readable solver, not the kernel."""

import json
import statistics
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import fairgen
from benchmarks.pictures import OUTLINES, letter, outline
from fairgen import Board, FallbackError, FallbackWarning, InputError
from fairgen.puzzles.nonogram import Nonogram, picture
from fairgen.storage.schema import Record

# The two cells could as well lie on the other diagonal.
SWITCH = b".....\n.#...\n..#..\n.....\n"
STUCK = ["00023-edge", "00027-bucks", "00065-mum", "00436-petroglyph", "06574-forever"]

drawings = arrays(bool, st.tuples(st.integers(2, 6), st.integers(2, 8)), fill=st.nothing()).filter(
    lambda cells: cells.any() and not cells.all()
)


def grid(cells):
    return "\n".join("".join(".#"[int(cell)] for cell in row) for row in cells).encode()


def is_fair(result, board=None):
    puzzle = replace(result.puzzle, board=board or result.board)
    return fairgen.explain(puzzle, level=puzzle.level).undecided == 0


def test_a_fair_drawing_is_left_alone():
    result = picture(b"##.#\n....\n.###\n")
    assert result.record()["solution"] == ["##.#", "....", ".###"]
    assert (result.changes, result.attempts, result.missed) == ((), 1, ())


def test_a_switch_takes_one_change_or_one_given():
    mended, kept = picture(SWITCH), picture(SWITCH, keep=True)
    assert (len(mended.changes), mended.board.given.sum()) == (1, 0)
    assert (len(kept.changes), kept.board.given.sum()) == (0, 1)


@given(drawings, st.sampled_from(["overlap", "line"]))
def test_a_mended_drawing_is_fair_and_needs_each_change(cells, level):
    result = picture(grid(cells), level=level, attempts=600)
    assert is_fair(result)
    assert list(result.changes) == [*map(tuple, np.argwhere(result.board.solution != cells))]
    for cell in result.changes:
        undone = result.board.solution.copy()
        undone[cell] ^= 1
        assert not is_fair(result, Board(undone))


@given(drawings)
def test_a_kept_drawing_is_untouched_and_needs_each_given(cells):
    result = picture(grid(cells), keep=True, attempts=600)
    assert is_fair(result)
    assert (result.board.solution == cells).all()
    for cell in np.argwhere(result.board.given):
        fewer = result.board.given.copy()
        fewer[tuple(cell)] = False
        assert not is_fair(result, Board(cells, fewer))


@pytest.mark.parametrize("cell", [(1, 2), (2, 1)])
def test_the_grey_nearest_the_threshold_is_the_one_changed(cell, tmp_path):
    greys = np.full((4, 5), 255, np.uint8)
    greys[1, 1] = greys[2, 2] = 0
    greys[cell] = 140
    Image.fromarray(greys).save(tmp_path / "switch.png")
    assert picture(tmp_path / "switch.png", threshold=0.5).changes == (cell,)


def test_a_change_goes_on_an_outline_and_not_in_open_space():
    [(row, column)] = picture(b"##......\n........\n........\n........\n......##\n").changes
    assert min(abs(row - r) + abs(column - c) for r, c in [(0, 0), (0, 1), (4, 6), (4, 7)]) == 1


def test_a_thin_line_is_not_rubbed_out():
    result = picture(grid(np.eye(9, 11)), attempts=1000)
    assert result.board.solution.diagonal()[1:-1].all()


def test_letters_that_need_a_guess_take_a_change_or_two():
    results = [picture(letter(character, side)) for character in "ACGQWY" for side in (10, 20, 40)]
    mended = [result for result in results if result.changes]
    assert len(mended) >= 5
    assert all(map(is_fair, mended))
    assert statistics.median(len(result.changes) for result in mended) <= 2


@pytest.mark.parametrize("name", OUTLINES)
def test_a_few_hundred_attempts_make_any_outline_fair(name):
    assert is_fair(picture(outline(name, 24), attempts=200))


@pytest.mark.parametrize("keep", [False, True])
def test_a_few_hundred_attempts_make_a_large_sparse_board_fair(keep):
    cells = np.random.default_rng(1).random((70, 130)) < 0.3
    assert fairgen.check(picture(grid(cells), keep=keep, attempts=200).puzzle).verdict == "fair"


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize("name", STUCK)
def test_the_stuck_puzzles_of_the_corpus_come_out_fair(corpus, name, keep):
    result = picture(corpus / "wolter" / f"webpbn-{name}.non", keep=keep)
    assert not is_fair(result, result.before)
    assert is_fair(result)
    assert len(result.changes) + result.board.given.sum() < 0.03 * result.board.solution.size
    assert {"title", "author", "copyright"} <= set(result.puzzle.credits)


def test_the_same_picture_gives_the_same_record():
    first, second = (picture(outline("star", 16), attempts=500).record() for _ in range(2))
    assert first == second


def test_the_record_has_the_keys_of_a_generated_one_and_reads_back():
    result = picture(SWITCH)
    record, text = result.record(), json.dumps(result.record())
    assert set(record) == {*fairgen.generate(Nonogram(5, 4), seed="a").record(), "changes"}
    [change] = Record.model_validate_json(text).changes
    assert SWITCH.split()[change.cell[0]][change.cell[1]] == b"#."[change.value]
    assert (record["method"], record["seed"], record["fair"]) == ("picture", None, True)
    assert fairgen.parse(text)[0].board == result.board


def test_the_givens_of_a_puzzle_file_are_kept():
    kept = picture(SWITCH, keep=True)
    assert picture(fairgen.write(kept.puzzle, "json")).board == kept.board


def test_a_spent_budget_is_never_silent():
    with pytest.warns(FallbackWarning, match="after 1 attempt, .* 4 cells are undecided.* Try more attempts"):
        result = picture(SWITCH, attempts=1)
    assert (result.fair, result.undecided, result.puzzle.missed) == (False, 4, ("fair",))
    assert (result.record()["fair"], result.record()["missed"]) == (False, ["fair"])


def test_strict_raises_with_the_best_board():
    with pytest.raises(FallbackError, match="4 cells are undecided") as caught:
        picture(SWITCH, attempts=1, strict=True)
    assert caught.value.result.undecided == 4


@pytest.mark.parametrize(
    ("name", "value"),
    [("width", 0), ("height", 256), ("width", 2.5), ("threshold", 128), ("attempts", 0), ("level", "hard")],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(InputError, match=f"{name} must be"):
        picture(SWITCH, **{name: value})


def test_a_text_grid_needs_no_pillow_and_an_image_says_how_to_get_it():
    script = f"""
import sys
sys.modules["PIL"] = None
from fairgen.puzzles.nonogram import picture
assert "numba" not in sys.modules
print(picture({SWITCH!r}, width=10).fair)
picture(b"P1 2 1 0 1")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "True\n"
    assert "from the 'print' extra" in done.stderr
