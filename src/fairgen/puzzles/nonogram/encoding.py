"""A line as a formula, for exact diagnosis. Reading its cells in turn must spell out its clue."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from fairgen import UNKNOWN, Grid
from fairgen.kit import Formula, spend
from fairgen.puzzles.nonogram.lines import EMPTY, Line, span


def encode_lines(lines: Sequence[Line], known: Grid, formula: Formula) -> None:
    unfinished = [(line, [int(known[cell]) for cell in line.cells]) for line in lines]
    for line, values in unfinished:  # all at once, so that a grid which is too large is given up at once
        slack = max(len(values) - span(line.blocks) + 1, 0)
        spend(120 * values.count(UNKNOWN) * min(slack, len(_pattern(line))))
    for line, values in unfinished:
        spend(0)
        _encode(line, values, formula)


def _pattern(line: Line) -> list[int]:
    """A place for each gap and for each cell of a block."""
    return [EMPTY, *(value for length, colour in line.blocks for value in (*[colour] * length, EMPTY))]


def _encode(line: Line, values: Sequence[int], formula: Formula) -> None:
    """A literal puts a cell at a place in the pattern."""
    pattern = _pattern(line)
    last = len(pattern) - 1

    @cache
    def after(place: int) -> list[int]:
        """A gap may go on, and one between unlike colours may be left out."""
        touches = place + 2 < last and pattern[place + 1] == EMPTY and pattern[place + 2] != pattern[place]
        return [place] * (pattern[place] == EMPTY) + [place + 1] * (place < last) + [place + 2] * touches

    # Where each cell can be, going forward from an empty cell before the line, then back from one after it.
    places = [{0}]
    for value in (*values, EMPTY):
        reached = {onward for place in places[-1] for onward in after(place)}
        places.append({place for place in reached if value in (UNKNOWN, pattern[place])})
    places[-1] &= {last}
    for earlier, later in reversed(list(pairwise(places))):
        earlier -= {place for place in earlier if later.isdisjoint(after(place))}
    if UNKNOWN not in values and places[0]:
        return
    states = [{place: formula.fresh() for place in sorted(each)} for each in places]
    formula.some(*states[0].values())
    for here, ahead in pairwise(states):
        for place, state in here.items():
            formula.some(-state, *(ahead[onward] for onward in after(place) if onward in ahead))
        for place, state in ahead.items():
            formula.some(
                -state, *(here[at] for at in range(place - 2, place + 1) if at in here and place in after(at))
            )
    for cell, known, here in zip(line.cells, values, states[1:-1], strict=True):
        for value in formula.values if known == UNKNOWN else ():
            matching = [state for place, state in here.items() if pattern[place] == value]
            formula.some(-formula.holds(cell, value), *matching)
            for state in matching:
                formula.some(-state, formula.holds(cell, value))
