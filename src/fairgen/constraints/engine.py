"""One level, by the kernels. What they decline, such as clues that nothing fits, is left to a replay."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from itertools import chain, compress
from typing import Any, TypeVar

import numpy as np

from fairgen.constraints.arrays import (
    NO_PART,
    Array,
)
from fairgen.constraints.compiled import Compiled, Lowered
from fairgen.constraints.lowering import rule_table
from fairgen.constraints.model import Model, Numbered
from fairgen.constraints.rules import One, Rule
from fairgen.constraints.words import Words
from fairgen.core.abilities import Diggable, HiddenNumbers, hiding, without
from fairgen.core.board import UNKNOWN, Board, Cell, Grid, Position, undecided
from fairgen.core.errors import PluginError
from fairgen.core.places import Places
from fairgen.core.stopping import checkpoint
from fairgen.jit.switch import Kernels

kernels = Kernels("fairgen.constraints.kernels")

F = TypeVar("F", bound=Callable[..., Any])

_NOTHING = np.empty(0, np.int64)


def uncovering(clues: F) -> F:
    """On a kind's `clues`: a promise that a number shows once its cell is known, and that is all.

    The kernel then uncovers the numbers itself.
    """
    vars(clues)["uncovers"] = True
    return clues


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
                words = Words((), model.values, (), lambda cells, _: Places().name(cells, start.given.shape))
                name = words.filled(part.name, part) or "one that has no name"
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
            are_cells = _takes_only_cells(sampler)
            dug = Board(board.solution, given, board.extras) if are_cells else hiding(board, gone)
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
        for rule in [rule for rule, _ in self._compiled.bits if not isinstance(rule, One)][:1]:
            self._compiled.sift(rule, model, model.marks_of(solved.known))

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
        lowered = self._compiled.lowered(self._seen(sampler, board, board.solution))
        return bool(lowered.waiting.waits[-1].all())

    def _seen(self, sampler: Any, board: Board, known: Grid) -> Model:
        return self._model_of(sampler.clues(board, known.copy()), known.shape)

    def _play(
        self, model: Model, known: Grid, solution: Grid, counts: Array = _NOTHING, covers: bool = False
    ) -> Grid | None:
        checkpoint()
        net, places, values, waiting, first = self._compiled.lowered(model)
        numbers = waiting.numbers
        covered = np.where(numbers == NO_PART, NO_PART, first + numbers) if covers else _NOTHING
        cells, rules = places[known.ravel()], self._rules if len(counts) else self._strongest_first
        if not kernels.play(net, rules, cells, places[solution.ravel()], covered, counts):
            return None
        return values[cells].reshape(known.shape)


def _takes_only_numbers(sampler: Any) -> bool:
    return type(sampler).without is HiddenNumbers.without


def _takes_only_cells(sampler: Any) -> bool:
    return type(sampler).without is Diggable.without


def _items_of(
    sampler: Any, board: Board, pieces: Sequence[Any], model: Model, lowered: Lowered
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
