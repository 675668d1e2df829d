"""A solver's models as arrays, and the kernels that need no level."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from fairgen.constraints.arrays import (
    ALIEN,
    AT_ONCE,
    MOST_RULES,
    NO_PART,
    Array,
    Block,
    Net,
)
from fairgen.constraints.base import Constraint, Fact, Marks
from fairgen.constraints.counts import Number
from fairgen.constraints.lowering import blocks_of, net_of, rule_table, showing
from fairgen.constraints.model import Model, Numbered
from fairgen.constraints.rules import Rule
from fairgen.core.board import UNKNOWN, Cell, Grid
from fairgen.core.errors import PluginError
from fairgen.core.rng import Rng
from fairgen.core.stopping import checkpoint, has_allowance
from fairgen.jit.policy import lacks_compiler
from fairgen.jit.switch import Kernels

kernels = Kernels("fairgen.constraints.kernels")

_FEW_CELLS = 256
_LONG_JOB = 20_000  # cells, summed over the times that a kernel could have helped: a second or two of Python
_MOST_DRAWS = 2000  # searches for one solution, each of which may meet more dead ends than the last


class Lowered(NamedTuple):
    net: Net

    places: Array
    """For each value, its place among the model's. UNKNOWN stays as it is, here and in `values`."""

    values: Array

    waiting: "_Waiting"

    first_waiting: int
    """The number of the first part that waits for a number. They come last."""


class _Waiting(NamedTuple):
    """The parts that wait for numbers, counted from the first of them."""

    blocks: list[Block]

    waits: Array
    """As `showing` takes them."""

    standing: Mapping[Cell, list[int]]
    """For each cell, those that go with the number there."""

    numbers: Array
    """For each cell, the first of the two limits of the Number that stands there, or NO_PART."""


class Compiled:
    """The models of one solver, as arrays."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        if len(rules) > MOST_RULES:
            raise PluginError(f"a solver may declare {MOST_RULES} rules; got {len(rules)}")
        self.bits = tuple((rule, 2 * AT_ONCE << at) for at, rule in enumerate(rules))
        self.lowered = lru_cache(maxsize=16)(self._lowered)
        self._shared = lru_cache(maxsize=16)(self._lowered_once)
        self._rows = dict(zip(rules, rule_table([rules], self.bits), strict=True))
        self._cells_asked = 0

    def draw(self, model: Model, rng: Rng) -> Grid:
        net, _, values, *_ = self.lowered(model)
        key, solution = rng.below(2**31) << 32 | rng.below(2**32), np.empty(net.board, np.int8)
        for attempt in range(_MOST_DRAWS):
            checkpoint()
            outcome = kernels.draw(net, key, attempt, solution)
            if outcome == kernels.SOLVED:
                return values[solution].reshape(model.shape)
            if outcome == kernels.NONE:
                raise PluginError("there is no solution to draw: the constraints cannot all be met")
        raise PluginError("no solution was found to draw: the constraints are too hard to meet at random")

    def solutions(self, model: Model, known: Grid) -> list[Grid] | None:
        """Up to two, if a short search settles that."""
        net, places, values, *_ = self.lowered(model)
        first, second = np.full((2, net.board), UNKNOWN, np.int8)
        found = kernels.count_solutions(net, places[known.ravel()], first, second)
        return None if found < 0 else [values[each].reshape(known.shape) for each in (first, second)[:found]]

    def is_worth_asking(self, model: Model, is_supposing: bool = False) -> bool:
        """Whether a kernel should help a replay: in a long job, or to suppose on a large board.

        Within an allowance only the second counts, so that the work spent never depends on what came before.
        """
        self._cells_asked += len(model.cells)
        is_long = self._cells_asked > _LONG_JOB and not has_allowance()
        return (is_long or (is_supposing and len(model.cells) > _FEW_CELLS)) and not lacks_compiler()

    def sift(self, rule: Rule, model: Model, marks: Marks) -> list[Fact] | None:
        """The facts that a Suppose will refute, or that the sums of a Sum count. None if it cannot tell."""
        struck = np.frombuffer(
            bytearray().join([_struck(marks[at], model.values) for at in model.cells]), np.uint8
        )
        if not kernels.sift(self.lowered(model).net, self._rows[rule], struck):
            return None
        return [*compress(product(model.cells, model.values), struck.tolist())] if struck.any() else []

    def _lowered(self, model: Model) -> Lowered:
        if isinstance(model, Numbered):
            net, *_, waiting, first = plain = self.lowered(model.plain)
            return plain._replace(net=showing(net, waiting.waits, first, model.shown.ravel()))
        blocks, places, values, waiting = self._shared(model.shared or model)
        blocks = [*blocks, *(blocks_of(model, self.bits) if model.shared else ())]
        first = sum(len(each.parts) for each in blocks)
        return Lowered(net_of(model, blocks + waiting.blocks), places, values, waiting, first)

    def _lowered_once(self, shared: Model) -> tuple[list[Block], Array, Array, _Waiting]:
        values, places = np.array([*shared.values, UNKNOWN], np.int8), np.full(256, ALIEN, np.int8)
        places[values] = [*range(len(shared.values)), UNKNOWN]
        return blocks_of(shared, self.bits), places, values, self._waiting(shared)

    def _waiting(self, shared: Model) -> _Waiting:
        stated, waits = list[Constraint](), list[tuple[int, int, int]]()
        standing, numbers = dict[Cell, list[int]](), np.full(shared.board, NO_PART)
        for at, waiting in shared.waiting.items():
            first = len(waits)
            for each in waiting:
                stated.append(each.showing(0) if isinstance(each, Number) else replace(each, when=None))
                ways = (-1, 1) if isinstance(each, Number) else [0 for _ in each.parts(shared.values)]
                waits += [(shared.cells[at], each.when or 0, way) for way in ways]
            standing[at] = [*range(first, len(waits))]
            numbers[shared.cells[at]] = first if isinstance(waiting[0], Number) else NO_PART
        blocks = blocks_of(Model(shared.shape, shared.values, tuple(stated), shared), self.bits)
        return _Waiting(blocks, np.array(waits, np.int64).reshape(-1, 3).T, standing, numbers)


@lru_cache(maxsize=4096)
def _struck(left: frozenset[int], values: tuple[int, ...]) -> bytes:
    return bytes(value not in left for value in values)
