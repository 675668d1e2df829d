"""Lines, dots, circles, hexagons and four margins, in every medium."""

import io
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import fairgen
from fairgen import PluginError, Scene, Square
from fairgen.core.tidying import tidy
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.minesweeper import HexMinesweeper
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.render import to_book, to_png, to_svg
from fairgen.render.scenes import scene_of
from fairgen.render.terminal import draw, in_ascii_unless_shown
from tests.render.test_scenes import BLANK, showing

AROUND = Scene([[BLANK] * 3] * 2, [[1], [2]], [[3], [], [4]], right=[[5], []], bottom=[[], [6], [7]])


def solved(text):
    return fairgen.parse(fairgen.write(*fairgen.parse(text), format="id"))[0]


def lines(scene):
    return [line.rstrip() for line in draw(scene).plain.splitlines()]


def texts(svg):
    """Where each stands."""
    found = re.findall(r'<text[^>]*? x="([\d.]+)" y="([\d.]+)"[^>]*>([^<]*)', svg)
    return {text: (float(x), float(y)) for x, y, text in found}


def test_the_terminal_draws_a_loop_between_dots():
    assert lines(scene_of(solved("3x2t0:3a3a2a"), solution=True)) == [
        "•───•   •───•",
        "│ 3 │   │ 3 │",
        "•   •───•   •",
        "│     2     │",
        "•───•───•───•",
    ]


def test_the_terminal_draws_single_and_double_bridges():
    assert lines(scene_of(solved("4x3m2:3b1d2c"), solution=True)) == [
        "",
        " (3)─────────(1)",
        "  ║",
        "  ║   ·   ·   ·",
        "  ║",
        " (2)  ·   ·   ·",
    ]


def test_the_terminal_shifts_odd_rows_of_hexagons():
    assert lines(tidy(Scene([[*map(Square, row)] for row in ("123", "456")], lattice="hexagons"))) == [
        "  1 2 3",
        "   4 5 6",
    ]


def test_the_terminal_tells_apart_circles_of_two_fills():
    circles = [Square(look="circle", fill=fill) for fill in ("#000000", "#ffffff")]
    assert len({*re.findall(r"\(.\)", draw(tidy(Scene([circles]))).plain)}) == 2


def test_the_terminal_has_margins_on_four_sides():
    assert lines(tidy(AROUND)) == [
        "    3   4",
        "  ┌───────┐",
        "1 │ · · · │ 5",
        "2 │ · · · │",
        "  └───────┘",
        "      6 7",
    ]


@pytest.mark.parametrize("sampler", [Slitherlink(4, 3), Bridges(5, 4), HexMinesweeper(5, 4, 3)])
def test_every_lattice_can_be_drawn_in_ascii(sampler):
    scene = scene_of(fairgen.generate(sampler, seed=1).puzzle, solution=True)
    text = in_ascii_unless_shown(draw(scene), "ascii").plain
    assert text.isascii()
    assert "?" not in text


def test_a_picture_has_margins_on_four_sides():
    at = texts(to_svg(showing(AROUND)))
    assert at["1"][0] < at["3"][0] < at["6"][0] < at["4"][0] == at["7"][0] < at["5"][0]
    assert at["3"][1] < at["1"][1] == at["5"][1] < at["2"][1] < at["6"][1]


def test_hexagons_are_as_far_from_all_six_neighbours():
    scene = Scene([[*map(Square, row)] for row in ("abc", "def", "ghi")], lattice="hexagons")
    at = texts(to_svg(showing(scene)))
    distances = [np.hypot(*np.subtract(at["e"], at[near])) for near in "bcdfhi"]
    assert np.allclose(distances, distances[0], rtol=0.01)


def test_a_png_inks_just_the_edges_of_the_loop():
    result = fairgen.generate(Slitherlink(5, 3), seed=1)
    is_dark = np.array(Image.open(io.BytesIO(to_png(result, solution=True))).convert("L")) < 128
    rows, columns = (np.flatnonzero(is_dark.any(axis)) for axis in (1, 0))
    down, across = np.linspace(rows[0] + 2, rows[-1] - 2, 7), np.linspace(columns[0] + 2, columns[-1] - 2, 11)
    edges, inked = ~result.board.given, is_dark[np.ix_(down.round().astype(int), across.round().astype(int))]
    assert np.array_equal(inked[edges], result.board.solution[edges])


@pytest.mark.parametrize("sampler", [Slitherlink(6, 4), Bridges(6, 4)])
def test_a_book_gives_a_players_size_and_teaches_in_a_players_words(sampler):
    pages = pypdfium2.PdfDocument(to_book([fairgen.generate(sampler, seed=1)]))
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    assert "6\N{MULTIPLICATION SIGN}4" in text
    assert "Rows and columns count from 1" in text
    assert set() < {*map(int, sum(re.findall(r"\((\d+), (\d+)\)", text), ()))} <= {1, 2, 3, 4, 5}


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (Scene([[BLANK]], lattice="triangles"), "triangles"),
        (Scene([[BLANK] * 2] * 2, lattice="edges"), "twice as many"),
        (Scene([[BLANK] * 2] * 2, box=(1, 1), lattice="hexagons"), "box"),
        (Scene([[BLANK, Square(ends=((0, 0), (0, 2))), BLANK]]), "edges"),
        (Scene([[Square(look="solid")] * 3] * 3, lattice="edges"), "ends"),
        (Scene([[Square(ends=((0, 0), (2, 2)))] * 3] * 3, lattice="edges"), "ends"),
    ],
)
def test_a_scene_that_cannot_be_drawn_names_the_slip(scene, message):
    with pytest.raises(PluginError, match=message):
        to_svg(showing(scene))


def test_a_filled_circle_on_a_corner_differs_from_an_empty_one_in_a_terminal():
    black, white, bare = Square(look="circle", fill="#000000", mark="B"), Square(look="circle"), Square()
    scene = Scene([[black, bare, white], [bare] * 3, [bare] * 3], lattice="edges", grid=False)
    assert lines(tidy(scene))[0].split(maxsplit=1) == ["(B)", "( )"]
