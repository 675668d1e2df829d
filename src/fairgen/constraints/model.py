"""All the constraints of one board, as the parts that rules look at."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from typing import Any

import numpy as np

from fairgen.constraints.base import Constraint, Fact, Helper, Marks, Part, Spot
from fairgen.constraints.counts import Limit, Number, cell_limits
from fairgen.constraints.groups import Groups
from fairgen.core.board import UNKNOWN, Cell, Grid
from fairgen.core.errors import PluginError


class Model:
    """Some constraints, on top of those of a `shared` model, which is built once for many boards."""

    def __init__(
        self,
        shape: tuple[int, ...],
        values: tuple[int, ...],
        constraints: tuple[Constraint, ...],
        shared: "Model | None" = None,
    ) -> None:
        self.shape, self.values, self._stated, self.shared = shape, values, constraints, shared
        self._picked: dict[object, frozenset[int]] = {}

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(each for each in self._stated if each.when is None)

    @cached_property
    def waiting(self) -> dict[Cell, list[Constraint]]:
        """For each cell, the shared constraints that wait for a number there. A Number comes first."""
        listed = [each for each in self._stated if isinstance(each, Number) or each.when is not None]
        if self.shared:
            if listed:
                raise PluginError("a Number, or a constraint that has when, belongs in shared")
            return self.shared.waiting
        waiting: dict[Any, list[Constraint]] = {}
        for each in sorted(listed, key=lambda each: not isinstance(each, Number)):
            if not all(cell in self.cells for cell in (each.at, *vars(each)["cells"])):
                raise PluginError(f"what waits for a number at {each.at!r} must stand and lie on the board")
            if isinstance(each, Number) and each.at in waiting:
                raise PluginError(f"two Numbers stand at {each.at}")
            waiting.setdefault(each.at, []).append(replace(each, piece=each.at))
        return waiting

    @property
    def own(self) -> tuple[Constraint, ...]:
        """The constraints that not every board has."""
        return self.constraints if self.shared else ()

    @property
    def board(self) -> int:
        """How many cells are on it."""
        return self.shape[0] * self.shape[1]

    @cached_property
    def cells(self) -> dict[Spot, int]:
        """Each after its number: the board's in reading order, and then the helpers."""
        cells = self.shared.cells if self.shared else dict(_indexed(product(*map(range, self.shape))))
        helpers: dict[Spot, None] = {}
        for part in self._declared:
            for cell in (cell for cell in part.cells if cell not in cells):
                if not isinstance(cell, Helper):
                    height, width = self.shape
                    name = part.name or "a constraint"
                    raise PluginError(
                        f"{name} has {cell!r}, which is no cell of a board {height} high and {width} wide"
                    )
                helpers[cell] = None
        return cells | dict(_indexed(helpers, len(cells))) if helpers else cells

    @cached_property
    def helpers(self) -> list[Helper]:
        return list(self.cells)[self.board :]

    @cached_property
    def open_helpers(self) -> dict[Spot, frozenset[int]]:
        """Their marks before anything is proved."""
        return dict.fromkeys(self.helpers, frozenset(self.values))

    @cached_property
    def single_parts(self) -> list[Part]:
        """Those that the shared model lacks, with the limits of each new cell, but none of groups."""
        cells = islice(self.cells, len(self.shared.cells) if self.shared else 0, None)
        return [*(limit for cell in cells for limit in cell_limits(cell, self.values)), *self._declared]

    @cached_property
    def groups(self) -> list[Groups]:
        groups = [each for each in self.constraints if isinstance(each, Groups)]
        for each in (each for each in groups if each.labels.shape[1:] != self.shape):
            raise PluginError(f"Groups {each.name!r} must have labels of the board's shape {self.shape}")
        return groups

    @cached_property
    def parts(self) -> list[Part]:
        grouped = (part for each in self.groups for part in each.parts(self.values))
        return [*(self.shared.parts if self.shared else ()), *self.single_parts, *grouped]

    @cached_property
    def heeders(self) -> dict[tuple[Fact, bool], list[int]]:
        """For each thing that a part heeds, the places in `parts` of those that do."""
        heeders = defaultdict(list)
        for place, part in enumerate(self.parts):
            for change in part.heeds(self.values):
                heeders[change].append(place)
        return heeders

    @cached_property
    def counting(self) -> dict[int, set[int]]:
        """For each value, the places of the limits that count it."""
        counting = defaultdict(set)
        for place, part in enumerate(self.parts):
            for _, value in part.facts if isinstance(part, Limit) else ():
                counting[value].add(place)
        return counting

    @cached_property
    def pieces(self) -> dict[Any, list[int]]:
        """For each piece, the places of the parts that go with it."""
        pieces = defaultdict(list)
        for place, part in enumerate(self.single_parts, len(self.shared.parts) if self.shared else 0):
            if part.piece is not None:
                pieces[part.piece].append(place)
        return pieces

    @cached_property
    def counted(self) -> set[int]:
        """The values that some constraint counts."""
        own = {value for part in self._declared if isinstance(part, Limit) for _, value in part.facts[:1]}
        numbers = {each.value for each in self._stated if isinstance(each, Number)}
        own |= {each.value for each in self.groups}
        return own | (self.shared.counted if self.shared else numbers)

    def picked(self, picks: Callable[[Part], bool]) -> frozenset[int]:
        """The places in `parts` of those that a rule picks."""
        if picks not in self._picked:
            self._picked[picks] = frozenset(at for at, part in enumerate(self.parts) if picks(part))
        return self._picked[picks]

    def unmet(self, marks: Marks) -> Part | None:
        """A part that a finished board breaks. Any helpers may still be open."""
        for part in self.parts:
            is_decided = not self.helpers or all(len(marks[cell]) == 1 for cell in part.cells)
            if not (part.is_met(marks) if is_decided else part.strikes(marks) is not None):
                return part
        return None

    def marks_of(self, solution: Grid) -> Marks:
        cells = {cell: frozenset([int(value)]) for cell, value in np.ndenumerate(solution)}
        return cells | self.open_helpers

    def need_of(self, cell: Spot) -> Part:
        """The limit that breaks when a cell has no value left."""
        return cell_limits(cell, self.values)[0]

    @cached_property
    def _declared(self) -> Sequence[Part]:
        singles = (each for each in self.constraints if not isinstance(each, Groups))
        return [part for each in singles for part in each.parts(self.values)]


class Numbered(Model):
    """A `plain` model, and what waits for the numbers `shown`. The kernels need only those two."""

    def __init__(self, plain: Model, shown: Grid) -> None:
        super().__init__(plain.shape, plain.values, plain.own, plain.shared or plain)
        self.plain, self.shown = plain, shown

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        shown = list(self._stated)
        for at, waiting in self.waiting.items():
            for each in waiting if (number := self.shown.item(at)) != UNKNOWN else ():
                if isinstance(each, Number):
                    shown.append(each.showing(number))
                elif each.when == number:
                    shown.append(each)
        return tuple(shown)


def _indexed(cells: Iterable[Spot], first: int = 0) -> Iterable[tuple[Spot, int]]:
    return ((cell, number) for number, cell in enumerate(cells, first))
