import base64
import json
import re
import zlib

import jsonschema
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import fairgen
from fairgen import Board, DroppedWarning, InputError, Puzzle
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku
from fairgen.storage.schema import Record
from tests.support import ROOT, quietly
from tests.toys import Regions

SCHEMA = ROOT / "docs/record.schema.json"
RESULTS = [
    (Minesweeper(7, 5, 4), {"bands": {"3bv": (2, None)}, "min_level": "local"}),
    (Minesweeper(8, 7, 26), {"attempts": 3}),
    (Nonogram(6, 4), {"method": "walk"}),
    (Sudoku(), {}),
    (Regions(), {}),
]


@pytest.mark.parametrize(("sampler", "settings"), RESULTS)
def test_records_validate_and_read_back(sampler, settings):
    result = quietly(sampler, seed=1, **settings)
    jsonschema.validate(result.record(), json.loads(SCHEMA.read_text()))
    assert re.fullmatch(r"[\w.-]+", result.id, re.ASCII)
    for text, missed in (json.dumps(result.record(), indent=1), result.missed), (result.id, ()):
        (puzzle,) = fairgen.parse(text, type(sampler))
        assert (puzzle.sampler, puzzle.board, puzzle.missed) == (sampler, result.board, missed)


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_text()) == Record.model_json_schema()


@st.composite
def boards(draw):
    shapes = array_shapes(min_dims=2, max_dims=2, max_side=12)
    shape = draw(shapes)
    solution = draw(arrays(np.int8, shape, elements=st.integers(0, draw(st.sampled_from([1, 9, 127])))))
    return Board(
        solution,
        draw(arrays(bool, shape)),
        draw(st.dictionaries(st.text(), arrays(np.int8, shapes), max_size=2)),
    )


@pytest.mark.filterwarnings("ignore::fairgen.DroppedWarning")
@given(boards())
def test_any_board_survives_its_id(board):
    text = fairgen.write(Puzzle(Regions(), board), "id")
    assert fairgen.parse(text, Regions)[0].board == board


def test_an_id_decodes_by_the_documented_layout_alone():
    result = fairgen.generate(Minesweeper(7, 5, 4), seed=1)
    name, digits = result.id.split(".")
    data = base64.urlsafe_b64decode(digits + "==")
    assert zlib.crc32(name.encode() + data[:-4]).to_bytes(4) == data[-4:]
    bits = "".join(result.record()["solution"]).replace(".", "0").replace("*", "1").ljust(40, "0")
    params = b"[7,5,4,[2,3]]"
    assert data[:-4] == bytes(
        [1, 0, len(params), *params, 5, 7, 1, *int(bits, 2).to_bytes(5), 0, 1, 0, 2 * 7 + 3]
    )


def test_a_damaged_id_is_never_misread():
    text = fairgen.generate(Minesweeper(7, 5, 4), seed=1).id
    for at in range(len("minesweeper."), len(text) - 1):
        for damaged in text[:at] + "AB"[text[at] == "A"] + text[at + 1 :], text[:at]:
            with pytest.raises(InputError):
                fairgen.parse(damaged)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"puzzle": "tests.toys:Regions"}, "no puzzle is called"),
        ({"params": {"width": 3, "height": 2, "depth": 1}}, "one of width"),
        ({"params": {"width": 4, "height": 2}}, "not a 4x2 grid"),
        ({"solution": ["###", "##."]}, "id holds another board"),
        ({"solution": ["###", "#"]}, "row 1 has 1"),
        ({"clues": {"rows": [], "columns": []}}, "clues disagree"),
        ({"given": [[2, 0]]}, "off the 3x2 board"),
    ],
)
def test_a_record_at_odds_with_itself_is_refused(edit, message):
    record = fairgen.generate(Nonogram(3, 2, 1), seed=1).record() | edit
    with pytest.raises(InputError, match=message):
        fairgen.parse(json.dumps(record))


def test_writing_warns_of_a_lost_start_and_a_lost_mark():
    puzzle = quietly(Minesweeper(8, 7, 26), seed=1, attempts=3).puzzle
    with pytest.warns(DroppedWarning, match="the NOT FAIR mark, the start"):
        fairgen.write(puzzle, "mbf")
    assert json.loads(fairgen.write(puzzle, "json"))["missed"] == ["fair"]
