"""The arrays that the kernels read.

Fact number `cell * values + value` counts cells as the model does, and values by their place. A *claim* is
twice that if it says that the fact holds, and one more if it says that the fact is struck.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

wide = cast(Callable[[int], int], np.int64)
"""numba compiles a function afresh for each type of integer that it gets, and for each Python literal."""

# The forms of parts, and of rules.
LIMIT, TABLE, LOOP, CONNECTED = range(4)
ONE, SUM, SUPPOSE = range(3)

# The columns of a table of rules. Rules that share a name have the same NAME, which counts from 0.
NAME, FORM, SIZE, BIT, SAME_VALUE = range(5)

# Each rule has a bit in `uses`, after these two.
EVERY, AT_ONCE = wide(1), wide(2)
MOST_RULES = 61

# The columns of a block's parts. LENGTH is that of a part's data, and HEARD how many claims it watches.
PART_FORM, VALUE, USES, SLACK, TO_TWIN, LENGTH, HEARD = range(7)

NO_VALUE = NO_LIMIT = NO_PART = wide(-1)
ALIEN = -2
"""In a grid, a value that no cell may hold."""

Array = NDArray[Any]


class Net(NamedTuple):
    """Each part has a run of `data`, from its place in `starts` up to the next part's.

    limit   its claims, of which at most `slack` may come true
    table   how many facts its cells have, and those. Then for each 64 rows, as bits in two halves, the rows
            that use each fact, and all of them
    links   its nodes, and then for each link the fact that it is blank and its two nodes
    """

    values: int
    board: int
    """How many of the cells are on it."""

    needs: Array
    """For each cell, the limit which says that it has some value."""

    form: Array
    value: Array
    """The one that a limit counts, or NO_VALUE."""

    uses: Array
    slack: Array
    """0 for any part but a limit, so that every claim that it watches wakes it. A 1 follows the last."""

    twin: Array
    """The other limit of the same exact count, or else the place of that 1."""

    starts: Array
    data: Array

    watch_starts: Array
    watchers: Array
    """For each claim, a run of the parts whose slack falls when it comes true."""


class Block(NamedTuple):
    """Some parts, before they are joined to the others. `watched` has the claims of each in turn."""

    parts: Array
    data: Array
    watched: Array
    needs: Array
