"""Putting questions about one position to a SAT solver, in slices that are paid for and can be called off."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, cast

import numpy as np

from fairgen.core.board import UNKNOWN, Cell, Grid, Mask, Position
from fairgen.core.cells import cells_of
from fairgen.core.errors import InputError, PluginError, needs_extra
from fairgen.core.sampler import Sampler
from fairgen.core.shortcuts import is_replaced
from fairgen.core.solver import PencilSolver
from fairgen.core.stopping import OutOfWork, spend
from fairgen.reasoning.formulas import Encodable, Formula

_SLICE = 500_000  # propagations, which take about a tenth of a second
_UNITS_PER_PROPAGATION = 3


def has_exact(sampler: Sampler) -> bool:
    """Whether a kind has a formula, and one that was not written for other rules."""
    solver = sampler.solver
    rules = "narrow" if isinstance(solver, PencilSolver) else "deduce"
    return isinstance(solver, Encodable) and not is_replaced(type(solver), rules, since="encode")


def require_exact(sampler: Sampler) -> Encodable[Any]:
    """Refuse a kind that has no exact diagnosis, and an install that lacks the extra."""
    if not has_exact(sampler):
        raise InputError(f"{sampler.name} has no exact diagnosis, since its solver has no encode of its own")
    with needs_extra("exact"):
        import pysat  # noqa: F401
    return cast(Encodable[Any], sampler.solver)


class Search(ExitStack):
    """The solutions that fit a position."""

    def __init__(self, sampler: Sampler, position: Position[Any]) -> None:
        super().__init__()
        encoder, self._known = require_exact(sampler), position.known
        values = encoder.values(position.clues) if isinstance(encoder, PencilSolver) else (0, 1)
        self._formula = formula = Formula(position.known, values)
        encoder.encode(position.clues, position.known.copy(), formula)
        self._spare, self._searched = _index(formula.spare), position.known == UNKNOWN
        self._searched[self._spare] = False
        self._claims = {
            value: np.array([formula.holds(cell, value) for cell in cells_of(self._searched)], int)
            for value in formula.values[1:]
        }
        from pysat.solvers import Minicard

        last = formula.fresh()  # the solver only knows of variables up to the last that it has met
        self._solver = self.enter_context(Minicard([[last], *formula.clauses]))
        self._groups = {cell: group for group in formula.groups for cell in group}
        for count, literals in formula.counts:
            if count < 0:
                self._solver.add_clause([])
            elif count < len(literals):
                self._solver.add_atmost(literals, count)

    def solution(self, assumed: Sequence[int] = ()) -> Grid | None:
        """Any one in which these literals are true."""
        exists = None
        while exists is None or (exists and self._cut()):
            spend(3 * self._formula.variables + self._known.size // 8)
            before = self._solver.accum_stats()["propagations"]
            self._solver.prop_budget(_SLICE)
            # Otherwise python-sat takes Ctrl-C for itself, and jumps out of the solver.
            exists = self._solver.solve_limited(assumed, expect_interrupt=True)
            spend(_UNITS_PER_PROPAGATION * (self._solver.accum_stats()["propagations"] - before))
        if not exists:
            return None
        found, model = self._known.copy(), np.array(self._solver.get_model())
        values = np.full(self._searched.sum(), self._formula.values[0])
        for value, literals in self._claims.items():
            values[model[literals - 1] > 0] = value
        found[self._searched] = values
        found[self._spare] = np.arange(len(self._formula.spare)) < self._formula.ones - values.sum()
        return found

    def certain(self, solution: Grid, cells: Sequence[Cell]) -> list[Cell]:
        """Those of these unknown cells that are as in `solution` whichever solution fits."""
        ordered = self._begin_at(solution)
        # If any cell of a group can be 1, its first can; if any can be 0, its last can.
        proxies = {cell: self._groups.get(cell, (cell,))[-1 if solution[cell] else 0] for cell in cells}
        doubtful = sorted({proxy for cell, proxy in proxies.items() if ordered[proxy] == solution[cell]})
        certain = set()
        while doubtful:
            cell = doubtful.pop()
            other = self.solution([-self._formula.holds(cell, ordered[cell])])
            if other is None:
                certain.add((cell, ordered[cell]))
            else:
                doubtful = [each for each in doubtful if other[each] == ordered[each]]
        return [cell for cell in cells if (proxies[cell], solution[cell]) in certain]

    def another(self, solution: Grid) -> Grid | None:
        """Another solution, which differs no more than it must. This is the last thing to ask."""
        ordered = self._begin_at(solution)
        self._solver.add_clause([-literal for literal in self._literals(ordered)])
        nearer = nearest = self.solution()
        if nearest is None:
            return self._swapped(solution)
        with suppress(OutOfWork):
            while nearer is not None:
                nearest = nearer
                self._solver.add_clause(self._literals(ordered, nearest != ordered))
                nearer = self.solution(self._literals(ordered, nearest == ordered))
        return self._arranged_as(solution, nearest)

    def _cut(self) -> bool:
        """Add lazy clauses that the latest model breaks. Returns whether there were any."""
        true = set(self._solver.get_model()) if self._formula.cuts else set()
        clauses = [clause for cut in self._formula.cuts for clause in cut(true)]
        self._solver.append_formula(clauses)
        return bool(clauses)

    def _literals(self, solution: Grid, where: Mask | bool = True) -> list[int]:
        return [self._formula.holds(cell, solution[cell]) for cell in cells_of(self._searched & where)]

    # Within each group of alike cells, the solver's solutions have their ones first.

    def _begin_at(self, solution: Grid) -> Grid:
        """The solution in that order. The solver is led to it, and next looks near there first."""
        ordered = solution.copy()
        for cells in map(_index, self._formula.groups):
            ordered[cells] = np.sort(solution[cells])[::-1]
        if self.solution(self._literals(ordered)) is None:
            raise PluginError("encode rules out the board's own solution: one of its conditions is wrong")
        return ordered

    def _arranged_as(self, solution: Grid, ordered: Grid) -> Grid:
        """With the ones of each group where `solution` has its own, as far as they go."""
        arranged = ordered.copy()
        for group in self._formula.groups:
            arranged[_index(sorted(group, key=lambda cell: -solution[cell]))] = ordered[_index(group)]
        return arranged

    def _swapped(self, solution: Grid) -> Grid | None:
        """With a one and a zero exchanged, in the smallest group that has both."""
        for group in sorted(self._formula.groups, key=len):
            if len(pair := {solution[cell]: cell for cell in group}) == 2:
                swapped = solution.copy()
                swapped[pair[0]], swapped[pair[1]] = 1, 0
                return swapped
        return None


def _index(cells: Sequence[Cell]) -> tuple[Any, ...]:
    return tuple(np.array(cells, int).reshape(-1, 2).T)
