"""A line as a formula, for exact diagnosis. Reading its cells in turn must spell out its clue.

The diagnosis is a second opinion, so none of this comes from the rules.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

from fairgen import UNKNOWN, Cell, Grid
from fairgen.kit import Formula, spend
from fairgen.puzzles.nonogram.lines import EMPTY, Line

Options = dict[Cell, frozenset[int]]


class _Pattern:
    """A place for each gap and for each cell of a block. A set of places is the bits of a number."""

    def __init__(self, line: Line) -> None:
        self.cells = line.cells
        blocks = ((*[colour] * length, EMPTY) for length, colour in line.blocks)
        self.values = values = [EMPTY, *(value for block in blocks for value in block)]
        self._masks = {each: sum((v == each) << at for at, v in enumerate(values)) for each in set(values)}
        self._allowed = cache(lambda options: sum(self._masks.get(each, 0) for each in options))
        # A gap may go on, and one between unlike colours may be left out.
        inner = range(len(values) - 3)
        self._skips = sum(1 << at for at in inner if values[at + 1] == EMPTY and values[at + 2] != values[at])

    def after(self, places: int) -> int:
        return places & self._masks[EMPTY] | places << 1 | (places & self._skips) << 2

    def before(self, places: int) -> int:
        return places & self._masks[EMPTY] | places >> 1 | places >> 2 & self._skips

    def places(self, options: Options) -> list[int]:
        """Where each cell can be: forward from an empty cell before the line, then back from one after."""
        spend(30 * len(self.cells))
        places = [1]
        for cell in self.cells:
            places.append(self.after(places[-1]) & self._allowed(options[cell]))
        places.append(self.after(places[-1]) & 1 << len(self.values) - 1)
        for at in reversed(range(len(places) - 1)):
            places[at] &= self.before(places[at + 1])
        return places

    def values_at(self, places: int) -> frozenset[int]:
        return frozenset(value for value, mask in self._masks.items() if places & mask)


def encode_lines(lines: Sequence[Line], known: Grid, formula: Formula) -> None:
    anything, patterns = frozenset(formula.values), [*map(_Pattern, lines)]
    options = {
        (row, column): anything if value == UNKNOWN else frozenset((value,))
        for row, values in enumerate(known.tolist())
        for column, value in enumerate(values)
    }
    if not (places := _narrowed(patterns, options)):
        formula.some()
        return
    for cell in formula.unknown:
        if options[cell] != anything:
            formula.some(*(formula.holds(cell, value) for value in options[cell]))
    unfinished = [each for each in patterns if any(len(options[cell]) > 1 for cell in each.cells)]
    # All at once, so that a grid which is too large is given up at once.
    spend(120 * sum(each.bit_count() for pattern in unfinished for each in places[pattern]))
    for pattern in unfinished:
        spend(0)
        _encode(pattern, places[pattern], options, formula)


def _narrowed(patterns: Sequence[_Pattern], options: Options) -> Mapping[_Pattern, list[int]]:
    """Drop each option that has no place, as the search would, before it costs clauses. Empty if none fit."""
    through: dict[Cell, list[_Pattern]] = {cell: [] for cell in options}
    for pattern in patterns:
        for cell in pattern.cells:
            through[cell].append(pattern)
    waiting, places = deque(patterns), dict[_Pattern, list[int]]()
    while waiting:
        pattern = waiting.popleft()
        places[pattern] = found = pattern.places(options)
        if not found[0]:
            return {}
        for cell, here in zip(pattern.cells, found[1:], strict=False):
            if len(options[cell]) > 1 and (left := pattern.values_at(here)) != options[cell]:
                options[cell] = left
                for crossing in through[cell]:
                    if crossing is not pattern and crossing in places:
                        del places[crossing]
                        waiting.append(crossing)
    return places


def _encode(pattern: _Pattern, places: Sequence[int], options: Options, formula: Formula) -> None:
    """A literal puts a cell at a place in the pattern."""
    states = [{place: formula.fresh() for place in _members(each)} for each in places]
    formula.some(*states[0].values())
    for here, ahead in pairwise(states):
        for place, state in here.items():
            formula.some(-state, *(ahead[at] for at in _members(pattern.after(1 << place)) if at in ahead))
        for place, state in ahead.items():
            formula.some(-state, *(here[at] for at in _members(pattern.before(1 << place)) if at in here))
    for cell, here in zip(pattern.cells, states[1:-1], strict=True):
        for value in sorted(options[cell]) if len(options[cell]) > 1 else ():
            matching = [state for place, state in here.items() if pattern.values[place] == value]
            formula.some(-formula.holds(cell, value), *matching)
            for state in matching:
                formula.some(-state, formula.holds(cell, value))


def _members(places: int) -> list[int]:
    members = []
    while places:
        members.append((places & -places).bit_length() - 1)
        places &= places - 1
    return members
