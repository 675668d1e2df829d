"""What a set of icons needs on its way into a book: cropping, stars, titles, notices and a contact sheet."""

import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import fairgen
from fairgen import InputError
from fairgen.puzzles.nonogram import contact_sheet, picture
from fairgen.render import to_book
from tests.puzzles.nonogram.test_picture_options import DIAGONAL, save
from tests.render.books import pages


def drawn(*shapes, size=(400, 360)):
    image = Image.new("RGB", size, "white")
    for name, *arguments in shapes:
        getattr(ImageDraw.Draw(image), name)(*arguments)
    return image


HEART = drawn(
    ("ellipse", (40, 30, 205, 195), "black"),
    ("ellipse", (195, 30, 360, 195), "black"),
    ("polygon", [(55, 160), (200, 110), (345, 160), (200, 330)], "black"),
)
DISC = drawn(("ellipse", (50, 30, 350, 330), "black"))
SPIKES = drawn(("polygon", [(200, 10), (260, 140), (390, 180), (260, 220), (200, 350), (10, 180)], "black"))
RING = drawn(("ellipse", (50, 30, 350, 330), None, "black", 18))
SHADOWED = drawn(
    ("ellipse", (60, 280, 390, 350), "#e4e4e4"), ("polygon", [(40, 30), (300, 90), (90, 290)], "black")
)


@pytest.mark.parametrize("width", [8, 10, 15, 22, 35])
@pytest.mark.parametrize("image", [HEART, DISC, SPIKES, RING, SHADOWED])
def test_a_cropped_picture_reaches_every_edge_at_the_width_that_was_asked(image, width):
    cells = picture(save(image), width=width, crop=True).board.solution
    assert cells.shape[1] == width
    assert all(edge.any() for edge in (cells[0], cells[-1], cells[:, 0], cells[:, -1]))


@pytest.mark.parametrize("options", [{"colours": 2}, {"invert": True}])
def test_so_does_one_in_colour_or_light_on_dark(options):
    image = ImageOps.invert(SPIKES) if "invert" in options else SPIKES
    cells = picture(save(image), width=12, crop=True, **options).board.solution
    assert all(edge.any() for edge in (cells[0], cells[-1], cells[:, 0], cells[:, -1]))


@pytest.mark.parametrize("is_inverted", [False, True])
def test_a_heart_keeps_its_two_lobes(is_inverted):
    image = ImageOps.invert(HEART) if is_inverted else HEART
    top, *_, tip = picture(save(image), width=10, crop=True, invert=is_inverted).before.solution
    assert re.fullmatch(r"0+1+0+1+0+", "".join(map(str, top)))
    assert tip.sum() <= 2


def test_cutting_off_a_pale_part_does_not_make_the_rest_huge():
    tree = drawn(
        ("ellipse", (40, 10, 360, 200), "#e0e0e0"),
        ("polygon", [(190, 150), (210, 150), (220, 350), (180, 350)], "black"),
    )
    with pytest.warns(fairgen.DroppedWarning, match="too light"):
        height, width = picture(save(tree), width=20, crop=True).board.solution.shape
    assert width < 20 < height < 30


def test_a_solid_blob_gets_a_notice():
    def notices(image, width):
        return [each for each in picture(save(image), width=width, crop=True).notices if "blob" in each]

    dots = [
        ("ellipse", (x, y, x + 9, y + 9), "white") for x in range(120, 280, 20) for y in range(130, 230, 20)
    ]
    spotted = drawn(("polygon", [(200, 10), (390, 180), (200, 350), (10, 180)], "black"), *dots)
    stripes = drawn(*(("rectangle", (20, y, 380, y + 60), "black") for y in (20, 150, 280)))
    assert "--threshold" in notices(DISC, 15)[0]
    assert "a larger size" in notices(spotted, 10)[0]
    assert notices(spotted, 40) == notices(HEART, 15) == notices(RING, 15) == notices(stripes, 15) == []


def test_a_picture_has_the_stars_that_a_book_gives_it(run):
    made = [picture(save(RING), width=width, crop=True) for width in (8, 16, 30)]
    printed = [each.count("★") for each in re.findall("[★☆]{5}", " ".join(pages(to_book(made))))]
    assert [each.stars for each in made] == printed == sorted({*printed})
    assert f"\n{made[1].stars} stars\n" in run("picture - --width 16 --crop", save(RING)).out
    with pytest.warns(fairgen.FallbackWarning):
        assert picture(DIAGONAL, locked=np.ndindex(5, 6)).stars is None


@pytest.fixture
def icons(run):
    Path("out").mkdir()
    Path("heart-fill.png").write_bytes(save(HEART))
    Path("ring_of_2.png").write_bytes(save(RING))
    return "picture heart-fill.png ring_of_2.png --width 12 --crop --out out"


def titles():
    return [next(iter(fairgen.read(path))).credits.get("title") for path in sorted(Path("out").iterdir())]


def test_a_batch_takes_its_titles_from_the_names_of_its_files(run, icons):
    assert run(f"{icons} --format non").code == 0
    assert titles() == ["Heart fill", "Ring of 2"]
    run(f"{icons} --format non --force --title Icon")
    assert titles() == ["Icon", "Icon"]
    run("picture out/heart-fill.non --format non --out out --force")
    assert titles() == ["Icon", "Icon"]
    assert "title" not in run("picture heart-fill.png --format non").out
    assert "cannot hold" not in run(f"{icons} --format nin").err


def test_a_contact_sheet_has_each_original_beside_its_puzzle(run, icons):
    assert run(f"{icons} --format non --sheet sheet.png").code == 0
    sheet = np.asarray(Image.open("sheet.png").convert("L")) < 100
    for tile, image in zip(np.hsplit(sheet, 2), (HEART, RING), strict=True):
        original, answer = tile[10:150, 10:150], tile[10:150, 160:300]
        cells = picture(save(image), width=12, crop=True).board.solution
        assert original.sum() / (140 * 126) == pytest.approx(np.mean(np.asarray(image) < 100), abs=0.02)
        assert answer.sum() == pytest.approx(cells.sum() * (140 / 12) ** 2, rel=0.03)
        assert tile[152:].any()  # the caption


def test_a_contact_sheet_from_python():
    made = picture(DIAGONAL, colours=2)
    assert Image.open(io.BytesIO(contact_sheet([made] * 9))).size == (4 * 320, 3 * 192)
    for wrong in [], [made.puzzle], [made] * 1001:
        with pytest.raises(InputError, match="from 1 to 1,000 results of picture"):
            contact_sheet(wrong)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("sheet.pdf", "is a PNG"),
        ("heart-fill.png --force", "name of an image"),
        ("out/ring_of_2.png", "or a puzzle"),
        ("nowhere/sheet.png", "no folder"),
    ],
)
def test_a_sheet_that_cannot_be_written_is_refused_before_any_work(run, icons, sheet, cause):
    outcome = run(f"{icons} --format png --sheet {sheet}")
    assert (outcome.code, [*Path("out").iterdir()]) == (2, [])
    assert cause in outcome.err


def test_the_grain_of_a_jpeg_makes_no_colours_of_its_own():
    fish = drawn(("ellipse", (5, 10, 75, 50), "navy"), ("ellipse", (14, 22, 26, 34), "white"), size=(96, 64))
    fish.save(file := io.BytesIO(), "JPEG", quality=70)
    assert picture(file.getvalue(), width=15, crop=True, colours=4).puzzle.sampler.colours == 1


@pytest.mark.parametrize("out", ["disc.png", ". --format png"])
def test_not_even_force_puts_a_puzzle_in_place_of_its_image(run, out):
    Path("disc.png").write_bytes(original := save(DISC))
    outcome = run(f"picture disc.png --width 10 --force --out {out}")
    assert (outcome.code, Path("disc.png").read_bytes()) == (2, original)
    assert "is the image itself" in outcome.err


def test_a_clash_is_sought_under_the_name_that_the_puzzle_is_given(run):
    Path("a b.png").write_bytes(original := save(DISC))
    command = "picture 'a b.png' --width 10 --force --out . --format png"
    assert "or a puzzle" in run(f"{command} --sheet a-b.png").err
    assert (run(command).code, Path("a b.png").read_bytes()) == (0, original)
    puzzle = Path("a-b.png").read_bytes()
    assert "a-b.png is the image itself" in run(f"{command} a-b.png").err
    assert Path("a-b.png").read_bytes() == puzzle
