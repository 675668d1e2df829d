"""What the page and the editor ask of the server."""

import base64
import io
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.web.rules import rules_of, total_of
from tests.constraints.declared import Mines, Sided
from tests.puzzles.nonogram.test_picture_options import BLACK, FRAME, PLUS, image_of
from tests.web.player import PICTURE, picture
from tests.web.test_routes import refusal

STEPS = {"cells": [[1, 0, 0], [1, 1, 0]], "credits": {"title": "Steps", "author": " "}}
PALETTE = ["#ffffff", "#102030", "#112030", "#ff0000"]


def upload(data, **more):
    return {
        "name": "f",
        "data": base64.b64encode(data).decode(),
        "width": 9,
        "height": 9,
        "colours": 0,
    } | more


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_the_pages_routes_are_no_part_of_the_api(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert [path for path in paths if not path.startswith("/api/")] == ["/health"]


def test_each_classic_is_its_density_at_its_size(client):
    classics = client.get("/page/offers").json()["puzzles"]["minesweeper"]["classics"]
    assert [(each["label"], each["density"]) for each in classics] == [
        ("Beginner", "easy"),
        ("Intermediate", "medium"),
        ("Expert", "extreme"),
        ("Evil", None),
    ]


@pytest.mark.parametrize("kind", [Minesweeper, Nonogram, ColourNonogram])
def test_every_level_has_words_and_every_need_on_offer_is_a_request(client, kind):
    for level, offer in client.get("/page/offers").json()["puzzles"][kind.name]["levels"].items():
        assert " " in offer["label"]
        for need in offer["needs"]:
            plan = client.post(f"/page/{kind.name}/plan", json={"level": level, "need": need}).json()
            for request in plan["requests"]:
                record = client.post(f"/api/{kind.name}/generate", json=request | {"attempts": 1}).json()
                assert (record["level"], record["params"]) == (level, plan["params"])


@pytest.mark.parametrize("name", ["minesweeper", "nonogram", "colour-nonogram", "sudoku"])
def test_a_grade_is_asked_for_as_the_library_asks_for_it(client, name):
    for grade in client.get("/page/offers").json()["puzzles"][name]["grades"]:
        request, *_ = client.post(f"/page/{name}/plan", json={"grade": grade}).json()["requests"]
        record = client.post(f"/api/{name}/generate", json=request | {"seed": "1"}).json()
        assert record["id"] == fairgen.generate(fairgen.load(name)(), grade=grade, seed="1").id


@pytest.mark.parametrize("side", [5, 30])
def test_a_hard_colour_nonogram_is_found_at_the_smallest_and_largest_size_on_offer(client, side):
    body = {"grade": "hard", "params": {"width": side, "height": side, "colours": 4, "fill": 0.5}}
    request, *_ = client.post("/page/colour-nonogram/plan", json=body).json()["requests"]
    for seed in "123":
        assert (
            client.post("/api/colour-nonogram/generate", json=request | {"seed": seed}).json()["missed"] == []
        )


def test_the_rules_for_the_page_leave_out_hidden_cells_and_a_total_comes_only_from_constraints():
    puzzle = fairgen.generate(Sided(), seed=1).puzzle
    sorts = Counter(rule["sort"] for rule in rules_of(puzzle))
    assert sorts == {"table": 5 * 4, "loop": 1, "count": len(puzzle.first_view().clues)}
    loop = next(rule for rule in rules_of(puzzle) if rule["sort"] == "loop")
    assert (loop["cells"][:2], loop["ends"][:2]) == (((0, 1), (0, 3)), [(0, 1), (1, 2)])
    assert total_of(puzzle, 1, 2) is None
    assert [total_of(fairgen.generate(Mines(), seed=1).puzzle, value, 2) for value in (0, 1)] == [None, 5]


@settings(max_examples=40)
@given(st.data(), st.sampled_from([[], PALETTE]), st.integers(2, 5), st.integers(6, 8))
@pytest.mark.filterwarnings("ignore:colour a")
def test_the_changes_of_a_mend_make_that_very_drawing_fair_and_spare_its_locks(
    client, data, palette, height, width
):
    rng = np.random.default_rng(data.draw(st.integers(0, 2**32)))
    cells = rng.integers(1, len(palette or "#") + 1, (height, width)) * (rng.random((height, width)) < 0.25)
    locked, shown = (np.argwhere(rng.random(cells.shape) < share).tolist() for share in (0.3, 0.03))
    drawing = {"cells": cells.tolist(), "palette": palette, "locked": locked, "given": shown}
    if client.post("/page/drawing/judge", json=drawing).json()["unreached"]:
        for *cell, value in client.post("/page/drawing/mend", json=drawing).json()["changes"]:
            assert cell not in locked
            cells[*cell] = value
        mended = client.post("/page/drawing/judge", json=drawing | {"cells": cells.tolist()}).json()
        assert fairgen.check(*fairgen.parse(mended["id"])).verdict == "fair"


@pytest.mark.filterwarnings("ignore:colour b")
def test_a_mend_tells_apart_two_colours_that_are_the_same(client):
    for cells in np.random.default_rng(1).integers(0, 3, (12, 6, 7)):
        drawing = {"cells": cells.tolist(), "palette": ["#ff0000"] * 2}
        for *cell, value in client.post("/page/drawing/mend", json=drawing).json()["changes"]:
            cells[*cell] = value
        assert not client.post("/page/drawing/judge", json=drawing | {"cells": cells.tolist()}).json()[
            "unreached"
        ]


@pytest.mark.filterwarnings("ignore:the font cannot show")
def test_an_export_names_the_characters_that_its_font_lacks(client):
    body = {"drawing": STEPS | {"credits": {"title": "Čaj 猫"}}, "format": "pdf"}
    assert client.post("/page/drawing/export", json=body).json()["dropped"] == ["the character 猫"]


def test_a_drawing_that_is_all_locked_is_not_mended(client):
    drawing = {"cells": [[1, 0], [0, 1]], "locked": [[0, 0], [0, 1], [1, 0], [1, 1]]}
    assert client.post("/page/drawing/mend", json=drawing).json() == {"changes": None}


@pytest.mark.parametrize("ink", ["plain", "colour"])
def test_every_format_is_exported_and_those_that_can_be_read_come_back(client, run, ink):
    drawing = STEPS | ({"cells": [[1, 0, 0], [2, 1, 0]], "palette": PALETTE[2:]} if ink == "colour" else {})
    formats = client.get("/page/drawing/facts").json()[ink]["formats"]
    listed = run("list --format json").json
    name = "colour-nonogram" if ink == "colour" else "nonogram"
    assert [*formats] == [*next(each for each in listed if each["puzzle"] == name)["formats"], "pdf"]
    for format, extension in formats.items():
        answer = client.post("/page/drawing/export", json={"drawing": drawing, "format": format}).json()
        data = base64.b64decode(answer["data"])
        if start := {"text": name.encode(), "svg": b"<svg", "png": b"\x89PNG", "pdf": b"%PDF"}.get(format):
            assert data.startswith(start)
            continue
        back = client.post("/page/drawing/upload", json=upload(data, name=f"f{extension}")).json()["drawing"]
        assert (back["cells"], back["palette"]) == (drawing["cells"], drawing.get("palette", []))
        assert (back["credits"], answer["dropped"]) in (({"title": "Steps"}, []), ({}, ["the title"]))


def test_an_enlarged_sprite_is_taken_dot_for_cell_in_its_own_colours(client):
    dots = np.array([[1, 0, 2, 2], [0, 1, 1, 0], [2, 0, 1, 1]])
    paint = np.array([(255, 255, 255), (255, 0, 0), (0, 0, 255)], np.uint8)[dots.repeat(30, 0).repeat(30, 1)]
    answer = client.post("/page/drawing/upload", json=upload(png(Image.fromarray(paint)), colours=3)).json()
    assert (answer["drawing"]["cells"], answer["drawing"]["palette"]) == (
        dots.tolist(),
        ["#ff0000", "#0000ff"],
    )
    assert answer["notes"] == ["it was taken as a sprite of 4x3, with 30 pixels to a dot"]


def test_a_simple_shape_is_no_sprite_unless_its_author_says_so(client):
    def traced(cells, scale, **more):
        body = upload(png(image_of(cells, scale, BLACK)), width=12, height=12, **more)
        answer = client.post("/page/drawing/upload", json=body).json()
        return answer["drawing"]["cells"], answer["notes"]

    assert np.shape(traced(np.tri(16, dtype=int), 2)[0]) == (12, 12)  # an icon, however blocky
    assert traced(PLUS, 1, dot=1) == (PLUS.tolist(), [])
    doubt = "it was fitted to the drawing's size, but may be a sprite of 6x6, with 16 pixels to a dot"
    assert traced(FRAME, 16) == (FRAME.repeat(2, 0).repeat(2, 1).tolist(), [doubt])
    assert traced(FRAME, 16, dot=16) == traced(FRAME, 500, dot=500) == (FRAME.tolist(), [])


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("minesweeper/plan", {"level": "basic", "need": "often"}, "cannot be needed often"),
        ("minesweeper/plan", {"params": {"width": "wide"}}, "width"),
        ("sudoku/plan", {"params": {"size": 4}, "grade": "hard"}, "no sudoku of this size is hard"),
        ("minesweeper/setup", {"input": "....*\n.....\n...*.\n*...."}, "no start"),
        ("nonogram/scene", {"input": PICTURE, "marks": [[0]]}, "the marks are 1x1"),
        ("nonogram/scene", {"input": PICTURE, "marks": [[999] * 6] * 4}, "outside"),
        ("drawing/judge", {"cells": []}, "sides"),
        ("drawing/judge", {"cells": [[0] * 61]}, "sides up to 60"),
        ("drawing/judge", {"cells": [[0, 1], [1]]}, "1 cells"),
        ("drawing/judge", {"cells": [[-1]]}, "from 0"),
        ("drawing/judge", {"cells": [[2]]}, "zeros and ones"),
        ("drawing/judge", STEPS | {"palette": ["red"]}, "hex digits"),
        ("drawing/judge", STEPS | {"palette": PALETTE * 4}, "15"),
        ("drawing/judge", STEPS | {"given": [[2, 0]]}, "off the 3x2 board"),
        ("drawing/diagnose", STEPS | {"level": "easy"}, "level must be"),
        ("drawing/mend", STEPS | {"locked": [[0, 3]]}, "a locked cell 0,3 is off"),
        ("drawing/export", {"drawing": STEPS | {"credits": {"x": "y"}}, "format": "id"}, "a credit must"),
        ("drawing/export", {"drawing": STEPS, "format": "doc"}, "format must be one of"),
        ("drawing/export", {"drawing": {"cells": [[1, 0], [0, 1]]}, "format": "pdf"}, "not fair"),
        ("drawing/upload", upload(b""), "f: empty"),
        ("drawing/upload", upload(b"") | {"data": "a"}, "data"),
        ("drawing/upload", upload(picture(["#" * 61]).encode()), "sides up to 60"),
        ("drawing/upload", upload(b"width 3\nheight 2\nrows\n3\n0\ncolumns\n2\n1\n0\n"), "no picture fits"),
        ("drawing/upload", upload(b"<svg xmlns='x'></svg>"), "as a PNG"),
        ("drawing/upload", upload(png(Image.new("1", (4001, 4000)))), "limit is 16,000,000 pixels"),
        ("drawing/upload", upload(png(Image.new("1", (90, 70)))), "blank"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_the_cause(client, path, body, cause):
    assert cause in refusal(client.post(f"/page/{path}", json=body))


def test_only_an_upload_may_be_large_and_it_has_a_cap(client):
    assert "8 MiB" in refusal(client.post("/page/drawing/upload", json=upload(bytes(2**23 + 1))))
    assert "cap" in refusal(client.post("/page/drawing/upload", json=upload(bytes(9 * 2**20))), 413)
    assert "262,144" in refusal(client.post("/page/drawing/judge", json=upload(bytes(2**18))), 413)


def test_a_format_that_needs_an_extra_names_it(client, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    response = client.post("/page/drawing/export", json={"drawing": STEPS, "format": "png"})
    assert "the 'print' extra" in refusal(response, 501)
