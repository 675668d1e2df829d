"""Colour, margins, sprites, SVG, credits, notices, and many images at once."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import fairgen
from fairgen import DroppedWarning, InputError, RejectionSampler, Rng
from fairgen.puzzles.nonogram import ColourNonogram, picture
from fairgen.puzzles.nonogram.palettes import PAPER, channels
from fairgen.puzzles.nonogram.pictures.notices import on_specks
from tests.support import grid

INKS = [PAPER, "#d03020", "#2050c0", "#f0c020"]
HOUSE = grid(
    "...aa..... ..aaaa.b.. .aaaaaab.. aaaaaaaa.. .cccccc... .cbcc.c..b .cccc.c.bb .cccc.cbbb", ".abc"
)
DIAGONAL = b"#.....\n.#....\n..#...\n...#..\n....##\n"


def save(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def image_of(cells, scale=1, inks=INKS, resample=Image.Resampling.NEAREST):
    image = Image.fromarray(channels(inks)[cells])
    return image.resize([round(side * scale) for side in image.size], resample)


def colours_of(made):
    return np.array([PAPER, *made.puzzle.sampler.palette])[made.before.solution]


def svg(body, opening=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{opening}<svg {namespaces} viewBox="0 0 4 2"><rect width="1" height="2"/>{body}</svg>'.encode()


def swan(body):
    image = Image.new("RGBA", (300, 300), (0, 0, 0, 0))
    ImageDraw.Draw(image).ellipse((20, 60, 280, 290), body)
    ImageDraw.Draw(image).rectangle((20, 150, 60, 190), "black")
    return save(image)


@pytest.mark.parametrize("mode", ["RGB", "P", "RGBA"])
@pytest.mark.parametrize("scale", [1, 30])
def test_flat_colours_are_kept_exactly(mode, scale):
    image = image_of(HOUSE, scale).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert np.array_equal(colours_of(picture(save(image), colours=5, width=10)), np.array(INKS)[HOUSE])


def test_with_too_few_colours_the_nearest_are_joined():
    made = picture(save(image_of(HOUSE, inks=[PAPER, "#d03020", "#2050c0", "#e05030"])), colours=2)
    assert np.array_equal(made.before.solution, np.array([0, 1, 2, 1])[HOUSE])


def test_a_photograph_gets_about_the_same_colours():
    made = picture(save(image_of(HOUSE, 24), "JPEG", quality=70), colours=3, width=10)
    seen = channels([PAPER, *made.puzzle.sampler.palette])[made.before.solution].astype(int)
    assert np.abs(seen - channels(INKS)[HOUSE]).max() < 20


@pytest.mark.parametrize("keep", [False, True])
@pytest.mark.parametrize("key", range(3))
def test_a_colour_drawing_is_mended_with_few_changes(key, keep):
    rng = Rng(key)
    cells = np.reshape([max(0, rng.below(9) - 5) for _ in range(14 * 11)], (11, 14))
    made = picture(save(image_of(cells)), colours=3, keep=keep)
    sampler = made.puzzle.sampler
    assert -1 in RejectionSampler.judge(sampler, made.before, "line")
    assert np.array_equal(RejectionSampler.judge(sampler, made.board, "line"), made.board.solution)
    assert 0 < (made.board.given.sum() if keep else len(made.changes)) <= 12


def test_a_colour_file_keeps_its_palette():
    made = picture(save(image_of(HOUSE)), colours=3)
    for format in "non", "xml", "json", "id":
        again = picture(fairgen.write(made, format))
        assert (again.puzzle.sampler, again.board) == (made.puzzle.sampler, made.board)


@pytest.mark.parametrize(
    ("third", "notice"),
    [
        ("#e04030", "is hard to tell from a .*: try --colours 2"),
        ("#eeeeee", "is hard to tell from the paper"),
    ],
)
def test_colours_that_look_alike_get_a_notice(third, notice, run):
    data = save(image_of(HOUSE, inks=[*INKS[:3], third]))
    assert re.search(notice, run("picture - --colours 3", data).err)
    assert picture(save(image_of(HOUSE)), colours=3).notices == ()


@pytest.mark.parametrize("colours", [None, 3])
@pytest.mark.parametrize("paper", ["white", "#f4f0e8", (0, 0, 0, 0)])
def test_crop_trims_the_margins(colours, paper):
    page = Image.new("RGBA", (70, 50), paper)
    page.paste(
        image_of(HOUSE, inks=[PAPER, "#600000", "#000060", "#004000"]), (31, 7), Image.fromarray(HOUSE > 0)
    )
    assert np.array_equal(picture(save(page), crop=True, colours=colours).before.solution > 0, HOUSE > 0)
    assert any("--crop" in each for each in picture(save(page), colours=colours).notices)


@given(st.integers(0, 2**32), st.sampled_from([2, 3, 3.5, 4, 6.25, 7, 12.8, 16, 41]), st.integers(0, 1))
def test_pixel_art_finds_the_grid_at_any_scale_and_offset(key, scale, cut):
    rng = Rng(key)
    cells = np.reshape([rng.below(4) for _ in range(12 * 17)], (12, 17))
    image = image_of(cells, scale)
    shift = int(cut * scale / 4)
    image = image.crop((shift, shift, *image.size))
    assert np.array_equal(
        colours_of(picture(save(image), pixel_art=True, colours=3, keep=True)), np.array(INKS)[cells]
    )


def test_pixel_art_survives_compression_and_a_wide_margin():
    data = save(image_of(np.pad(HOUSE, 9), 11), "JPEG", quality=80)
    assert np.array_equal(picture(data, pixel_art=True, crop=True, colours=3).before.solution > 0, HOUSE > 0)
    assert (
        "this looks like a sprite of 28x26, enlarged: --pixel-art finds its grid"
        in picture(data, threshold=0.9).notices
    )


def test_pixel_art_says_when_it_has_taken_pixel_for_cell():
    image = Image.new("L", (104, 20), 255)
    ImageDraw.Draw(image).ellipse((0, 0, 103, 19), fill=0)
    assert "no grid of dots was found" in picture(save(image), pixel_art=True, keep=True).notices[0]


PLUS = np.pad(grid(".#. ### .#.", ".#").repeat(4, 0).repeat(4, 1), 2)
CROSS = grid("..###.. ..###.. ####### ####### ####### ..###.. ..###..", ".#")
FRAME = grid("###### #....# #....# #....# #....# ######", ".#")
BLACK = [PAPER, "#000000"]


@pytest.mark.parametrize(
    ("cells", "scale", "dots"), [(CROSS, 16, CROSS), (FRAME, 16, FRAME), (PLUS, 1, PLUS[::2, ::2])]
)
def test_a_simple_shape_keeps_its_proportions_and_its_grid_is_in_doubt(cells, scale, dots):
    data = save(image_of(cells, scale, BLACK))
    made = picture(data, pixel_art=True, keep=True)
    assert np.array_equal(made.before.solution, dots)
    assert re.match(f"taken as a sprite of {len(dots)}x{len(dots)}, .* in doubt: --dot-size", made.notices[0])
    given = picture(data, dot_size=scale, keep=True)
    assert np.array_equal(given.before.solution, cells)
    assert not any("sprite" in each for each in given.notices)


@given(st.lists(st.integers(1, 5), min_size=6, max_size=6), st.sampled_from([1, 2, 5, 16]))
def test_no_rectangle_on_a_margin_is_bent_or_called_blank(runs, scale):
    cells = np.outer(np.repeat([0, 1, 0], runs[:3]), np.repeat([0, 1, 0], runs[3:]))
    dots = picture(save(image_of(cells, scale, BLACK)), pixel_art=True, keep=True).before.solution
    assert abs(dots.mean() - cells.mean()) < 0.15 if scale < 5 else dots.mean() == cells.mean()


def test_a_certain_grid_is_named_too_and_a_given_one_follows_the_edges(run):
    data = save(image_of(HOUSE, 12).crop((3, 3, 120, 96)))
    assert (
        "taken as a sprite of 10x8, with 12 pixels to a dot: --dot" in run("picture - --pixel-art", data).err
    )
    assert np.array_equal(picture(data, dot_size=12, colours=3).before.solution > 0, HOUSE > 0)
    for size in 0, 94, "nan":
        assert "dot size must be from 1 to 93" in run(f"picture - --dot-size {size}", data).err


def test_crop_leaves_a_frame():
    assert np.array_equal(picture(save(image_of(FRAME, 1, BLACK)), crop=True).before.solution, FRAME)


@pytest.mark.parametrize(
    "body",
    [
        "<style>:root{--ink: #d03020} rect{fill:var(--ink)}</style>",
        "<style>rect{fill:var(--absent, rgb(208, 48, 32))}</style>",
        '<g style="--ink:#d03020"><rect width="1" height="2" fill="var(--ink)"/></g>',
    ],
)
def test_an_svg_variable_gives_its_colour(body, recwarn):
    assert (picture(svg(body), width=4, colours=2).puzzle.sampler.palette, len(recwarn)) == (("#d03020",), 0)


@pytest.mark.parametrize(
    ("style", "named"),
    [
        ("rect{fill:oklch(0.6 0.2 30)}", "oklch"),
        ("rect{stroke:reddish}", "reddish"),
        ("g{--ink:red} rect{--ink:blue; fill:var(--ink)}", r"var\(--ink\)"),
        ("rect:not(.a){fill:red}", ":not"),
    ],
)
def test_what_the_svg_renderer_does_not_understand_is_named(style, named):
    with pytest.warns(DroppedWarning, match=f"not all understood.*{named}"):
        picture(svg(f"<style>{style}</style>"), width=4)


def test_pixel_art_refuses_what_has_no_grid():
    with pytest.raises(InputError, match=r"no grid .* leave out --pixel-art"):
        picture(swan("grey"), pixel_art=True)


@pytest.mark.parametrize(
    "data",
    [
        svg(""),
        svg("", '\n<?xml version="1.0" encoding="UTF-16"?>').decode().encode("utf-16"),
        svg("<title>&name;</title>", '<!DOCTYPE svg PUBLIC "a" "none.dtd" [<!ENTITY name "Bar">]>'),
        b'<svg width="40mm" height="20mm"><rect width="10mm" height="20mm"/></svg>',
    ],
)
def test_svg_is_read(data):
    assert picture(data, width=4).board.solution.tolist() == [[1, 0, 0, 0]] * 2


@pytest.mark.parametrize(
    "body",
    [
        '<image x="3" width="1" height="1" href="{}"/>',
        '<image x="3" width="1" height="1" xlink:href="{}"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect x="3" width="1" height="1" filter="url(#f)"/>',
    ],
)
def test_svg_opens_no_file_but_draws_what_is_embedded(body, tmp_path):
    black = save(Image.new("L", (8, 8)))
    (tmp_path / "black.png").write_bytes(black)
    embedded = f"data:image/png;base64,{base64.b64encode(black).decode()}"
    assert picture(svg(body.format(embedded)), width=4).before.solution[0, 3] == 1
    with pytest.warns(DroppedWarning, match="which is not opened"):
        assert picture(svg(body.format(tmp_path / "black.png")), width=4).before.solution[0, 3] == 0


def test_svg_opens_no_file_from_within_an_embedded_svg(tmp_path):
    (tmp_path / "black.png").write_bytes(save(Image.new("L", (8, 8))))
    inner = base64.b64encode(svg(f'<image x="3" width="1" height="1" href="{tmp_path}/black.png"/>')).decode()
    with pytest.warns(DroppedWarning):
        made = picture(
            svg(f'<image width="4" height="2" href="data:image/svg+xml;base64,{inner}"/>'), width=4
        )
    assert made.before.solution[0, 3] == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (svg("")[:-3], "the SVG is damaged or cut short"),
        (svg("<g>" * 5000 + "</g>" * 5000), "the SVG is damaged"),
        (svg("&x;", '<!DOCTYPE svg [<!ENTITY x SYSTEM "other.txt">]>'), "the SVG"),
        (svg("").replace(b"0 0 4 2", b'0 0 4 2" width="0'), "the SVG is damaged"),
        (svg(" " * 2**23), "larger than the limit of 8 MiB"),
    ],
    ids=range(5),
)
def test_a_bad_svg_is_named(data, cause):
    with pytest.raises(InputError, match=f"^picture: .*{cause}"):
        picture(data)


@pytest.mark.parametrize(
    ("body", "way_out"), [("#e1e8ed", "--threshold 0.95 or --colours 4"), ("white", "--colours 4")]
)
def test_a_light_subject_does_not_vanish_in_silence(body, way_out, run):
    with pytest.warns(DroppedWarning, match=f"too light to be filled, .*: try {way_out}$"):
        assert picture(swan(body), width=30).board.solution.sum() < 30
    for flags in way_out.split(" or "):
        outcome = run(f"picture - --width 30 --format json {flags}", swan(body))
        assert 900 - "".join(outcome.json[0]["solution"]).count(".") > 400
        assert "too light" not in outcome.err


@pytest.mark.parametrize("flaw", ["a speck in a corner", "a sky"])
def test_nor_does_it_where_the_corners_differ(flaw):
    page = Image.new("RGB", (300, 300), "white")
    if flaw == "a sky":
        page = Image.linear_gradient("L").resize(page.size).point(lambda grey: 215 + grey // 7).convert("RGB")
    page.putpixel((0, 0), (0, 0, 0))
    bird = Image.open(io.BytesIO(swan("#e1e8ed")))
    page.paste(bird, mask=bird)
    with pytest.warns(DroppedWarning, match="light.*--colours 4"):
        picture(save(page), width=30)


def test_a_clear_image_is_blank_in_colour_too(recwarn):
    with pytest.raises(InputError, match="blank"):
        picture(save(Image.new("RGBA", (9, 7))), colours=3)
    assert not recwarn


def test_cropping_never_makes_a_large_image_small():
    assert picture(save(image_of(np.pad(HOUSE, 9), 9)), crop=True, keep=True).puzzle.shape == (32, 40)


@pytest.mark.parametrize("font", ["", 'font-family="No Such Font"', 'font-family="sans-serif"'])
def test_svg_text_is_drawn_whatever_its_font(font):
    assert (
        picture(svg(f'<text x="2" y="2" font-size="2" {font}>H</text>'), width=20)
        .before.solution[:, 10:]
        .any()
    )


def test_a_palette_in_another_order_is_no_change():
    puzzle = fairgen.Puzzle(ColourNonogram(3, 1, 2), fairgen.Board([[1, 2, 2]]), credits={"author": "Ann"})
    made = picture(fairgen.write(puzzle, "xml"), colours=5)
    assert (made.board.solution.tolist(), made.puzzle.credits) == ([[2, 1, 1]], {"author": "Ann"})


def test_an_outline_around_a_light_subject_gets_no_warning(recwarn):
    image = Image.new("RGBA", (300, 300), (0, 0, 0, 0))
    ImageDraw.Draw(image).ellipse((20, 60, 280, 290), "white", "black", 10)
    picture(save(image), width=30)
    assert not recwarn


def test_specks_are_the_new_cells_that_touch_nothing_of_their_colour():
    before = grid("aa...... ........ ........", ".ab")
    after = grid("aaaa...a b....... ...aa...", ".ab")
    assert list(on_specks(before, after)) == ["mending left 4 specks afloat: --keep gives cells instead"]
    assert list(on_specks(after, before)) == []


@pytest.mark.filterwarnings("ignore::fairgen.DroppedWarning")
def test_credits_go_into_each_format_and_say_when_the_drawing_was_changed(run):
    flags = "--title Slope --author Ann --license CC-BY-4.0"
    for format, names in ("json", 3), ("non", 3), ("xml", 2):
        (puzzle,) = fairgen.parse(run(f"picture - {flags} --format {format}", DIAGONAL).data)
        expected = {"title": "Slope", "author": "Ann (changed by fairgen)", "license": "CC-BY-4.0"}
        assert puzzle.credits == dict([*expected.items()][:names])
    assert "By Ann (changed by fairgen)" in run(f"picture - {flags} --format svg", DIAGONAL).out
    assert picture(DIAGONAL, author="Ann", keep=True).puzzle.credits == {"author": "Ann"}
    assert picture(fairgen.write(puzzle, "xml"), width=12).puzzle.credits == puzzle.credits
    assert picture(DIAGONAL, title="Slope").puzzle.credits == {"title": "Slope"}


def test_many_images_go_to_a_folder_and_a_bad_one_stops_nothing(run):
    Path("out").mkdir()
    for name, data in ("a.png", save(image_of(HOUSE))), ("b.png", b"\x89PNG"), ("c.svg", svg("")):
        Path(name).write_bytes(data)
    outcome = run("picture *.png c.svg --colors 3 --width 10 --format xml --out out")
    assert (outcome.code, sorted(each.name for each in Path("out").iterdir())) == (2, ["a.xml", "c.xml"])
    assert outcome.out.splitlines() == [
        "a.png: 10x8 in 3 colours, fair, 0 cells changed, 1 star",
        "c.svg: 10x5 in 1 colour, fair, 0 cells changed, 1 star",
    ]
    assert outcome.err.splitlines()[0].startswith("error: b.png: the image is damaged")
    assert outcome.err.splitlines()[-1] == "3 images: 2 fair, 1 failed."
    again = run("picture a.png c.svg --format xml --out out")
    assert (again.code, again.err.count("exists")) == (2, 2)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--colours 16", "from 1 to 15; got 16"),
        ("--colours 2 --invert", "for black and white"),
        ("--colours 2 --level overlap", "one of line, probe"),
        ("--format non", "give --out a folder"),
    ],
)
def test_a_bad_option_is_named_once(flags, cause, run):
    Path("a.grid").write_bytes(DIAGONAL)
    outcome = run(f"picture a.grid a.grid {flags}")
    assert (outcome.code, outcome.err.count(cause)) == (2, 1)


@pytest.mark.parametrize("keep", [False, True])
def test_mending_leaves_locked_cells_alone_or_says_that_it_cannot(keep):
    corner = [(0, 0), (0, 1), (1, 0)] + [(1, 1)] * (not keep)
    made = picture(b"#..#\n.#.#\n...#\n", keep=keep, locked=corner)
    assert made.fair
    assert not any(cell in made.changes or made.board.given[cell] for cell in corner)
    with pytest.warns(fairgen.FallbackWarning, match="fewer locked cells"):
        assert not picture(DIAGONAL, keep=keep, locked=np.ndindex(5, 6)).changes
    for locked in 3, [(0, 9)], "ab":
        with pytest.raises(InputError, match="locked"):
            picture(DIAGONAL, locked=locked)
