"""A game's steps as a player sees them: each says what it uncovers, and an opening comes all at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from fairgen import UNKNOWN, Cell, Grid, Step
from fairgen.kit import alternatives, place
from fairgen.puzzles.minesweeper.layout import SAFE, Neighbourhood


def narrate(steps: Iterable[Step], near: Neighbourhood, numbers: Grid, known: Grid) -> Iterator[Step]:
    """`numbers` has what each safe cell will show. It fills in `known`."""
    zeros = numbers == 0
    for step in steps:
        reason = step.reason
        cells = {cell: value for cell, value in step.cells.items() if known[cell] == UNKNOWN}
        if cells and len(step.evidence) == 1 and zeros[zero := step.evidence[0]]:
            opening = near.uncover(zeros, np.full_like(known, UNKNOWN), zero)
            cells = {cell: SAFE for cell in opening if known[cell] == UNKNOWN}
            reason = f"The 0 at {place(zero)} touches no mine, so its neighbours are safe."
            reason += " The same goes for each 0 that this reaches." * any(zeros[at] for at in opening[1:])
        for cell, value in cells.items():
            known[cell] = value
        if cells:
            opened = [cell for cell in sorted(cells) if cells[cell] == SAFE and numbers[cell] != UNKNOWN]
            yield replace(step, cells=cells, reason=f"{reason}{_uncovering(opened, numbers)}")


def _uncovering(cells: Iterable[Cell], numbers: Grid) -> str:
    places = defaultdict(list)
    for cell in cells:
        places[numbers.item(cell)].append(place(cell))
    shown = [f"{number} at {alternatives(places[number], 'and')}" for number in sorted(places)]
    return f" That uncovers {'; '.join(shown)}." if shown else ""
