"""Random puzzles in random shapes, damaged as people damage them. Each is read exactly, or refused."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import InputError
from fairgen.puzzles.nonogram import Margins, Nonogram
from tests.storage.test_shapes import PAIRS, as_json, pictures, saved

STRAY_LINES = ["TODO: the mast", "Made on a train", "# checked", "?", "7", "1 2 3 4 5 6 7 8 9", "n/a", "]"]
MISLEADING = {
    "rowColors": ["#ff0000", "#00ff00"],
    "columnsShown": 3,
    "rows_done": [True, False],
    "answer": "a boat",
    "solution": {"steps": 4},
    "grid": {"visible": True},
    "data": [[2024, 5], [2025, 6]],
    "board": "wood",
    "palette": "autumn",
}


def grid_shape(draw):
    pair = draw(st.sampled_from(PAIRS))
    choices = ["", " ", "\t", ",", ";", ", "]
    choices = [""] if pair[0] == " " else choices[2:] if not pair[0] else choices[len(pair[0]) > 2 :]
    separator = draw(st.sampled_from(choices))
    return separator, lambda picture: [separator.join(pair[value] for value in row) for row in picture]


def clue_shape(draw):
    labels = draw(st.sampled_from([("Rows:", "Columns:"), ("rows", "columns"), ("ROW CLUES", "COL CLUES")]))
    form, separator = draw(st.sampled_from(["{}", "[{}]", "- {}"])), draw(st.sampled_from([" ", ",", "\t"]))

    def write(picture):
        margins = Margins.of(picture)
        for label, margin in zip(labels, (margins.rows, margins.columns), strict=True):
            yield label
            yield from (form.format(separator.join(map(str, clue or [0]))) for clue in margin)

    return separator, lambda picture: [*write(picture)]


def json_shape(draw):
    def write(picture):
        extra = dict(draw(st.lists(st.sampled_from([*MISLEADING.items()]), max_size=2)))
        return json.dumps(extra | as_json(draw, picture), indent=draw(st.sampled_from([None, 0]))).split("\n")

    return ",", write


def damaged(draw, lines, separator):
    at = draw(st.integers(0, len(lines) - 1))
    line, cut = lines[at], draw(st.integers(0, len(lines[at])))
    instead = [
        [draw(st.sampled_from(STRAY_LINES)), line],
        [line, draw(st.sampled_from(STRAY_LINES))],
        [f'{line[:cut]}"{line[cut:]}'],
        [f'"{line}"'],
        [f"{line[:cut]}\t{line[cut:]}"],
        [line + (separator or " ")],
    ]
    ways = [lines[:at] + each + lines[at + 1 :] for each in instead]
    return draw(st.sampled_from([*ways, [each + separator for each in lines], lines]))


@settings(max_examples=1500)
@given(st.lists(pictures(), min_size=1, max_size=2), st.data())
def test_nothing_is_misread_in_silence(drawn, data):
    separator, write = data.draw(st.sampled_from([grid_shape, clue_shape, json_shape]))(data.draw)
    lines = write(drawn[0])
    for second in drawn[1:]:
        lines += data.draw(st.sampled_from([[""], ["", "Ship"], ["Ship"], ["====="]])) + write(second)
    text = saved(data.draw, damaged(data.draw, lines, separator))
    try:
        found = fairgen.parse(text, data.draw(st.sampled_from([None, Nonogram])), name="mine.txt")
    except InputError as error:
        assert str(error).startswith("mine.txt")  # noqa: PT017
        return
    # A title in the very middle of a grid makes a sound file of two grids, which no reader could tell.
    if not any(each.credits.get("title") in STRAY_LINES for each in found[1:]):
        assert [each.first_view().clues for each in found] == [*map(Margins.of, drawn)]
