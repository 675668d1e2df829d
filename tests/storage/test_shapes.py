"""Random puzzles, written in random mixes of what people make up."""

import json
import re
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import Board, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.minesweeper.layout import SQUARE
from fairgen.puzzles.nonogram import Margins, Nonogram
from tests.support import python

MANY = settings(max_examples=400)
TITLES = st.sampled_from([None, "Boat", "Level 12", "猫の絵", "A fox, asleep"])
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
PAIRS = [
    "01",
    ".#",
    ".X",
    "_#",
    "-x",
    "□■",
    "⬜⬛",
    ("⬜️", "⬛️"),
    "⬜🟥",
    ("FALSE", "TRUE"),
    ("", "x"),
    ("", "1"),
    " #",
]
DOUBTS = "could be a blank|could be an empty clue|could be a minesweeper or a nonogram"


@st.composite
def pictures(draw):
    """Its outer rows and columns have a filled cell, since a drawing in spaces cannot show a margin."""
    height, width = draw(st.integers(2, 9)), draw(st.integers(2, 12))
    cells = np.random.default_rng(draw(st.integers(0, 999))).random((height, width)) < draw(
        st.floats(0.2, 0.8)
    )
    cells[draw(st.integers(0, height - 1))] &= draw(st.booleans())
    cells[0, 0], cells[0, 1], cells[-1, -1] = True, False, True
    return cells.astype(np.int8)


def saved(draw, lines):
    ending = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return (ending.join(lines) + ending * draw(st.integers(0, 2))).encode(draw(ENCODINGS))


def read_or_refused(data, kind):
    try:
        return fairgen.parse(data, kind)
    except InputError as error:
        refusal = str(error)
    assert re.search(DOUBTS, refusal)
    return None


@MANY
@given(pictures(), st.sampled_from(PAIRS), TITLES, st.data())
def test_a_grid_of_two_symbols(picture, pair, title, data):
    separators = ["", " ", "\t", ",", ";", ", "]
    choices = [""] if pair[0] == " " else separators[2:] if not pair[0] else separators[len(pair[0]) > 2 :]
    separator = data.draw(st.sampled_from(choices))
    lines = [separator.join(pair[value] for value in row) for row in picture]
    if pair[0] == " " and data.draw(st.booleans()):
        lines = [line.rstrip() for line in lines]
    size = data.draw(st.sampled_from(["", "{1} {0}", "{1}x{0}", "{0},{1}"])).format(*picture.shape)
    padding = separator * (picture.shape[1] - 1) * (separator in (",", ";"))
    lines = [line + padding for line in (title, size) if line] + lines
    for puzzle in (
        read_or_refused(saved(data.draw, lines), data.draw(st.sampled_from([None, Nonogram]))) or ()
    ):
        assert (puzzle.sampler.name, puzzle.board, puzzle.credits.get("title")) == (
            "nonogram",
            Board(picture),
            title,
        )


@MANY
@given(st.lists(st.tuples(pictures(), TITLES), min_size=1, max_size=3), st.data())
def test_labelled_clues(puzzles, data):
    labels = data.draw(
        st.sampled_from([("Rows:", "Columns:"), ("ROWS", "COLS"), ("row clues =", "column clues =")])
    )
    form, empty = data.draw(st.sampled_from([("{}", "0"), ("[{}]", "[]"), ("[{}],", "[0],"), ("({})", "()")]))
    between, lines = data.draw(st.sampled_from([" ", ",", ", ", "\t"])), []
    for picture, title in puzzles:
        margins = Margins.of(picture)
        lines += data.draw(st.sampled_from([[], ["# made on a train"], ["// rows first", ""]]))
        lines += [data.draw(st.sampled_from(["{}", "Title: {}"])).format(title)] * bool(title)
        for label, margin in data.draw(
            st.permutations([*zip(labels, (margins.rows, margins.columns), strict=True)])
        ):
            clues = [form.format(between.join(map(str, clue))) if clue else empty for clue in margin]
            is_inline = form == "[{}]," and data.draw(st.booleans())
            lines += [f"{label} [{' '.join(clues)}]"] if is_inline else [label, *clues]
            lines += [""] * data.draw(st.integers(0, 2))
    found = fairgen.parse(saved(data.draw, lines))
    assert [(each.position.clues, each.credits.get("title")) for each in found] == [
        (Margins.of(picture), title) for picture, title in puzzles
    ]


def as_json(draw, picture):
    """Keys and values that hold it."""
    margins, (height, width) = Margins.of(picture), picture.shape
    keys = draw(
        st.sampled_from([("rows", "columns"), ("RowHints", "ColHints"), ("clues_rows", "clues_cols")])
    )
    empty = draw(st.sampled_from([[], [0]]))
    clues = {
        key: [list(clue) or empty for clue in margin]
        for key, margin in zip(keys, (margins.rows, margins.columns), strict=True)
    }
    drawn = [
        picture.tolist(),
        (picture > 0).tolist(),
        ["".join(" #"[n] for n in row) for row in picture],
        ["".join(".X"[n] for n in row) for row in picture],
    ]
    shapes = [
        clues,
        {"clues": clues},
        {"clues": clues, "solution": drawn[0]},
        *({"art": each} for each in drawn),
    ]
    extras = [
        {},
        {"rowCount": height, "colCount": width},
        {"width": width, "height": height},
        {"tags": ["sea", "boats"], "colors": [[255, 0, 9], [7, 7, 7]]},
    ]
    return draw(st.sampled_from(shapes)) | draw(st.sampled_from(extras))


@MANY
@given(st.lists(st.tuples(pictures(), TITLES), min_size=1, max_size=3), st.data())
def test_json(puzzles, data):
    objects = [as_json(data.draw, picture) | ({"name": title} if title else {}) for picture, title in puzzles]
    document = data.draw(st.sampled_from([objects, {"version": 2, "game": {"levels": objects}}, None]))
    texts = [
        json.dumps(each, indent=data.draw(st.sampled_from([None, 1])))
        for each in ([document] if document else objects)
    ]
    if found := read_or_refused(saved(data.draw, texts), data.draw(st.sampled_from([None, Nonogram]))):
        assert [(each.first_view().clues, each.credits.get("title"), each.notes) for each in found] == [
            (Margins.of(picture), title, ()) for picture, title in puzzles
        ]


@MANY
@given(
    pictures(),
    st.sampled_from(["*", "-1", "9", "X", "💣"]),
    st.sampled_from([" ", ",", "\t", None]),
    st.data(),
)
def test_a_layout_of_mines(mines, symbol, separator, data):
    blank = data.draw(st.sampled_from([None, ".", "0"] if symbol != "*" else [None, "."]))
    rows = np.where(mines, symbol, SQUARE.count(mines > 0).astype(str) if blank is None else blank).tolist()
    if separator is None:
        lines = [json.dumps([[int(each) if each[-1].isdigit() else each for each in row] for row in rows])]
    else:
        lines = [separator.join(row) for row in rows]
    (puzzle,) = fairgen.parse(saved(data.draw, lines), Minesweeper)
    assert puzzle.board == Board(mines)


HOSTILE = {
    "deep": '"[" * 10**6',
    "deep and closed": '"[" * 900 + "1" + "]" * 900',
    "deep objects": """'{"a":' * 90_000""",
    "many lists": '"[" + "[]," * 1_300_000 + "[]]"',
    "many numbers": '"[[" + "1," * 2_000_000 + "1]]"',
    "many clues": """'{"rows": [' + '[1],' * 90_000 + '[1]], "cols": [[1]]}'""",
    "many keys": """'{' + ''.join(f'"{n}":0,' for n in range(350_000)) + '"a":0}'""",
    "many documents": '"[1]" + " 1" * 2_000_000',
    "a long number": '"[[" + "9" * 4_000_000 + "]]"',
    "long rows": """'["' + '#.' * 2_000_000 + '"]'""",
    "over the limit": """'{"a": [' + '1,' * 5_000_000""",
}


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_deep_or_huge_json_is_refused_under_a_cap_on_memory():
    script = f"""
import io, resource, fairgen
from fairgen.storage.reading import read_stream
fairgen.parse("#.")
room = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + 100 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (room, room))
for name, code in {HOSTILE!r}.items():
    try:
        list(read_stream(io.BytesIO(eval(code).encode()), name))
    except fairgen.InputError as error:
        print(error)
"""
    refusals = python(script).splitlines()
    assert [line.partition(":")[0] for line in refusals] == list(HOSTILE)
    assert [line for line in refusals if not re.search("limit|at most|too deep|stray|no picture", line)] == []
