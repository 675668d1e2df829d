"""From a model and its rules to the arrays that the kernels read."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from fairgen.constraints.arrays import (
    AT_ONCE,
    CONNECTED,
    EVERY,
    LIMIT,
    LOOP,
    NO_LIMIT,
    NO_VALUE,
    ONE,
    SUM,
    SUPPOSE,
    TABLE,
    TO_TWIN,
    Array,
    Block,
    Net,
)
from fairgen.constraints.base import Part, Spot
from fairgen.constraints.counts import CellLimit, Count, Limit
from fairgen.constraints.groups import Groups
from fairgen.constraints.links import BLANK, Links, Loop
from fairgen.constraints.model import Model
from fairgen.constraints.rules import Rule, Sum, Suppose
from fairgen.constraints.tables import Table
from fairgen.core.board import UNKNOWN
from fairgen.jit.switch import Kernels

kernels = Kernels("fairgen.constraints.kernels.joining")

Bits: TypeAlias = tuple[tuple[Rule, int], ...]
"""Each rule, with its bit in `uses`."""

_ROWS_IN_WORD = 64
_MOST_ROWS_KEPT = 2000
_NONE = np.empty(0, np.uint32)


def rule_table(groups: Sequence[Sequence[Rule]], bits: Bits) -> Array:
    bit_of = dict(bits)
    rows = [(name, *_describe(rule, bit_of[rule])) for name, rules in enumerate(groups) for rule in rules]
    return np.array(rows, np.int64).reshape(-1, 5)


def _describe(rule: Rule, bit: int) -> tuple[int, int, int, int]:
    if isinstance(rule, Suppose):
        return SUPPOSE, NO_LIMIT if rule.rounds is None else rule.rounds, bit, rule.same_value
    return (SUM, rule.size, bit, False) if isinstance(rule, Sum) else (ONE, 1, bit, False)


def blocks_of(model: Model, bits: Bits) -> list[Block]:
    """Of the parts that the shared model lacks, in their order."""
    singles = [_block_of_singles(model, bits)] if model.single_parts else []
    return singles + [_block_of_groups(each, model.values, bits) for each in model.groups]


@lru_cache(maxsize=8)  # some are the same on every board
def _block_of_groups(groups: Groups, values: tuple[int, ...], bits: Bits) -> Block:
    labels, sides = groups.labels.reshape(len(groups.labels), -1), _sides(groups.count(()), values, bits)
    parts, claims = (
        np.empty((len(sides) * labels.shape[1], 7), np.int64),
        np.empty(16 * labels.size, np.uint32),
    )
    count, length = kernels.group(labels, sides, len(values), parts, claims)
    if length > len(claims):
        kernels.group(labels, sides, len(values), parts, claims := np.empty(length, np.uint32))
    return Block(parts[:count], claims[:length], claims[:length], _NONE)


@lru_cache(maxsize=64)
def _sides(count: Count, values: tuple[int, ...], bits: Bits) -> Array:
    """The limits of a count that has no cells. In place of a length, each says whether it is a least."""
    limits = [*count.parts(values)]
    twins, value = _are_twins(limits[0], limits[-1]), values.index(count.value)
    return np.array(
        [
            [LIMIT, value, _uses(each, bits), each.number * way, -way * twins, not each.is_most, 0]
            for each, way in ((each, 1 if each.is_most else -1) for each in limits)
        ]
    )


def _uses(part: Part, bits: Bits) -> int:
    """No rule tells apart two parts of one type, family and side."""
    known, sort = _known_uses(bits), (type(part), part.family, getattr(part, "is_most", None))
    if sort not in known:
        picked = sum(bit for rule, bit in bits if rule.picks(part))
        known[sort] = EVERY + AT_ONCE * isinstance(part, CellLimit) + picked
    return known[sort]


@lru_cache(maxsize=64)
def _known_uses(bits: Bits) -> dict[tuple[object, ...], int]:
    return {}


def _block_of_singles(model: Model, bits: Bits) -> Block:
    places, cells = {value: place for place, value in enumerate(model.values)}, model.cells
    rows, data, watched, needs = list[list[int]](), list[bytes](), list[bytes](), list[int]()
    before: Part | None = None
    for at, part in enumerate(model.single_parts, len(model.shared.parts) if model.shared else 0):
        form, value, slack, run, claims = _lowered(part, cells, places)
        if isinstance(part, CellLimit) and not part.is_most:
            needs.append(at)
        rows.append([form, value, _uses(part, bits), slack, 0, len(run) // 4, len(claims) // 4])
        if _are_twins(before, part):
            rows[-2][TO_TWIN], rows[-1][TO_TWIN] = 1, -1
        before = part
        data.append(run)
        watched.append(claims)
    runs, heard = (np.frombuffer(b"".join(each), np.uint32) for each in (data, watched))
    return Block(np.array(rows, np.int64), runs, heard, np.array(needs, np.uint32))


def _are_twins(one: Part | None, other: Part) -> bool:
    if isinstance(one, Limit) and isinstance(other, Limit):
        return one.facts is other.facts and one.number == other.number and one.is_most != other.is_most
    return False


def _lowered(
    part: Part, cells: Mapping[Spot, int], places: Mapping[int, int]
) -> tuple[int, int, int, bytes, bytes]:
    """Its form, value, slack and run of data, and the claims that it watches."""
    values = len(places)
    if isinstance(part, Table):
        run, claims = _facts_of(tuple(map(cells.__getitem__, part.cells)), values)
        row_bits = _row_bits if len(part.rows) <= _MOST_ROWS_KEPT else _row_bits.__wrapped__
        return TABLE, NO_VALUE, 0, run + row_bits(tuple(part.rows), tuple(places)), claims
    if isinstance(part, Limit):
        claims = _packed(
            2 * (cells[cell] * values + places[value]) + (not part.is_most) for cell, value in part.facts
        )
        value, count = places[part.facts[0][1]] if part.facts else NO_VALUE, len(part.facts)
        slack = part.number if part.is_most else count - part.number
        return LIMIT, value, min(max(slack, -1), count + 1), claims, claims  # so that any number fits
    assert isinstance(part, Links)
    blanks = [cells[cell] * values + places[BLANK] for cell in part.cells]
    links = zip(blanks, part._numbered_ends(), strict=True)
    run = _packed([len(part.nodes(part.cells)), *(each for blank, ends in links for each in (blank, *ends))])
    claims = _packed(2 * blank + is_struck for blank in blanks for is_struck in (0, 1))
    return LOOP if isinstance(part, Loop) else CONNECTED, NO_VALUE, 0, run, claims


def _packed(numbers: Iterable[int]) -> bytes:
    return array("I", numbers).tobytes()


@lru_cache(maxsize=4096)
def _facts_of(cells: tuple[int, ...], values: int) -> tuple[bytes, bytes]:
    """How a table's run begins, and its claims."""
    facts = [cell * values + place for cell in cells for place in range(values)]
    return _packed([len(facts), *facts]), _packed(2 * fact + 1 for fact in facts)


@lru_cache(maxsize=4096)  # many tables have the same rows
def _row_bits(rows: Sequence[Sequence[int]], values: tuple[int, ...]) -> bytes:
    words = []
    for first in range(0, len(rows), _ROWS_IN_WORD):
        some = np.array(rows[first : first + _ROWS_IN_WORD], np.int64)
        bits = np.uint64(1) << np.arange(len(some), dtype=np.uint64)
        words += [*(bits @ (some[..., None] == values).reshape(len(some), -1)).tolist(), int(bits.sum())]
    return _packed(half for word in words for half in divmod(word, 2**32)[::-1])


def net_of(model: Model, blocks: Sequence[Block]) -> Net:
    parts, data, watched, needs = map(np.concatenate, zip(*blocks, strict=True))
    count, values = len(parts), len(model.values)
    wide, slack = np.empty((3, count), np.int64), np.empty(count + 1, np.int32)
    narrow, watchers = np.empty((2, count + 1), np.uint32), np.empty_like(watched)
    watch_starts = np.zeros(2 * len(needs) * values + 2, np.uint32)
    kernels.join(parts, watched, wide, slack, narrow, watch_starts, watchers)
    form, value, uses = wide
    twin, starts = narrow[0, :-1], narrow[1]
    return Net(
        values, model.board, needs, form, value, uses, slack, twin, starts, data, watch_starts[:-1], watchers
    )


def showing(net: Net, waits: Array, first: int, shown: Array) -> Net:
    """For these numbers. `waits` has each part's cell and number, from `first`, and how one moves its slack.

    A Number's limits are lowered as if it showed 0, and wait for any. What does not apply watches nothing.
    """
    (cells, wanted, ways), uses, slack = waits, net.uses.copy(), net.slack.copy()
    number = shown[cells]
    slack[first:-1] += ways * number
    uses[first:] *= np.where(ways, number != UNKNOWN, number == wanted)
    if ways.all():
        return net._replace(uses=uses, slack=slack)
    heard = np.flatnonzero((uses != 0).take(net.watchers))
    starts = heard.searchsorted(net.watch_starts).astype(np.uint32)
    return net._replace(uses=uses, slack=slack, watch_starts=starts, watchers=net.watchers[heard])
