"""A model and its rules as the arrays that the kernels read.

Fact number `cell * values + value` counts cells as the model does, and values by their place. A *claim* is
twice that if it says that the fact holds, and one more if it says that the fact is struck.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from fairgen.constraints.base import Part, Spot
from fairgen.constraints.counts import CellLimit, Limit
from fairgen.constraints.links import BLANK, Links, Loop
from fairgen.constraints.model import Model
from fairgen.constraints.rules import Rule, Sum, Suppose
from fairgen.constraints.tables import Table
from fairgen.core.board import UNKNOWN

wide = cast(Callable[[int], int], np.int64)
"""numba compiles a function afresh for each type of integer that it gets, and for each Python literal."""

# The forms of parts, and of rules.
LIMIT, TABLE, LOOP, CONNECTED = range(4)
ONE, SUM, SUPPOSE = range(3)

# The columns of a table of rules. Rules that share a name have the same NAME, which counts from 0.
NAME, FORM, SIZE, BIT, SAME_VALUE = range(5)

# Each rule has a bit in `uses`, after these two.
EVERY, AT_ONCE = wide(1), wide(2)
MOST_RULES = 61

_ROWS_IN_WORD = 64

NO_VALUE = NO_LIMIT = NO_PART = wide(-1)
ALIEN = -2
"""In a grid, a value that no cell may hold."""

Array = NDArray[Any]


class Net(NamedTuple):
    """Each part has a run of `data`, from its place in `starts` up to the next part's.

    limit   its claims, of which at most `slack` may come true
    table   how many facts its cells have, and those. Then for each 64 rows, as bits in two halves, the rows
            that use each fact, and all of them
    links   its nodes, and then for each link the fact that it is blank and its two nodes
    """

    values: int
    board: int
    """How many of the cells are on it."""

    needs: Array
    """For each cell, the limit which says that it has some value."""

    form: Array
    value: Array
    """The one that a limit counts, or NO_VALUE."""

    uses: Array
    slack: Array
    """0 for any part but a limit, so that every claim that it watches wakes it. A 1 follows the last."""

    twin: Array
    """The other limit of the same exact count, or else the place of that 1."""

    starts: Array
    data: Array

    watch_starts: Array
    watchers: Array
    """For each claim, a run of the parts whose slack falls when it comes true."""


class Block(NamedTuple):
    """Some parts, before they are joined to the others. `watched` has the claims of each in turn."""

    needs: Array
    form: Array
    value: Array
    uses: Array
    slack: Array
    to_twin: Array
    lengths: Array
    data: Array
    watched_lengths: Array
    watched: Array


def rule_table(groups: Sequence[Sequence[Rule]], bits: Mapping[Rule, int]) -> Array:
    rows = [(name, *_describe(rule, bits[rule])) for name, rules in enumerate(groups) for rule in rules]
    return np.array(rows, np.int64).reshape(-1, 5)


def _describe(rule: Rule, bit: int) -> tuple[int, int, int, int]:
    if isinstance(rule, Suppose):
        return SUPPOSE, NO_LIMIT if rule.rounds is None else rule.rounds, bit, rule.same_value
    return (SUM, rule.size, bit, False) if isinstance(rule, Sum) else (ONE, 1, bit, False)


def block_of(model: Model, bits: Mapping[Rule, int]) -> Block:
    """Of the model's own parts."""
    places = {value: place for place, value in enumerate(model.values)}
    firsts = {cell: number * len(places) for cell, number in model.cells.items()}
    rows, data, watched, needs = [], list[int](), list[int](), list[int]()
    before: Part | None = None
    uses_of: dict[tuple[object, ...], int] = {}
    for at, part in enumerate(model.own_parts, len(model.parts) - len(model.own_parts)):
        form, value, slack, run, claims = _lowered(part, firsts, places)
        # No rule tells apart two parts of one type, family and side.
        if (sort := (type(part), part.family, getattr(part, "is_most", None))) not in uses_of:
            at_once = AT_ONCE * isinstance(part, CellLimit)
            uses_of[sort] = EVERY + at_once + sum(bit for rule, bit in bits.items() if rule.picks(part))
        if isinstance(part, CellLimit) and not part.is_most:
            needs.append(at)
        rows.append([form, value, uses_of[sort], slack, 0, len(run), len(claims)])
        if _are_twins(before, part):
            rows[-2][4], rows[-1][4] = 1, -1
        before = part
        data += run
        watched += claims
    *columns, watched_lengths = np.array(rows, np.int64).reshape(-1, 7).T.copy()
    needed, runs, heard = (np.array(each, np.uint32) for each in (needs, data, watched))
    return Block._make([needed, *columns, runs, watched_lengths, heard])


def _are_twins(one: Part | None, other: Part) -> bool:
    if isinstance(one, Limit) and isinstance(other, Limit):
        return one.facts is other.facts and one.number == other.number and one.is_most != other.is_most
    return False


def _lowered(
    part: Part, firsts: Mapping[Spot, int], places: Mapping[int, int]
) -> tuple[int, int, int, list[int], list[int]]:
    """Its form, value, slack and run of data, and the claims that it watches."""
    if isinstance(part, Limit):
        claims = [2 * (firsts[cell] + places[value]) + (not part.is_most) for cell, value in part.facts]
        value = places[part.facts[0][1]] if part.facts else NO_VALUE
        slack = part.number if part.is_most else len(claims) - part.number
        return LIMIT, value, min(max(slack, -1), len(claims) + 1), claims, claims  # so that any number fits
    cells = [firsts[cell] for cell in part.cells]
    if isinstance(part, Table):
        facts = [first + place for first in cells for place in range(len(places))]
        run = [len(facts), *facts, *_row_bits(tuple(part.rows), tuple(places))]
        return TABLE, NO_VALUE, 0, run, [2 * fact + 1 for fact in facts]
    assert isinstance(part, Links)
    blanks = [first + places[BLANK] for first in cells]
    links = zip(blanks, part._numbered_ends(), strict=True)
    run = [len(part.nodes(part.cells)), *(each for blank, ends in links for each in (blank, *ends))]
    claims = [2 * blank + is_struck for blank in blanks for is_struck in (0, 1)]
    return LOOP if isinstance(part, Loop) else CONNECTED, NO_VALUE, 0, run, claims


@lru_cache(maxsize=1024)  # many tables have the same rows
def _row_bits(rows: Sequence[Sequence[int]], values: tuple[int, ...]) -> list[int]:
    words = []
    for first in range(0, len(rows), _ROWS_IN_WORD):
        some = np.array(rows[first : first + _ROWS_IN_WORD], np.int64)
        bits = np.uint64(1) << np.arange(len(some), dtype=np.uint64)
        words += [*(bits @ (some[..., None] == values).reshape(len(some), -1)).tolist(), int(bits.sum())]
    return [half for word in words for half in divmod(word, 2**32)[::-1]]


def net_of(model: Model, blocks: Sequence[Block]) -> Net:
    whole = Block(*map(np.concatenate, zip(*blocks, strict=True)))
    claims = 2 * len(model.cells) * len(model.values)
    parts = np.arange(len(whole.form), dtype=np.uint32)
    owners = np.repeat(parts, whole.watched_lengths)
    return Net(
        len(model.values),
        model.board,
        whole.needs,
        whole.form,
        whole.value,
        whole.uses,
        np.append(whole.slack, 1).astype(np.int32),
        np.where(whole.to_twin, parts + whole.to_twin, len(parts)).astype(np.uint32),
        _starts(whole.lengths),
        whole.data,
        _starts(np.bincount(whole.watched, minlength=claims)),
        owners[np.argsort(whole.watched.astype(np.min_scalar_type(claims)), kind="stable")],
    )


def showing(net: Net, waits: Array, shown: Array) -> Net:
    """For these numbers. Each column of `waits` is a part, its cell, its number, and how one moves its slack.

    A Number's limits are lowered as if it showed 0, and wait for any. What does not apply watches nothing.
    """
    (parts, cells, wanted, ways), uses, slack = waits, net.uses.copy(), net.slack.copy()
    number = shown[cells]
    slack[parts] += ways * number
    uses[parts] *= np.where(ways, number != UNKNOWN, number == wanted)
    if ways.all():
        return net._replace(uses=uses, slack=slack)
    heard = np.flatnonzero((uses != 0).take(net.watchers))
    starts = heard.searchsorted(net.watch_starts).astype(np.uint32)
    return net._replace(uses=uses, slack=slack, watch_starts=starts, watchers=net.watchers[heard])


def _starts(lengths: Array) -> Array:
    return np.concatenate([[0], lengths]).cumsum().astype(np.uint32)
