import json
import pickle

import numpy as np
import pytest

import fairgen
from fairgen import Board, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.releases.v1_0.plugin import Trays


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2],), "grid"),
        (([[300]],), "up to 127"),
        (([[-1]],), "0 to 127"),
        (([[1]], [[1, 0]]), "shape"),
        ((np.zeros((256, 1)),), "1 to 255"),
    ],
)
def test_a_board_refuses_what_it_cannot_hold(arguments, message):
    with pytest.raises(InputError, match=message):
        Board(*arguments)


def test_a_board_keeps_a_read_only_copy():
    cells = np.zeros((2, 3), np.int8)
    board = Board(cells)
    cells[0, 0] = 1
    assert not board.solution.any()
    assert not board.solution.flags.writeable


def test_extras_and_metrics_cannot_be_changed_but_still_pickle_and_print():
    result = fairgen.generate(Trays(), seed=1)
    for mapping in result.board.extras, result.metrics:
        for change in "update", "clear", "popitem":
            with pytest.raises(TypeError, match="cannot be changed"):
                getattr(mapping, change)()
        with pytest.raises(TypeError, match="cannot be changed"):
            mapping["new"] = 1
        assert list(pickle.loads(pickle.dumps(mapping))) == list(mapping) != []
    assert json.loads(json.dumps(result.metrics)) == result.record()["metrics"]


def test_equal_values_hash_alike():
    def values():
        result = fairgen.generate(Minesweeper(7, 5, 4), seed=1, bands={"3bv": (2, None)})
        calibration = fairgen.Calibration(result.sampler, "basic", 9, 3, 5, 0.1, 1.0, bands={"3bv": (2, 3)})
        return [result, fairgen.hint(result), fairgen.explain(result), calibration, Nonogram().dial()]

    assert len({*values(), *values()}) == 5
