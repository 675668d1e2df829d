"""A small input that asks for a great deal stays within 500 MB, whether it is read or refused."""

import base64
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from PIL import Image, ImageDraw

from tests.puzzles.nonogram.test_picture_options import save, svg
from tests.support import python
from tests.web.conftest import launch  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads memory as Linux shows it")

MOST = 500 * 10**6


def peak(status):
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def tried(call, folder):
    """How the call ends in a process of its own, and the most memory that it took."""
    code = f"""
import fairgen
from fairgen.puzzles.nonogram import picture
try:
    {call}
    print("made")
except fairgen.InputError as error:
    print(error)
print(open("/proc/self/status").read())
"""
    outcome, _, status = python(code, folder).partition("\n")
    return outcome, peak(status)


def egg(side):
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).ellipse((side // 9, side // 5, side - side // 7, side - side // 8), "red")
    return save(image, compress_level=1)


def embedding(png):
    return svg(f'<image width="4" height="2" href="data:image/png;base64,{base64.b64encode(png).decode()}"/>')


TILE = """<pattern id="p" width="99" height="99" patternUnits="userSpaceOnUse">
<rect width="9" height="9"/></pattern><rect width="2" height="2" fill="url(#p)"/>"""
ENTITY = f'<!DOCTYPE svg [<!ENTITY a "{"x" * 1000}">]>'
PICTURES = {
    "a large image": (lambda: egg(4000), "made"),
    "a large embedded bitmap": (lambda: embedding(egg(4000)), "made"),
    "a vast one": (lambda: embedding(save(Image.new("1", (16000, 16000)))), "embeds a bitmap .* too large"),
    "a vast tile": (lambda: svg(TILE), "over 400 MiB to draw"),
    "entities": (lambda: svg(f"<title>{'&a;         ' * 600_000}</title>", ENTITY), "larger than the limit"),
    "elements": (lambda: svg("<g/>" * 2_000_000), "more than the limit of 300,000 tags"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture(name, tmp_path):
    make, expected = PICTURES[name]
    (tmp_path / "input").write_bytes(make())
    outcome, most = tried("picture('input', width=8, keep=True)", tmp_path)
    assert re.search(expected, outcome)
    assert most < MOST


CLUE = "1 " * 2_000_000
FILES = {
    "non": (f"width 2\nheight 1\nrows\n{CLUE}\ncolumns\n1\n1\n", "limit of 100,000 characters"),
    "nin": (f"2 1\n{CLUE}\n1\n1\n", "2,000,000 blocks, but its line has 2 cells"),
    "labels": (f"Rows:\n{CLUE}\nColumns:\n1\n1\n", "limit"),
    "objects": ("[" + "{}," * 1_300_000 + "{}]", "limit of 100,000 objects"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_four_megabytes(name, tmp_path):
    text, expected = FILES[name]
    (tmp_path / "input").write_text(text)
    outcome, most = tried("list(fairgen.read('input'))", tmp_path)
    assert re.search(expected, outcome)
    assert most < MOST


def test_five_of_the_largest_uploads_at_once(launch):  # noqa: F811
    data = egg(4000).ljust(8 * 2**20, b"\0")
    body = {
        "name": "egg.png",
        "data": base64.b64encode(data).decode(),
        "width": 60,
        "height": 60,
        "colours": 3,
    }
    with launch():  # so that the next one has nothing to compile
        pass
    with launch() as server, httpx.Client(timeout=120) as client, ThreadPoolExecutor(5) as pool:
        answers = pool.map(lambda _: client.post(f"{server.url}/page/drawing/upload", json=body), range(5))
        assert [each.status_code for each in answers] == [200] * 5
        assert peak(Path(f"/proc/{server.pid}/status").read_text()) < MOST
