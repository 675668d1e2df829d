"""Checks that a kind is well formed, and that its boards can be saved and shown."""

import json
import pickle
import random
from collections.abc import Iterator, Set
from itertools import pairwise

import numpy as np

from fairgen.core.abilities import Rebuildable
from fairgen.core.board import Board
from fairgen.core.kinds import structural_fault
from fairgen.core.parameters import own_fields, sampler_from
from fairgen.core.puzzle import Puzzle
from fairgen.core.tidying import tidy
from fairgen.generating.methods import find
from fairgen.generating.seeds import Origin
from fairgen.generating.settings import make_request
from fairgen.reasoning.solving import rebuilt
from fairgen.storage.ids import decode_id, encode_id
from fairgen.storage.record import read_record
from fairgen.testing.trial import Trial


def structure(trial: Trial) -> Iterator[str]:
    kind = type(trial.sampler)
    if isinstance(trial.sampler, type):
        yield f"pass an instance, such as {trial.sampler.__name__}()"
    if fault := structural_fault(kind):
        yield fault
    for name in own_fields(kind):
        if "__dataclass_fields__" not in vars(kind):
            yield f"{name} is not a parameter until the class is decorated with @dataclass(frozen=True)"
    for level in (level for level, rules in trial.levels.items() if isinstance(rules, Set)):
        yield f"level {level!r} is a set, so its rules have no order: use a tuple, simplest first"
    for (lower, rules), (higher, more) in pairwise(trial.levels.items()):
        if not set(rules) <= set(more):
            yield f"level {higher!r} must list every rule of level {lower!r} as well as its own"


def parameters(trial: Trial) -> Iterator[str]:
    kind, params = type(trial.sampler), json.loads(json.dumps(trial.sampler.params))
    if sampler_from(kind, params) != trial.sampler:
        yield f"building it again from {params} gives another sampler: annotate each field with its true type"


def determinism(trial: Trial) -> Iterator[str]:
    before = pickle.dumps((random.getstate(), np.random.get_state()))
    first, second = trial.candidates, trial.draw_with(trial.sampler)
    if before != pickle.dumps((random.getstate(), np.random.get_state())):
        yield "draw uses global randomness (random or numpy.random): take every choice from rng"
    if not all(isinstance(board, Board) for board in first):
        yield "draw must return a fairgen.Board"
    if first != second:
        yield "draw gave two boards for one stream: take every choice from rng, and keep no state"


def pickling(trial: Trial) -> Iterator[str]:
    try:
        copy = pickle.loads(pickle.dumps(trial.sampler))
    except (pickle.PickleError, AttributeError, TypeError) as error:
        yield f"workers cannot receive the sampler ({error}): define its class at the top level of a module"
    else:
        if trial.draw_with(copy) != trial.candidates:
            yield "a pickled copy draws other boards: keep everything that matters in fields"


def round_trips(trial: Trial) -> Iterator[str]:
    sampler = trial.sampler
    for index, board in enumerate(trial.candidates[:5] + trial.dug[:2]):
        if set(sampler.measure(board)) != set(sampler.metrics):
            yield f"measure must report exactly the names in metrics, {sampler.metrics}"
        decoded = decode_id(encode_id(sampler, board), type(sampler))
        if (decoded.sampler, decoded.board) != (sampler, board):
            yield "an ID decodes to another puzzle: keep all of a board in solution, given and extras"
        result = find(make_request(sampler, attempts=1), Origin("check_plugin", index))
        loaded = read_record(json.dumps(result.record()), type(sampler))
        if (loaded.sampler, loaded.board) != (sampler, result.board):
            yield "a record reads back as another puzzle: give each value a symbol of its own"


def scene(trial: Trial) -> Iterator[str]:
    board = (trial.dug or trial.candidates)[0]
    height, width = board.solution.shape
    for known in trial.sampler.first_view(board), board.solution:
        drawn = trial.sampler.scene(trial.sampler.clues(board, known), known)
        if tidy(drawn).shape != (height, width) or any(len(row) != width for row in drawn.squares):
            yield f"scene must have a square for each cell, {height} rows of {width}"


def rebuilding(trial: Trial) -> Iterator[str]:
    sampler = trial.sampler
    for board in (trial.dug or trial.candidates)[:5] if isinstance(trial.sampler, Rebuildable) else ():
        again = rebuilt(sampler, Puzzle(sampler, board).first_view(), board.solution)
        sampler.validate(again)
        if set(again.extras) != set(board.extras):
            yield f"rebuild must give a board the extras that draw does: {', '.join(board.extras)}"
