"""Calling the kernels. Whatever they decline, such as clues that nothing fits, is left to a replay."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce
from itertools import chain, compress, product
from typing import Any, NamedTuple, TypeVar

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
from fairgen.constraints.rules import Rule, Suppose
from fairgen.core.abilities import Diggable, HiddenNumbers, hiding, without
from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position, undecided
from fairgen.core.errors import PluginError
from fairgen.core.rng import Rng
from fairgen.core.stopping import checkpoint
from fairgen.jit.policy import lacks_compiler
from fairgen.jit.switch import Kernels

kernels = Kernels("fairgen.constraints.kernels")

F = TypeVar("F", bound=Callable[..., Any])

_NOTHING = np.empty(0, np.int64)
_FEW_CELLS = 256
_MOST_DRAWS = 2000  # searches for one solution, each of which may meet more dead ends than the last


class _Lowered(NamedTuple):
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


def uncovering(clues: F) -> F:
    """On a kind's `clues`: a promise that a number shows once its cell is known, and that is all.

    The kernel then uncovers the numbers itself.
    """
    vars(clues)["uncovers"] = True
    return clues


class Compiled:
    """The models of one solver, as arrays."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        if len(rules) > MOST_RULES:
            raise PluginError(f"a solver may declare {MOST_RULES} rules; got {len(rules)}")
        self.bits = {rule: 2 * AT_ONCE << at for at, rule in enumerate(rules)}
        self._bits = tuple(self.bits.items())
        self.lowered = lru_cache(maxsize=16)(self._lowered)
        self._shared = lru_cache(maxsize=16)(self._lowered_once)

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

    def worth_supposing(self, rule: Suppose, model: Model, marks: Marks) -> list[Fact] | None:
        """On a large board, the facts that the rule will refute. Python would take long to try all."""
        if len(model.cells) <= _FEW_CELLS or lacks_compiler():
            return None
        facts = [*product(model.cells, model.values)]
        struck = np.array([value not in marks[cell] for cell, value in facts], np.uint8)
        is_whole = kernels.sift(self.lowered(model).net, rule_table([[rule]], self.bits)[0], struck)
        return [*compress(facts, struck.tolist())] if is_whole else None

    def _lowered(self, model: Model) -> _Lowered:
        if isinstance(model, Numbered):
            net, *_, waiting, first = plain = self.lowered(model.plain)
            return plain._replace(net=showing(net, waiting.waits, first, model.shown.ravel()))
        blocks, places, values, waiting = self._shared(model.shared or model)
        blocks = [*blocks, *(blocks_of(model, self._bits) if model.shared else ())]
        first = sum(len(each.parts) for each in blocks)
        return _Lowered(net_of(model, blocks + waiting.blocks), places, values, waiting, first)

    def _lowered_once(self, shared: Model) -> tuple[list[Block], Array, Array, _Waiting]:
        values, places = np.array([*shared.values, UNKNOWN], np.int8), np.full(256, ALIEN, np.int8)
        places[values] = [*range(len(shared.values)), UNKNOWN]
        return blocks_of(shared, self._bits), places, values, self._waiting(shared)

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
        blocks = blocks_of(Model(shared.shape, shared.values, tuple(stated), shared), self._bits)
        return _Waiting(blocks, np.array(waits, np.int64).reshape(-1, 3).T, standing, numbers)


class LevelEngine:
    """`model_of` gives the same object for the same constraints, which shows whether clues have changed."""

    def __init__(
        self,
        compiled: Compiled,
        model_of: Callable[[Any, tuple[int, ...]], Model],
        rules: Sequence[Sequence[Rule]],
    ) -> None:
        self._compiled, self._model_of = compiled, model_of
        self._names, self._rules = len(rules), rule_table(rules, compiled.bits)
        # Any order stops in the same place, and the strongest rule often leaves nothing for the others.
        needed = [
            [rule for rule in group if not any(later.covers(rule) for later in chain(*rules[at + 1 :]))]
            for at, group in enumerate(rules)
        ]
        self._strongest_first = rule_table(needed, compiled.bits)[::-1].copy()

    def stop(self, sampler: Any, start: Board | Position[Any], board: Board | None = None) -> Grid | None:
        if isinstance(start, Position):
            solution = board.solution if board else np.full(start.known.shape, UNKNOWN, np.int8)
            return self._play(self._model_of(start.clues, start.known.shape), start.known, solution)
        known, last = start.known(), None
        if self._uncovers(sampler, start):
            return self._play(self._seen(sampler, start, start.solution), known, start.solution, covers=True)
        while (model := self._seen(sampler, start, known)) is not last:  # more clues may have appeared
            after = self._play(model, known, start.solution)
            if after is None and (part := model.unmet(model.marks_of(start.solution))):
                name = part.name or "one that has no name"
                raise PluginError(f"a board's own solution does not meet its constraints: it breaks {name}")
            if after is None or undecided(after) in (0, undecided(known)):
                return after
            known, last = after, model
        return known

    def count_rounds(self, sampler: Any, board: Board) -> tuple[int, Sequence[int]] | None:
        """Clues may appear after any round, so unless the kernel uncovers them that takes a replay."""
        covers, counts = self._uncovers(sampler, board), np.zeros(self._names, np.int64)
        model = self._seen(sampler, board, board.solution if covers else board.known())
        known = self._play(model, board.known(), board.solution, counts, covers)
        if known is None or not (covers or self._seen(sampler, board, known) is model):
            return None
        return undecided(known), counts.tolist()

    def dig_out(self, sampler: Any, board: Board, pieces: Sequence[Any]) -> Board | None:
        """It takes a piece to be some given cells and the constraints that name it, and checks that after."""
        model = self._seen(sampler, board, board.solution)
        net, places, *_ = lowered = self._compiled.lowered(model)
        if not (runs := _items_of(sampler, board, pieces, model, lowered)):
            return None
        known, solution = places[board.known().ravel()], places[board.solution.ravel()]
        surplus = max(known.size - undecided(known) - sampler.fewest_givens, 0)
        kept = np.ones(len(pieces), bool)
        if not kernels.dig(net, self._strongest_first, known, solution, *runs, surplus, kept):
            return None
        given, gone = known.reshape(model.shape) != UNKNOWN, [*compress(pieces, (~kept).tolist())]
        if _takes_only_cells(sampler) or _takes_only_numbers(sampler):
            dug = (
                Board(board.solution, given, board.extras)
                if _takes_only_cells(sampler)
                else hiding(board, gone)
            )
            return dug if self._is_less(sampler, dug, model, gone) else None
        dug = reduce(partial(without, sampler), gone, board)
        if not (np.array_equal(dug.given, given) and self._is_less(sampler, dug, model, gone)):
            return None
        # A piece may have stayed only because `without` does something else with it than was supposed.
        model, fewest = self._seen(sampler, dug, dug.known()), min(sampler.fewest_givens, given.sum())
        for piece in compress(pieces, kept.tolist()):
            if (less := without(sampler, dug, piece)) is dug:
                continue
            if less.given.sum() < fewest or not self._is_less(sampler, less, model, [piece]):
                return None
        return dug

    def warm_up(self, solved: Position[Any]) -> None:
        model = self._model_of(solved.clues, solved.known.shape)
        self._compiled.solutions(model, solved.known)
        for rule in [rule for rule in self._compiled.bits if isinstance(rule, Suppose)][:1]:
            self._compiled.worth_supposing(rule, model, model.marks_of(solved.known))

    def _is_less(self, sampler: Any, board: Board, model: Model, pieces: Sequence[Any]) -> bool:
        """Whether the board shows just what is left of the model without the constraints of those pieces."""
        seen = self._seen(sampler, board, board.known())
        if isinstance(seen, Numbered) and isinstance(model, Numbered):
            shown = model.shown.copy()
            for at in model.waiting.keys() & pieces:
                shown[at] = UNKNOWN
            if not np.array_equal(seen.shown, shown):
                return False
            seen, model = seen.plain, model.plain
        gone = set(pieces) if model.pieces else ()
        left = tuple(each for each in model.own if each.piece not in gone)
        return (seen.shared or seen) is (model.shared or model) and seen.own == left

    def _uncovers(self, sampler: Any, board: Board) -> bool:
        """Whether the kernel can uncover the numbers itself."""
        if not hasattr(sampler.clues, "uncovers"):
            return False
        return bool(
            self._compiled.lowered(self._seen(sampler, board, board.solution)).waiting.waits[-1].all()
        )

    def _seen(self, sampler: Any, board: Board, known: Grid) -> Model:
        return self._model_of(sampler.clues(board, known.copy()), known.shape)

    def _play(
        self, model: Model, known: Grid, solution: Grid, counts: Array = _NOTHING, covers: bool = False
    ) -> Grid | None:
        checkpoint()
        net, places, values, waiting, first = self._compiled.lowered(model)
        covered = (
            np.where(waiting.numbers == NO_PART, NO_PART, first + waiting.numbers) if covers else _NOTHING
        )
        cells, rules = places[known.ravel()], self._rules if len(counts) else self._strongest_first
        if not kernels.play(net, rules, cells, places[solution.ravel()], covered, counts):
            return None
        return values[cells].reshape(known.shape)


def _takes_only_numbers(sampler: Any) -> bool:
    return type(sampler).without is HiddenNumbers.without


def _takes_only_cells(sampler: Any) -> bool:
    return type(sampler).without is Diggable.without


def _items_of(
    sampler: Any, board: Board, pieces: Sequence[Any], model: Model, lowered: _Lowered
) -> tuple[Array, Array] | None:
    """What each piece takes away, as the kernel has it, provided that no two take the same."""
    is_plain = _takes_only_cells(sampler)
    asks = not (is_plain or _takes_only_numbers(sampler)) and board.given.any()
    starts, items, plain = [0], list[int](), model.plain if isinstance(model, Numbered) else model
    try:
        owners = [
            each for each in ((plain.pieces, 0), (lowered.waiting.standing, lowered.first_waiting)) if each[0]
        ]
        for piece in pieces:
            if is_plain:
                items += _indices_of(piece, board.given.shape)
            elif asks:
                items += np.flatnonzero(without(sampler, board, piece).given != board.given).tolist()
            for parts_of, first in owners:
                items += [~(first + part) for part in parts_of.get(piece, ())]
            starts.append(len(items))
    except (TypeError, ValueError):  # a piece that is no tuple of cells, or is no key
        return None
    return (np.array(starts), np.array(items, np.int64)) if len(set(items)) == len(items) else None


@lru_cache(maxsize=4096)
def _indices_of(cells: tuple[Cell, ...], shape: tuple[int, ...]) -> set[int]:
    return {int(np.ravel_multi_index(cell, shape)) for cell in cells}
