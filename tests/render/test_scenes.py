"""Fills, corner text, regions and signs in every medium, and a plugin's slips."""

import io
import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import fairgen
from fairgen import DroppedWarning, InputError, PluginError, Puzzle, Scene, Square
from fairgen.core.tidying import tidy
from fairgen.render import to_book, to_png, to_svg
from fairgen.render.terminal import draw, in_ascii_unless_shown
from tests.toys import Latin

BLANK = Square(look="blank")
RICH = Scene(
    [[Square("7", corner="12"), BLANK, Square(fill="#102040")], [BLANK, Square("8", fill="#ffe0e0"), BLANK]],
    regions=np.array([[5, 5, 2], [5, 2, 2]]),
    signs={((1, 1), (1, 2)): "=", ((0, 0), (1, 0)): "v"},
    rules="Fill in every cell.",
)
BOARD = fairgen.generate(Latin(), seed=1).board


def showing(scene):
    return Puzzle(type("Showing", (Latin,), {"scene": lambda *_: scene})(), BOARD)


def pixels(scene):
    return np.array(Image.open(io.BytesIO(to_png(showing(scene)))))


def first_puzzle_page(scene):
    *_, page, _ = pypdfium2.PdfDocument(to_book([showing(scene)]))
    return page


def test_the_terminal_shows_everything_with_no_colour():
    assert draw(tidy(RICH)).plain.splitlines() == [
        "┌─────────┬────┐",
        "│12       │    │",
        "│  7    · │▒   │",
        "│  v ┌────┘    │",
        "│    │         │",
        "│  · │░ 8 =  · │",
        "└────┴─────────┘",
    ]
    assert in_ascii_unless_shown(draw(tidy(RICH)), "ascii").plain.isascii()


def test_the_terminal_keeps_boxes_apart_from_cages():
    scene = Scene([[BLANK] * 4] * 2, box=(1, 2), regions=["aaab", "aaab"])
    assert draw(tidy(scene)).plain.splitlines()[1:3] == ["│ ·   · ┊ · │ · │", "│┈┈┈┈┈┈┈┊┈┈┈│┈┈┈│"]


MEDIA = {
    "svg": lambda scene: to_svg(showing(scene)),
    "png": lambda scene: to_png(showing(scene)),
    "pdf": lambda scene: first_puzzle_page(scene).render().to_pil().tobytes(),
}


@pytest.mark.parametrize("medium", MEDIA)
def test_each_part_of_a_scene_changes_each_medium(medium):
    def squares(**changes):
        return [[replace(square, **changes) for square in row] for row in RICH.squares]

    changes = [{}, {"regions": ()}, {"signs": {}}, {"box": (1, 3)}]
    changes += [{"squares": squares(fill=None)}, {"squares": squares(corner="")}]
    assert len({MEDIA[medium](replace(RICH, **each)) for each in changes}) == len(changes)


@pytest.mark.parametrize("fill", [None, "#ffe0e0", "#000000"])
def test_a_border_stands_out_in_black_and_white(fill):
    image = pixels(Scene([[Square(fill=fill)] * 3], regions=[[0, 0, 1]])).mean(2)
    line = image[len(image) // 2, -14 - 3 * 32 :]
    inside, border = line[32 - 4 : 32 + 5], line[64 - 4 : 64 + 5]
    if fill == "#000000":
        assert ((border == 255).sum(), (inside == 255).sum()) == (2, 0)
    else:
        assert ((border == 0).sum(), (inside < 128).sum()) == (3, 0)


@pytest.mark.parametrize(("fill", "ink"), [("#102040", "#ffffff"), ("#ffe0e0", "#000000")])
def test_text_shows_on_any_fill(fill, ink):
    svg = to_svg(showing(Scene([[Square("7", fill=fill, corner="1")]])))
    assert [f'fill="{ink}"' in line for line in svg.splitlines() if "<text" in line] == [True, True]


def test_a_book_gives_the_rules_once():
    pages = pypdfium2.PdfDocument(to_book([showing(RICH)] * 3))
    assert sum(page.get_textpage().get_text_range().count(RICH.rules) for page in pages) == 1


def test_new_text_stays_text():
    sly = "<b>\x1b[2J"
    scene = Scene([[Square(corner=sly), BLANK]], signs={((0, 0), (0, 1)): sly})
    assert "<b>" not in to_svg(showing(scene))
    assert "\x1b" not in draw(tidy(scene)).plain + to_svg(showing(scene))


@pytest.mark.parametrize(
    ("scene", "named"),
    [
        (Scene([[Square(look="shaded")]]), "unknown look 'shaded': choose from plain, blank"),
        (Scene([[Square(fill="red")]]), "fill 'red': write a colour as #rrggbb"),
        (Scene([["7"]]), "a fairgen.Square for each cell; got '7'"),
        (Scene([BLANK]), "a list of lists for squares"),
        (Scene([[]]), "at least one square"),
        (Scene([[BLANK]], left=[3]), "a list of lists for left"),
        (Scene([[BLANK] * 2], signs={((0, 1), (0, 0)): ">"}), "put the upper or left cell first"),
        (Scene([[BLANK]], box=3), "a height and a width for box"),
        (Scene([[BLANK]], regions=[[1, 2]]), "a region for each square, 1 rows of 1"),
        (Scene([[BLANK] * 3], signs={((0, 0), (0, 2)): "="}), "not two cells that share an edge"),
        (Scene([[BLANK] * 3], signs={(0, 0): "="}), "not two cells that share an edge"),
        ([[BLANK]], "must return a fairgen.Scene; got list"),
    ],
)
def test_a_slip_in_a_scene_is_named(scene, named):
    for render in to_svg, to_png, to_book:
        with pytest.raises(PluginError, match=named):
            render(showing(scene))


def test_a_ragged_scene_is_padded():
    ragged = Scene([[BLANK] * 2, [BLANK]], left=[[1]], top=[[1], [2], [3]], box=())
    assert tidy(ragged) == tidy(Scene([[BLANK] * 2, [BLANK, Square()]], left=[[1], []], top=[[1], [2]]))


def test_corner_text_keeps_clear_of_the_text_in_its_cell():
    corner, text = (
        pixels(Scene([[each]])).mean(2) < 128 for each in (Square(corner="10+"), Square("5", corner=" "))
    )
    frame = pixels(Scene([[Square(corner=" ")]])).mean(2) < 128
    assert np.flatnonzero((corner & ~frame).any(1)).max() + 1 < np.flatnonzero((text & ~frame).any(1)).min()


COLOURED = Scene(
    [[Square(look="solid", fill="#102040", mark="a"), Square(look="solid", fill="#ffe0e0", mark="b")]],
    left=[[Square("1", fill="#102040", mark="a"), Square("1", fill="#ffe0e0", mark="b")]],
    top=[[Square("12", fill="#102040", mark="a")], [Square("1", fill="#ffe0e0", mark="b")]],
)


def test_a_clue_on_a_colour_has_its_letter_and_an_ink_that_shows():
    assert draw(tidy(COLOURED)).plain.splitlines() == [
        "        12",
        "         a 1b",
        "      ┌───────┐",
        "1a 1b │aaabbb │",
        "      └───────┘",
    ]
    labels = re.findall(r'<text [^>]*fill="(#\w+)"[^>]*>(\w+)<', to_svg(showing(COLOURED)))
    assert {text: ink for ink, text in labels} == {
        **dict.fromkeys(["1a", "12", "a"], "#ffffff"),
        "1b": "#000000",
    }


def test_text_may_have_a_named_colour_but_not_an_unknown_one():
    assert (pixels(Scene([[Square("█", colour="red")]])) == (255, 0, 0)).all(2).any()
    for render in to_png, to_book:
        assert render(showing(Scene([[Square("7", colour="red")]])))
        with pytest.raises(PluginError, match="colour 'sunny'"):
            render(showing(Scene([[Square("7", colour="sunny")]])))


@pytest.mark.parametrize(
    "scene",
    [
        Scene([[Square("👑")]]),
        Scene([[Square(corner="👑")]]),
        Scene([[BLANK]], left=[["👑"]]),
        Scene([[BLANK] * 2], signs={((0, 0), (0, 1)): "👑"}),
    ],
)
def test_a_character_that_the_font_lacks_gets_a_notice(scene, recwarn):
    assert "👑" in to_svg(showing(scene))
    assert not recwarn
    for render in to_png, to_book:
        with pytest.warns(DroppedWarning, match=r"font cannot show 👑 \(U\+1F451\)"), suppress(InputError):
            render(showing(scene))


class Framed(Latin):
    """Its scene has a ring of squares around the board."""

    def scene(self, clues, known):
        return Scene([[Square(str(n)) for n in row] for row in np.pad(known + 1, 1)])


def test_a_scene_of_another_size_draws_but_no_cell_is_marked_on_it(run):
    board = fairgen.generate(Framed(), seed=1).id
    hinted = run(f"hint {board} --puzzle tests.render.test_scenes:Framed")
    assert hinted.out.count("│") == 12
    assert ">" not in hinted.out
    assert hinted.err == "No cell is marked, since framed draws a 7x6 scene of a 5x4 board."


def test_a_terminal_points_with_nothing_that_could_be_a_sign():
    drawn = draw(tidy(Scene([[BLANK] * 3], signs={((0, 0), (0, 1)): "<"})), [(0, 2)]).plain
    assert ("!" in drawn, ">" in drawn) == (True, False)
