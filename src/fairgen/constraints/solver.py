"""The solver of a puzzle that declares its constraints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar, TypeAlias, cast

import numpy as np

from fairgen.constraints.base import Constraint, Helper
from fairgen.constraints.compiled import Compiled
from fairgen.constraints.deductions import deductions
from fairgen.constraints.encoding import encode
from fairgen.constraints.engine import LevelEngine
from fairgen.constraints.model import Model, Numbered
from fairgen.constraints.rules import Rule
from fairgen.constraints.sentences import for_broken
from fairgen.constraints.watching import Watch
from fairgen.constraints.words import Words
from fairgen.core.board import Cell, Clues, Grid, Position
from fairgen.core.errors import InputError, PluginError
from fairgen.core.places import numeral, places_of
from fairgen.core.rng import Rng
from fairgen.core.solver import Deduction, Engine, PencilSolver
from fairgen.reasoning.formulas import Encodable, Formula

ByHand: TypeAlias = Callable[[Any, Mapping[Cell, frozenset[int]]], Iterable[Deduction]]


class ConstraintSolver(PencilSolver[Clues], Encodable[Clues]):
    """A PencilSolver that needs no `narrow`: it writes `values`, `constraints`, `rules` and `levels`."""

    rules: ClassVar[Mapping[str, Rule | Sequence[Rule] | ByHand]]
    """What each name in `levels` stands for: a rule, a list of them, or a function of (clues, options)."""

    _is_declared = True
    _kind: Any = None

    def constraints(self, clues: Clues) -> Iterable[Constraint]:
        """Those that follow from what the player sees."""
        return ()

    def shared(self, height: int, width: int) -> Iterable[Constraint]:
        """Those that every board of this size has. They are built once."""
        return ()

    def numbers(self, clues: Clues) -> Grid:
        """What each `Number` shows, as a grid like the board, UNKNOWN where none does."""
        return cast(Grid, clues)

    def draw(self, clues: Clues, shape: tuple[int, int], rng: Rng) -> Grid:
        """A random solution of the constraints, for a kind's own `draw`. Not all are equally likely."""
        return self._compiled.draw(self._model(clues, shape), rng)

    def validate(self, clues: Clues, solution: Grid) -> None:
        """For a kind's own `validate`: raise InputError unless the solution meets the constraints."""
        model = self._model(clues, solution.shape)
        for value in sorted({*solution.ravel().tolist()}.difference(model.values)):
            raise InputError(f"the solution holds {value}, which is no value that this puzzle has")
        if part := model.unmet(marks := model.marks_of(solution)):
            raise InputError(f"the solution breaks a rule: {for_broken(self._words(model), part, marks)}")

    def narrow(self, rule: str, clues: Clues, options: Mapping[Cell, frozenset[int]]) -> Iterable[Deduction]:
        return self._narrow(Watch, False, rule, clues, options)

    def _narrower(self, briefly: bool) -> Callable[..., Iterable[Deduction]]:
        return partial(self._narrow, lru_cache(maxsize=1)(Watch), briefly)

    def _narrow(
        self,
        watch: Callable[[Model], Watch],
        briefly: bool,
        rule: str,
        clues: Clues,
        options: Mapping[Cell, frozenset[int]],
    ) -> Iterable[Deduction]:
        if rule not in self.rules:
            raise PluginError(f"levels names the rule {rule!r}, which is not in rules")
        if callable(by_hand := self.rules[rule]):
            return by_hand(clues, {cell: options[cell] for cell in options if not isinstance(cell, Helper)})
        last_row, last_column = next(cell for cell in reversed([*options]) if not isinstance(cell, Helper))
        model = self._model(clues, (last_row + 1, last_column + 1))
        marks, words = model.open_helpers | dict(options), self._words(model)
        return deductions(self._declared[rule], watch(model), marks, words, self._compiled, briefly)

    def encode(self, clues: Clues, known: Grid, formula: Formula) -> None:
        encode(self._model(clues, known.shape), formula)

    def _solutions(self, position: Position[Clues]) -> list[Grid] | None:
        if type(self).encode is not ConstraintSolver.encode:  # then the constraints may not be all there is
            return None
        return self._compiled.solutions(self._model(position.clues, position.known.shape), position.known)

    def __set_name__(self, kind: type, name: str) -> None:
        """Its sentences take their words from the first kind that has it for a solver."""
        self._kind = self._kind or kind

    def _options(self, clues: Clues, known: Grid) -> dict[Any, frozenset[int]]:
        options, model = super()._options(clues, known), self._model(clues, known.shape)
        return options | model.open_helpers

    def _engine(self, level: str) -> Engine | None:
        return self._engines.get(level)

    def _model(self, clues: Clues, shape: tuple[int, ...]) -> Model:
        """Judging a board asks many times. A number, or a tuple that can be a key, will not have changed."""
        try:
            is_key = isinstance(clues, int | tuple) and hash(clues) is not None
        except TypeError:
            is_key = False
        return _remembered(self, clues, shape, numeral(0)) if is_key else self._new_model(clues, shape)

    def _new_model(self, clues: Clues, shape: tuple[int, ...]) -> Model:
        shared = _shared_model(self, shape, tuple(sorted(self._values(clues))), numeral(0))
        own = _listed("constraints", self.constraints(clues))
        model = _own_model(shared, own) if own else shared
        if not model.waiting:
            return model
        if not (isinstance(shown := self.numbers(clues), np.ndarray) and shown.shape == shape):
            raise PluginError(f"numbers must give a grid of the board's shape {shape}; got {shown!r:.60}")
        return _numbered_model(model, shown.astype(np.int8, copy=False).tobytes())

    def _words(self, model: Model) -> Words:
        return _words(self, model.shape, model.values, frozenset(model.counted), numeral(0))

    @cached_property
    def _declared(self) -> dict[str, Sequence[Rule]]:
        """The rules that are not written by hand."""
        if not isinstance(getattr(self, "rules", None), Mapping):
            raise PluginError('a ConstraintSolver needs rules, such as {"plain": One()}')
        declared: dict[str, Any] = {}
        for name, rule in self.rules.items():
            if isinstance(rule, type) or not callable(rule):
                declared[name] = listed = rule if isinstance(rule, list | tuple) else [rule]
                if not (listed and all(isinstance(each, Rule) for each in listed)):
                    raise PluginError(f"rule {name!r} must be One(), Sum(…), Suppose(…) or a function")
        return declared

    @cached_property
    def _compiled(self) -> Compiled:
        return Compiled([rule for rules in self._declared.values() for rule in rules])

    @cached_property
    def _engines(self) -> dict[str, Engine]:
        """For each level that has only declared rules, applied as they are written."""
        return {
            level: LevelEngine(self._compiled, self._model, [self._declared[name] for name in names])
            for level, names in self.levels.items()
            if type(self).narrow is ConstraintSolver.narrow and self._declared.keys() >= set(names)
        }

    def __getstate__(self) -> dict[str, Any]:
        """What is cached stays behind: a worker makes its own."""
        return {name: value for name, value in vars(self).items() if name not in ("_compiled", "_engines")}


@lru_cache(maxsize=8)
def _remembered(solver: ConstraintSolver[Any], clues: Any, shape: tuple[int, ...], first: int) -> Model:
    return solver._new_model(clues, shape)


@lru_cache(maxsize=32)
def _shared_model(
    solver: ConstraintSolver[Any], shape: tuple[int, ...], values: tuple[int, ...], first: int
) -> Model:
    """Its names count from `first`."""
    return Model(shape, values, _listed("shared", solver.shared(*shape)))


@lru_cache(maxsize=8)  # each rule of a replay asks for the same
def _own_model(shared: Model, constraints: tuple[Constraint, ...]) -> Model:
    return Model(shared.shape, shared.values, constraints, shared)


@lru_cache(maxsize=8)
def _numbered_model(plain: Model, shown: bytes) -> Model:
    return Numbered(plain, np.ndarray(plain.shape, np.int8, shown))


@lru_cache(maxsize=32)
def _words(
    solver: ConstraintSolver[Any],
    shape: tuple[int, ...],
    values: tuple[int, ...],
    counted: frozenset[int],
    first: int,
) -> Words:
    def names_of(cells: Sequence[Cell], in_full: bool) -> str:
        return places_of(solver).name(cells, shape, in_full)

    return Words(getattr(solver._kind, "words", ()), values, counted, names_of)


def _listed(method: str, constraints: Any) -> tuple[Constraint, ...]:
    listed = tuple(constraints) if isinstance(constraints, Iterable) else (constraints,)
    for each in listed:
        if not isinstance(each, Constraint):
            raise PluginError(f"{method} must yield constraints, such as Count(…); got {each!r:.60}")
    return listed
