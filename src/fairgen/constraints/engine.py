"""Calling the kernels. Whatever they decline, such as clues that nothing fits, is left to a replay."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from fairgen.constraints.arrays import (
    ALIEN,
    AT_ONCE,
    MOST_RULES,
    Array,
    Block,
    Net,
    block_of,
    net_of,
    rule_table,
)
from fairgen.constraints.model import Model
from fairgen.constraints.rules import Rule
from fairgen.core.abilities import Diggable, without
from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position, undecided
from fairgen.core.errors import PluginError
from fairgen.core.rng import Rng
from fairgen.core.stopping import checkpoint
from fairgen.jit.switch import Kernels

kernels = Kernels("fairgen.constraints.kernels")

_MOST_DRAWS = 2000  # searches for one solution, each of which may meet more dead ends than the last


class _Lowered(NamedTuple):
    net: Net

    places: Array
    """For each value, its place among the model's. UNKNOWN stays as it is, here and in `values`."""

    values: Array


class Compiled:
    """The models of one solver, as arrays."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        if len(rules) > MOST_RULES:
            raise PluginError(f"a solver may declare {MOST_RULES} rules; got {len(rules)}")
        self.bits = {rule: 2 * AT_ONCE << at for at, rule in enumerate(rules)}
        self.lowered = lru_cache(maxsize=16)(self._lowered)
        self._shared_block = lru_cache(maxsize=16)(self._block)

    def draw(self, model: Model, rng: Rng) -> Grid:
        net, _, values = self.lowered(model)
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
        net, places, values = self.lowered(model)
        first, second = np.full((2, net.board), UNKNOWN, np.int8)
        count = kernels.count_solutions(net, places[known.ravel()], first, second)
        return None if count < 0 else [values[each].reshape(known.shape) for each in (first, second)[:count]]

    def _block(self, model: Model) -> Block:
        return block_of(model, self.bits)

    def _lowered(self, model: Model) -> _Lowered:
        blocks = [self._shared_block(model.shared or model), *([self._block(model)] if model.shared else [])]
        values, places = np.array([*model.values, UNKNOWN], np.int8), np.full(256, ALIEN, np.int8)
        places[values] = [*range(len(model.values)), UNKNOWN]
        return _Lowered(net_of(model, blocks), places, values)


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
        self._strongest_first = self._rules[::-1].copy()

    def stop(self, sampler: Any, start: Board | Position[Any]) -> Grid | None:
        if isinstance(start, Position):
            model = self._model_of(start.clues, start.known.shape)
            return self._play(model, start.known, np.full(start.known.shape, UNKNOWN, np.int8), _no_counts())
        known, last = start.known(), None
        while (model := self._seen(sampler, start, known)) is not last:  # more clues may have appeared
            after = self._play(model, known, start.solution, _no_counts())
            if after is None and (part := model.unmet(model.marks_of(start.solution))):
                name = part.name or "one that has no name"
                raise PluginError(f"a board's own solution does not meet its constraints: it breaks {name}")
            if after is None or undecided(after) in (0, undecided(known)):
                return after
            known, last = after, model
        return known

    def count_rounds(self, sampler: Any, board: Board) -> tuple[int, Sequence[int]] | None:
        """Clues that appear in play may do so after any round, so those take a replay."""
        model, counts = self._seen(sampler, board, board.known()), np.zeros(self._names, np.int64)
        known = self._play(model, board.known(), board.solution, counts)
        if known is None or self._seen(sampler, board, known) is not model:
            return None
        return undecided(known), counts.tolist()

    def dig_out(self, sampler: Any, board: Board, pieces: Sequence[Any]) -> Board | None:
        """It takes a piece to be some given cells and the constraints that name it, and checks that after."""
        model = self._seen(sampler, board, board.solution)
        if not (runs := _items_of(sampler, board, pieces, model)):
            return None
        net, places, _ = self._compiled.lowered(model)
        known, solution = places[board.known().ravel()], places[board.solution.ravel()]
        surplus = max(known.size - undecided(known) - sampler.fewest_givens, 0)
        kept = np.ones(len(pieces), bool)
        if not kernels.dig(net, self._strongest_first, known, solution, *runs, surplus, kept):
            return None
        given, gone = known.reshape(model.shape) != UNKNOWN, [*compress(pieces, (~kept).tolist())]
        if _takes_only_cells(sampler):
            dug = Board(board.solution, given, board.extras)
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

    def _is_less(self, sampler: Any, board: Board, model: Model, pieces: Sequence[Any]) -> bool:
        """Whether the board shows just what is left of the model without the constraints of those pieces."""
        seen, gone = self._seen(sampler, board, board.known()), set(pieces) if model.pieces else ()
        left = tuple(each for each in model.own if each.piece not in gone)
        return (seen.shared or seen) is (model.shared or model) and seen.own == left

    def _seen(self, sampler: Any, board: Board, known: Grid) -> Model:
        return self._model_of(sampler.clues(board, known.copy()), known.shape)

    def _play(self, model: Model, known: Grid, solution: Grid, counts: Array) -> Grid | None:
        checkpoint()
        net, places, values = self._compiled.lowered(model)
        cells, rules = places[known.ravel()], self._rules if len(counts) else self._strongest_first
        if not kernels.play(net, rules, cells, places[solution.ravel()], counts):
            return None
        return values[cells].reshape(known.shape)


def _no_counts() -> Array:
    return np.empty(0, np.int64)


def _takes_only_cells(sampler: Any) -> bool:
    return type(sampler).without is Diggable.without


def _items_of(sampler: Any, board: Board, pieces: Sequence[Any], model: Model) -> tuple[Array, Array] | None:
    """What each piece takes away, as the kernel has it, provided that no two take the same."""
    is_plain = _takes_only_cells(sampler)
    starts, items, asks = [0], list[int](), not is_plain and board.given.any()
    try:
        parts_of, shape = model.pieces, model.shape
        for piece in pieces:
            if is_plain:
                items += _numbers_of(piece, shape)
            elif asks:
                items += np.flatnonzero(without(sampler, board, piece).given != board.given).tolist()
            if parts_of:
                items += [~part for part in parts_of.get(piece, ())]
            starts.append(len(items))
    except (TypeError, ValueError):  # a piece that is no tuple of cells, or is no key
        return None
    return (np.array(starts), np.array(items, np.int64)) if len(set(items)) == len(items) else None


@lru_cache(maxsize=4096)
def _numbers_of(cells: tuple[Cell, ...], shape: tuple[int, ...]) -> set[int]:
    return {int(np.ravel_multi_index(cell, shape)) for cell in cells}
