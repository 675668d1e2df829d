import numpy as np
import pytest

from fairgen import Board, InputError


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
