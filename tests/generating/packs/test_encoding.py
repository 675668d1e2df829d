import json
import math

import numpy as np
import pytest

from fairgen import Board
from fairgen.generating.packs.encoding import record_lines
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku
from tests.releases.v1_0.plugin import Trays
from tests.support import quietly

pytestmark = pytest.mark.compiled


class Awkward(Trays):
    symbols = '"\\é'
    metrics = ("nan", "flag", "naïve", "narrow")

    def measure(self, board):
        return {"nan": math.nan, "flag": True, "naïve": 1.0, "narrow": np.int8(1)}

    def printed_clues(self, board):
        return {"pairs": ((1, 2),), "text": "☃"}


class ShortOfSymbols(Trays):
    symbols = "ab"


class Ragged(Trays):
    def draw(self, rng):
        board, rows = super().draw(rng), 1 + rng.below(3)
        return Board(board.solution[:rows], board.given[:rows], {"trays": board.extras["trays"][:rows]})


@pytest.mark.parametrize(
    ("sampler", "settings"),
    [
        (Minesweeper(9, 7, 14), {"attempts": 2}),
        (Minesweeper(1, 1, 0), {"method": "walk"}),
        (Minesweeper(9, 7, 9), {"bands": {"3bv": (15, 20.5)}, "min_level": "local", "attempts": 9}),
        (Nonogram(7, 4), {}),
        (Sudoku(50), {}),
        (Awkward(), {}),
        (ShortOfSymbols(), {}),
        (Ragged(), {}),
    ],
)
def test_the_lines_of_a_pack_are_its_records_byte_for_byte(sampler, settings):
    results = [quietly(sampler, seed=f'"{n // 3}\ud800é', index=n, **settings) for n in range(12)]
    assert record_lines(results) == [f"{json.dumps(result.record())}\n".encode() for result in results]
