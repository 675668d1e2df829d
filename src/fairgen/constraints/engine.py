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
from fairgen.core.board import UNKNOWN, Board, Grid, Position, undecided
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
        known: Grid | None = start.known()
        last = None
        while known is not None and (model := self._seen(sampler, start, known)) is not last:
            known, last = self._play(model, known, start.solution, _no_counts()), model
            if known is not None and not undecided(known):
                break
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
        model, is_plain = (
            self._seen(sampler, board, board.solution),
            type(sampler).without is Diggable.without,
        )
        if not (runs := _items_of(sampler, board, pieces, model, is_plain)):
            return None
        net, places, _ = self._compiled.lowered(model)
        known, solution = places[board.known().ravel()], places[board.solution.ravel()]
        spare, kept = known.size - undecided(known) - sampler.fewest_givens, np.ones(len(pieces), np.int8)
        if not kernels.dig(net, self._strongest_first, known, solution, *runs, max(spare, 0), kept):
            return None
        given, gone = known.reshape(model.shape) != UNKNOWN, [*compress(pieces, (kept == 0).tolist())]
        dug = (
            Board(board.solution, given, board.extras)
            if is_plain
            else reduce(partial(without, sampler), gone, board)
        )
        left = (
            tuple(each for each in model.constraints if each.piece not in gone)
            if model.pieces
            else model.constraints
        )
        is_as_declared = self._seen(sampler, dug, dug.known()).constraints == left
        return dug if is_as_declared and (is_plain or np.array_equal(dug.given, given)) else None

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


def _items_of(
    sampler: Any, board: Board, pieces: Sequence[Any], model: Model, is_plain: bool
) -> tuple[Array, Array] | None:
    """What each piece takes away, as the kernel has it, provided that no two take the same."""
    starts, items, asks = [0], list[int](), not is_plain and board.given.any()
    number_of, parts_of = model.cells.__getitem__, model.pieces
    try:
        for piece in pieces:
            if is_plain:
                items += set(map(number_of, piece))
            elif asks:
                items += np.flatnonzero(without(sampler, board, piece).given != board.given).tolist()
            if parts_of:
                items += [~part for part in parts_of.get(piece, ())]
            starts.append(len(items))
    except (KeyError, TypeError):  # a piece that is no tuple of cells, or is no key
        return None
    return (np.array(starts), np.array(items, np.int64)) if len(set(items)) == len(items) else None
