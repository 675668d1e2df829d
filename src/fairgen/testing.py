"""Checks for a plugin's own test suite: `check_plugin(MyPuzzle())`."""

import json
import pickle
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, pairwise, product

import numpy as np

from fairgen.core.annotations import own_fields
from fairgen.core.board import Board, Grid, Position, undecided
from fairgen.core.errors import PluginError, whole_number
from fairgen.core.levels import dear_levels, plain_levels
from fairgen.core.options import sampler_from
from fairgen.core.registry import structural_fault
from fairgen.core.rng import Rng
from fairgen.core.sampler import Kind, RejectionSampler, Sampler, overrides, seek_of
from fairgen.core.shortcuts import WRITTEN_FOR
from fairgen.core.solver import exhaust, replay
from fairgen.generating.generation import find
from fairgen.generating.seeds import Origin, make_key
from fairgen.generating.settings import make_request
from fairgen.reasoning.profiles import profiler_of, replay_rounds
from fairgen.storage.ids import decode_id, encode_id
from fairgen.storage.record import read_record

__all__ = ["check_plugin"]


def check_plugin(sampler: Sampler, *, samples: int = 30) -> None:
    """Raise PluginError, naming the check and what to fix, unless the plugin keeps its side of the contract.

    Choose small parameters at which some candidates are fair and some are not. It warns of each
    inherited shortcut that the plugin has lost.
    """
    trial = _Trial(sampler, whole_number("samples", samples, 1))
    for check in _CHECKS:
        try:
            fault = next(check(trial), None)
        except Exception as error:
            cause = str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
            raise PluginError(f"{check.__name__}: {cause}") from error
        if fault:
            raise PluginError(f"{check.__name__}: {fault}")
    for loss in _lost_shortcuts(type(sampler)):
        warnings.warn(loss, stacklevel=2)


def _lost_shortcuts(kind: Kind) -> Iterator[str]:
    for shortcut in WRITTEN_FOR:
        owner: Kind = next(each for each in kind.__mro__ if shortcut in vars(each))
        if member := vars(owner).get("_lost_shortcuts", {}).get(shortcut):
            yield (
                f"{owner.__name__} has lost its inherited {shortcut}, which was written for another "
                f"{member}: set {shortcut} to the parent's if that still holds, or to RejectionSampler's"
            )


@dataclass
class _Trial:
    sampler: Sampler
    samples: int

    @cached_property
    def key(self) -> int:
        return make_key(self.sampler, "check_plugin")

    @cached_property
    def boards(self) -> list[Board]:
        return self.draw_with(self.sampler)

    @cached_property
    def outcomes(self) -> dict[str, list[Grid]]:
        """Where the rules stop, for each level and board."""
        return {
            level: [self.replay(board, rules) for board in self.boards]
            for level, rules in self.levels.items()
        }

    @cached_property
    def levels(self) -> dict[str, Sequence[str]]:
        """Without any dear ones that it has inherited, but was not written for."""
        solver = self.sampler.solver
        return {level: solver.levels[level] for level in (*plain_levels(solver), *dear_levels(solver))}

    @property
    def last_level(self) -> str:
        return list(self.levels)[-1]

    def draw_with(self, sampler: Sampler) -> list[Board]:
        return [sampler.draw(Rng(self.key, attempt)) for attempt in range(self.samples)]

    def replay(self, board: Board, rules: Sequence[str]) -> Grid:
        known = board.known()
        exhaust(replay(self.sampler.solver, rules, partial(self.sampler.clues, board), known, board.solution))
        return known


# Each check yields what is wrong. Later ones rely on the earlier.


def structure(trial: _Trial) -> Iterator[str]:
    kind = type(trial.sampler)
    if isinstance(trial.sampler, type):
        yield f"pass an instance, such as {trial.sampler.__name__}()"
    if fault := structural_fault(kind):
        yield fault
    for name in own_fields(kind):
        if "__dataclass_fields__" not in vars(kind):
            yield f"{name} is not a parameter until the class is decorated with @dataclass(frozen=True)"
    for (lower, rules), (higher, more) in pairwise(trial.levels.items()):
        if not set(rules) <= set(more):
            yield f"level {higher!r} must list every rule of level {lower!r} as well as its own"


def parameters(trial: _Trial) -> Iterator[str]:
    kind, params = type(trial.sampler), json.loads(json.dumps(trial.sampler.params))
    if sampler_from(kind, params) != trial.sampler:
        yield f"building it again from {params} gives another sampler: annotate each field with its true type"


def determinism(trial: _Trial) -> Iterator[str]:
    before = pickle.dumps((random.getstate(), np.random.get_state()))
    first, second = trial.boards, trial.draw_with(trial.sampler)
    if before != pickle.dumps((random.getstate(), np.random.get_state())):
        yield "draw uses global randomness (random or numpy.random): take every choice from rng"
    if not all(isinstance(board, Board) for board in first):
        yield "draw must return a fairgen.Board"
    if first != second:
        yield "draw gave two boards for one stream: take every choice from rng, and keep no state"


def pickling(trial: _Trial) -> Iterator[str]:
    try:
        copy = pickle.loads(pickle.dumps(trial.sampler))
    except (pickle.PickleError, AttributeError, TypeError) as error:
        yield f"workers cannot receive the sampler ({error}): define its class at the top level of a module"
    else:
        if trial.draw_with(copy) != trial.boards:
            yield "a pickled copy draws other boards: keep everything that matters in fields"


def inputs_unchanged(trial: _Trial) -> Iterator[str]:
    sampler, solver = trial.sampler, trial.sampler.solver
    rules = trial.levels[trial.last_level]
    for board in trial.boards:
        # The start, and a position with every other cell filled in, so that more rules have work to do.
        later = np.where(np.indices(board.given.shape).sum(0) % 2, board.solution, board.known())
        for original, rule in product((board.known(), later), rules):
            known = original.copy()
            clues = sampler.clues(board, known)
            if not np.array_equal(known, original):
                yield "clues mutates known: work on a copy"
            snapshot = pickle.dumps(clues)
            list(islice(solver.deduce(rule, clues, known), 10 * known.size))
            if not np.array_equal(known, original):
                yield f"rule {rule!r} mutates known: yield a Deduction, and fairgen fills in the cells"
            if pickle.dumps(clues) != snapshot:
                yield f"rule {rule!r} mutates its clues: work on a copy"


def soundness(trial: _Trial) -> Iterator[str]:
    """Replaying audits every deduction against the solution."""
    for level, outcomes in trial.outcomes.items():
        for board, known in zip(trial.boards, outcomes, strict=True):
            if not np.array_equal(known, trial.replay(board, trial.levels[level])):
                yield f"level {level!r} reached two outcomes on one board: a rule must not be random"


def rule_order(trial: _Trial) -> Iterator[str]:
    for level, rules in trial.levels.items():
        for attempt, (board, known) in enumerate(zip(trial.boards, trial.outcomes[level], strict=True)):
            order = Rng(trial.key, attempt).shuffled(rules) if attempt else rules[::-1]
            if not np.array_equal(known, trial.replay(board, order)):
                yield (
                    f"level {level!r} ends elsewhere with its rules in the order {', '.join(order)}: "
                    "whatever a rule proves, the level must still prove when more is known"
                )


def judge(trial: _Trial) -> Iterator[str]:
    for level, outcomes in trial.outcomes.items():
        for attempt, (board, known) in enumerate(zip(trial.boards, outcomes, strict=True)):
            if not np.array_equal(trial.sampler.judge(board, level), known):
                yield f"judge disagrees with replaying the rules of level {level!r}, on attempt {attempt}"


def scan(trial: _Trial) -> Iterator[str]:
    for level, outcomes in trial.outcomes.items():
        for first, stop_at_fair in product((0, trial.samples // 2, trial.samples), (False, True)):
            expected = [undecided(known) for known in outcomes[first:]]
            if stop_at_fair and 0 in expected:
                expected = expected[: expected.index(0) + 1]
            attempts = range(first, trial.samples)
            found = trial.sampler.scan(trial.key, attempts, level, stop_at_fair=stop_at_fair).tolist()
            if found != expected:
                yield (
                    f"scan disagrees with draw and the rules of level {level!r}: for {attempts} with "
                    f"stop_at_fair={stop_at_fair} it should give {expected}, but gave {found}"
                )


def seek(trial: _Trial) -> Iterator[str]:
    find_fair = seek_of(type(trial.sampler))
    if find_fair is None:
        return
    for (level, outcomes), first in product(trial.outcomes.items(), range(trial.samples)):
        fair = (attempt for attempt in range(first, trial.samples) if not undecided(outcomes[attempt]))
        expected = next(((attempt, trial.boards[attempt]) for attempt in fair), None)
        if find_fair(trial.sampler, trial.key, range(first, trial.samples), level) != expected:
            yield f"seek does not give the first fair candidate of level {level!r}, from attempt {first} on"


def profile(trial: _Trial) -> Iterator[str]:
    sampler, profiler = trial.sampler, profiler_of(type(trial.sampler))
    for board, level in product(trial.boards, () if profiler is replay_rounds else trial.levels):
        left, rounds = profiler(sampler, board, level)
        if (left, list(rounds)) != replay_rounds(sampler, board, level):
            yield f"the profiler disagrees with replaying the rules of level {level!r}, a round at a time"


def settle(trial: _Trial) -> Iterator[str]:
    sampler = trial.sampler
    for board, level in product(trial.boards, trial.levels if overrides(type(sampler), "settle") else ()):
        position = Position(sampler.clues(board, board.known()), board.known())
        if not np.array_equal(
            sampler.settle(position, level), RejectionSampler.settle(sampler, position, level)
        ):
            yield f"settle disagrees with replaying the rules of level {level!r}"


def walk(trial: _Trial) -> Iterator[str]:
    sampler, level = trial.sampler, trial.last_level
    for board, climb in product(trial.boards[:8] if overrides(type(sampler), "nudge") else (), (True, False)):
        arguments = board, trial.key, range(5, 15), level
        if sampler.walk(*arguments, climb=climb) != RejectionSampler.walk(sampler, *arguments, climb=climb):
            yield "two equal walks ended apart: nudge may use only rng, and walk must match"


def round_trips(trial: _Trial) -> Iterator[str]:
    sampler = trial.sampler
    for index, board in enumerate(trial.boards[:5]):
        if set(sampler.measure(board)) != set(sampler.metrics):
            yield f"measure must report exactly the names in metrics, {sampler.metrics}"
        decoded = decode_id(encode_id(sampler, board), type(sampler))
        if (decoded.sampler, decoded.board) != (sampler, board):
            yield "an ID decodes to another puzzle: keep all of a board in solution, given and extras"
        result = find(make_request(sampler, attempts=1), Origin("check_plugin", index))
        loaded = read_record(json.dumps(result.record()), type(sampler))
        if (loaded.sampler, loaded.board) != (sampler, result.board):
            yield "a record reads back as another puzzle: give each value a symbol of its own"


def scene(trial: _Trial) -> Iterator[str]:
    board = trial.boards[0]
    height, width = board.solution.shape
    for known in trial.sampler.first_view(board), board.solution:
        drawn = trial.sampler.scene(trial.sampler.clues(board, known), known)
        if [len(row) for row in drawn.squares] != [width] * height:
            yield f"scene must have a square for each cell, {height} rows of {width}"
        if len(drawn.left) not in (0, height) or len(drawn.top) not in (0, width):
            yield "scene must have clues for every row in left, or none, and likewise for the columns in top"


_CHECKS: Sequence[Callable[[_Trial], Iterator[str]]] = (
    structure,
    parameters,
    determinism,
    pickling,
    inputs_unchanged,
    soundness,
    rule_order,
    judge,
    scan,
    seek,
    profile,
    settle,
    walk,
    round_trips,
    scene,
)
