"""From a file to the drawing, before any mending."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw

import fairgen
from fairgen import InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import picture

# No turn or reflection maps it to itself.
FLAG = np.array([[1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0]], bool)


def paint(ink, paper, scale=1, dtype=np.uint8):
    cells = FLAG.repeat(scale, axis=0).repeat(scale, axis=1)
    return Image.fromarray(np.array([paper, ink], dtype)[cells.astype(int)])


def save(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def drawing(data, **options):
    return picture(data, keep=True, attempts=200, **options).before.solution.astype(bool)


def png_header(width, height):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), b"IDAT"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


FILES = {
    "PNG": save(paint(0, 255)),
    "one bit": save(paint(0, 255).convert("1")),
    "pale pencil": save(paint(200, 240)),
    "dim photograph": save(paint(10, 60)),
    "palette": save(paint((0, 0, 160), (255, 255, 0)).quantize()),
    "16 bits": save(paint(9_000, 50_000, dtype=np.uint16)),
    "16 bits with a clear grey": save(paint(9_000, 300, dtype=np.uint16), transparency=300),
    "16-bit PGM": save(paint(9_000, 50_000, dtype=np.uint16), "PPM"),
    "black on clear black": save(paint((0, 0, 0, 255), (0, 0, 0, 0))),
    "white on clear": save(paint((255, 255, 255, 255), (255, 255, 255, 0))),
    "grey with alpha": save(paint((30, 200), (0, 0))),
    "half-clear all over": save(paint((0, 0, 0, 128), (255, 255, 255, 128))),
    "GIF": save(paint(0, 255), "GIF"),
    "GIF with a clear dark colour": save(paint(90, 0), "GIF", transparency=0),
    "animation": save(paint(0, 255), "GIF", save_all=True, append_images=[paint(255, 0)]),
    "JPEG": save(paint(0, 255), "JPEG"),
    "CMYK": save(paint(0, 255).convert("CMYK"), "JPEG"),
    "PBM": save(paint(0, 255).convert("1"), "PPM"),
    "plain PBM": b"P1\n# a flag\n6 4\n111100\n111000\n100000\n100000\n",
    "BMP": save(paint(0, 255), "BMP"),
    "WebP": save(paint(0, 255), "WEBP", lossless=True),
    "text": b"####..\n###...\n#.....\n#.....\n",
    "text from Windows": "####..\r\n###...\r\n#.....\r\n#.....\r\n".encode("utf-16"),
    "clues alone": b"width 6\nheight 4\nrows\n4\n3\n1\n1\ncolumns\n4\n2\n2\n1\n0\n0\n",
}


@pytest.mark.parametrize("name", FILES)
def test_dark_is_filled_however_the_picture_was_saved(name):
    assert np.array_equal(drawing(FILES[name]), FLAG)


def test_the_contents_count_and_not_the_extension(tmp_path):
    (tmp_path / "flag.txt").write_bytes(FILES["JPEG"])
    assert np.array_equal(drawing(str(tmp_path / "flag.txt")), FLAG)


def test_white_inside_a_dark_cut_out_stays_empty():
    image = paint((0, 0, 0, 255), (0, 0, 0, 0))
    image.putpixel((1, 1), (255, 255, 255, 255))
    assert np.argwhere(drawing(save(image)) != FLAG).tolist() == [[1, 1]]


def test_a_photograph_taken_sideways_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown a quarter turn clockwise
    sideways = paint(0, 255, scale=8).transpose(Image.Transpose.ROTATE_90)
    assert np.array_equal(drawing(save(sideways, "JPEG", exif=exif), width=6), FLAG)


def test_invert_fills_the_light_cells():
    assert np.array_equal(drawing(FILES["PNG"], invert=True), ~FLAG)


@pytest.mark.parametrize(("threshold", "filled"), [(0.1, 1), (0.5, 3), (0.9, 5)])
def test_a_chosen_threshold_is_a_fraction_of_white(threshold, filled):
    ramp = save(Image.fromarray(np.array([[0, 51, 102, 153, 204, 255]], np.uint8)))
    result = picture(ramp, threshold=threshold)
    assert (result.threshold, result.before.solution.sum()) == (threshold, filled)


def test_the_automatic_threshold_lies_midway_between_two_greys():
    assert picture(save(paint(51, 153))).threshold == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("scale", "size", "shape"),
    [
        (16, {}, (64, 96)),
        (17, {}, (27, 40)),
        (10, {"width": 12}, (8, 12)),
        (10, {"height": 12}, (12, 18)),
        (10, {"width": 12, "height": 12}, (8, 12)),
        (10, {"width": 30, "height": 4}, (4, 6)),
    ],
)
def test_the_board_keeps_the_proportions(scale, size, shape):
    assert drawing(save(paint(0, 255, scale)), **size).shape == shape


def test_enlarging_repeats_cells():
    assert np.array_equal(drawing(FILES["text"], width=18), np.kron(FLAG, np.ones((3, 3))))


def test_a_very_large_image_shrinks_like_a_small_one():
    assert np.array_equal(drawing(save(paint(0, 255, scale=700), "PPM"), width=6), FLAG)


@pytest.mark.parametrize("light_on_dark", [False, True])
def test_hairlines_survive_shrinking_beside_a_solid_shape(light_on_dark):
    ink, paper = (255, 0) if light_on_dark else (0, 255)
    image = Image.new("L", (400, 300), paper)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 102, 102), ink)
    pen.line((0, 250, 399, 250), ink)
    pen.line((200, 0, 399, 199), ink)
    pen.point((50, 170), ink)  # dust
    expected = np.zeros((15, 20), bool)
    expected[:5, :5] = expected[12] = expected[range(10), range(10, 20)] = True
    assert np.array_equal(drawing(save(image), width=20, invert=light_on_dark), expected)


REFUSED = {
    "white": (save(paint(255, 255)), {}, "blank"),
    "black": (save(paint(0, 0)), {"threshold": 0.5}, "blank: it is all one colour"),
    "grain": (save(paint(253, 255)), {}, "blank"),
    "clear": (save(paint((0, 0, 0, 0), (255, 255, 255, 0))), {}, "blank"),
    "empty grid": (b"...\n...\n", {}, "blank"),
    "poor threshold": (save(paint(153, 255)), {"threshold": 0.5}, "threshold between 0.60 and 1.00"),
    "one cell": (FILES["PNG"], {"width": 1}, "a larger size"),
    "too wide": (FILES["PNG"], {"height": 200}, "300x200, and sides run up to 255: set the width"),
    "huge": (png_header(10_000, 9_000), {}, "10000x9000, and the limit is 64,000,000 pixels"),
    "vast": (png_header(60_000, 60_000), {}, "the limit is 64,000,000 pixels"),
    "TIFF": (save(paint(0, 255), "TIFF"), {}, "not a PNG, JPEG"),
    "prose": (b"Dear reader,", {}, "format that fairgen reads"),
    "nothing": (b"", {}, "empty"),
    "stuck clues": (b"width 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n", {}, "holds no solution"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_picture_gets_one_line_with_the_cause(name):
    data, options, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"^picture: .*{cause}.*$"):
        picture(data, **options)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP"])
def test_an_image_cut_short_is_refused(format):
    data = save(paint(0, 255, scale=12), format)
    for length in range(12, len(data) - 24, len(data) // 20):
        with pytest.raises(InputError, match="damaged or cut short"):
            picture(data[:length])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cat\.png: No such file"):
        picture(tmp_path / "cat.png")


def test_a_pack_and_another_kind_of_puzzle_are_refused():
    with pytest.raises(InputError, match="holds 2 puzzles"):
        picture(2 * fairgen.write(picture(FILES["text"]).puzzle, "json"))
    with pytest.raises(InputError, match="minesweeper"):
        picture(fairgen.generate(Minesweeper(), seed="a").id.encode())
