"""The loops of lowering, which a kind may need for each of thousands of candidates."""

import numpy as np

from fairgen.constraints.arrays import (
    HEARD,
    LENGTH,
    PART_FORM,
    SLACK,
    TO_TWIN,
    USES,
    VALUE,
    Array,
)
from fairgen.jit import brief_kernel


@brief_kernel
def join(
    parts: Array,
    watched: Array,
    wide: Array,
    slack: Array,
    narrow: Array,
    watch_starts: Array,
    watchers: Array,
) -> None:
    """Fill the arrays of a net. `wide` has its form, value and uses, and `narrow` its twin and starts."""
    count = len(parts)
    slack[count], narrow[1, 0] = 1, 0
    for claim in watched:
        watch_starts[claim + 2] += 1
    for claim in range(2, len(watch_starts)):
        watch_starts[claim] += watch_starts[claim - 1]
    at = 0
    for part in range(count):
        wide[0, part], wide[1, part], wide[2, part] = (
            parts[part, PART_FORM],
            parts[part, VALUE],
            parts[part, USES],
        )
        slack[part] = parts[part, SLACK]
        narrow[0, part] = part + parts[part, TO_TWIN] if parts[part, TO_TWIN] else count
        narrow[1, part + 1] = narrow[1, part] + parts[part, LENGTH]
        for claim in watched[at : at + parts[part, HEARD]]:
            watchers[watch_starts[claim + 1]] = part
            watch_starts[claim + 1] += 1
        at += parts[part, HEARD]


@brief_kernel
def group(labels: Array, sides: Array, values: int, parts: Array, claims: Array) -> tuple[int, int]:
    """Write a limit like each of `sides` for each group, as far as there is room. Returns the room it takes.

    The slack of a side is that of a group with no cells.
    """
    grids, cells = labels.shape
    first, following = np.full((grids, max(labels.max() + 1, 1)), -1), np.empty((grids, cells), np.int64)
    for cell in range(cells - 1, -1, -1):
        is_in = True
        for grid in range(grids):
            is_in &= labels[grid, cell] >= 0
        for grid in range(grids):
            following[grid, cell] = first[grid, labels[grid, cell]] if is_in else -2
            if is_in:
                first[grid, labels[grid, cell]] = cell
    taken_by, part, end = np.full(cells, -1), 0, 0
    for owner in range(cells):
        if following[0, owner] == -2 or (grids == 1 and first[0, labels[0, owner]] != owner):
            continue
        for side in range(len(sides)):
            start, is_least = end, sides[side, LENGTH]
            for grid in range(grids):
                cell = first[grid, labels[grid, owner]]
                while cell >= 0:
                    if taken_by[cell] != part:
                        if end < len(claims):
                            claims[end] = 2 * (cell * values + sides[side, VALUE]) + is_least
                        taken_by[cell], end = part, end + 1
                    cell = following[grid, cell]
            for column in range(parts.shape[1]):
                parts[part, column] = sides[side, column]
            parts[part, LENGTH] = parts[part, HEARD] = end - start
            parts[part, SLACK] = max(sides[side, SLACK] + is_least * (end - start), -1)
            part += 1
    return part, end
