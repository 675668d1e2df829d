import io
from dataclasses import dataclass, replace

import numpy as np
import pytest
from PIL import Image

from fairgen import InputError
from fairgen.puzzles.nonogram import Nonogram
from fairgen.render import to_png
from tests.render.samples import BOOT, ambiguous, block, grid, minesweeper, nonogram, wordy


def pixels(puzzle, **options):
    image = Image.open(io.BytesIO(to_png(puzzle, **options)))
    assert image.mode == "RGB"  # no transparency, so it reads on a dark page too
    return np.asarray(image)


def cells(image, height, width):
    """The colour at the middle of each cell. The frame is found as the longest dark lines."""
    dark = image.max(axis=2) < 60
    rows, columns = (np.flatnonzero(counts >= counts.max() * 0.9) for counts in (dark.sum(1), dark.sum(0)))
    ys = np.linspace(rows[0], rows[-1], 2 * height + 1)[1::2].astype(int)
    xs = np.linspace(columns[0], columns[-1], 2 * width + 1)[1::2].astype(int)
    return image[np.ix_(ys, xs)].astype(int)


def test_the_filled_cells_are_dark_in_the_answer_and_none_in_the_puzzle():
    assert (cells(pixels(nonogram(), solution=True), 6, 7).max(axis=2) < 60).tolist() == grid(
        BOOT, "#"
    ).tolist()
    assert (cells(pixels(nonogram()), 6, 7) == 255).all()


def test_minesweeper_shows_its_start_and_hides_its_mines_under_tiles():
    puzzle = minesweeper(["......", "......", "..****", "..*..*"])
    question, answer = (cells(pixels(puzzle, solution=each), 4, 6) for each in (False, True))
    red, green, blue = question[0, 0]
    assert green > 2 * max(red, blue)
    assert (question[0, 1] == 255).all()
    assert (question[2, 2] == question[3, 3]).all()  # a mine and a safe cell
    assert 150 < question[2, 2].mean() < 230
    assert answer[2, 2:].max() < 60


@pytest.mark.parametrize(
    "puzzle",
    [block(1, 1), nonogram(["#." * 12]), wordy(3, 2), nonogram(title="W" * 300, author="Dvořák " * 60)],
    ids=["one cell", "many clues", "long cell text", "long credits"],
)
def test_nothing_touches_the_edge(puzzle):
    image = pixels(puzzle, solution=True).copy()
    image[8:-8, 8:-8] = 255
    assert (image == 255).all()


def test_the_mark_on_a_tiny_board_is_whole():
    image = pixels(ambiguous())
    banner = image[(image[:, 0] != 255).any(axis=1)]
    red, green, _ = banner[0, 0].astype(int)
    lettering = (banner != banner[0, 0]).any(axis=2)
    assert red > 3 * green
    assert lettering.sum() > 500
    assert lettering[4:-4, 8:-8].sum() == lettering.sum()


def test_the_title_is_drawn_only_with_the_answer():
    assert to_png(nonogram(title="Boot")) == to_png(nonogram())
    assert to_png(nonogram(title="Boot"), solution=True) != to_png(nonogram(), solution=True)


@pytest.mark.parametrize("pair", ["ŁĐ", "őř", "λξ", "ЖЯ", "猫犬"])
def test_different_letters_never_become_the_same_empty_box(pair):
    first, second = (to_png(block(2, 1, author=letter)) for letter in pair)
    assert first != second


def test_the_largest_board_keeps_every_cell():
    rows = ["#" * 255] * 254 + ["#" * 100 + "." * 155]
    dark = cells(pixels(nonogram(rows), solution=True), 255, 255).max(axis=2) < 60
    assert (dark == grid(rows, "#")).all()


def test_a_scene_too_large_for_memory_is_refused():
    @dataclass(frozen=True)
    class Verbose(Nonogram):
        def scene(self, clues, known):
            return replace(super().scene(clues, known), left=[[1] * 900], top=[[1] * 900] * 2)

    with pytest.raises(InputError, match="at most 40,000,000 pixels"):
        to_png(replace(block(2, 1), sampler=Verbose(2, 1)))
