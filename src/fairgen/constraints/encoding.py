"""The same constraints for a SAT solver, which knows nothing of the rules."""

from collections.abc import Mapping, Set
from functools import partial
from itertools import product

from fairgen.constraints.base import Fact, Helper, Spot
from fairgen.constraints.counts import Limit
from fairgen.constraints.links import BLANK, Links, Loop
from fairgen.constraints.model import Model
from fairgen.constraints.tables import Table
from fairgen.reasoning.formulas import Formula


def encode(model: Model, formula: Formula) -> None:
    holds = {
        (cell, value): formula.fresh() if isinstance(cell, Helper) else formula.holds(cell, value)
        for cell, value in product(model.cells, model.values)
    }
    for helper in model.helpers:
        formula.exactly(1, (holds[helper, value] for value in model.values))
    for part in model.parts:
        if type(part) is Limit:  # the formula has those of the cells
            literals = [holds[fact] for fact in part.facts]
            if part.is_most:
                formula.at_most(part.number, literals)
            else:
                formula.at_most(len(literals) - part.number, [-literal for literal in literals])
        elif isinstance(part, Table):
            _encode_table(part, formula, holds)
        elif isinstance(part, Links):
            drawn = {cell: -holds[cell, BLANK] for cell in part.cells}
            formula.lazily(partial(_cut_loop if isinstance(part, Loop) else _cut_islands, part, drawn))


def _encode_table(table: Table, formula: Formula, holds: Mapping[Fact, int]) -> None:
    """Some row is chosen, and a value needs a chosen row that has it."""
    rows = {formula.fresh(): row for row in table.rows}
    formula.some(*rows)
    for at, cell in enumerate(table.cells):
        for chosen, row in rows.items():
            formula.some(-chosen, holds[cell, row[at]])
        for value in formula.values:
            formula.some(-holds[cell, value], *(chosen for chosen, row in rows.items() if row[at] == value))


def _cut_loop(loop: Links, drawn: dict[Spot, int], true: Set[int]) -> list[list[int]]:
    """There is a line, each node has none or two, and two lines need a way between them."""
    lines = [cell for cell in drawn if drawn[cell] in true]
    degrees = loop.nodes(lines)
    if not lines:
        return [list(drawn.values())]
    if odd := [node for node in degrees if degrees[node] != 2]:
        around = ([drawn[cell] for cell in drawn if node in loop.links[cell]] for node in odd)
        return [[-link if link in true else link for link in links] for links in around]
    island = loop.islands(lines, loop.nodes(drawn))
    samples = {island[loop.links[cell][0]]: drawn[cell] for cell in lines}
    return [
        [-samples[one], -samples[other], *_ways_out(loop, drawn, island, one)]
        for one, other in zip(samples, [*samples][1:] + [*samples][:1], strict=True)
        if one != other
    ]


def _cut_islands(network: Links, drawn: dict[Spot, int], true: Set[int]) -> list[list[int]]:
    island = network.islands([cell for cell in drawn if drawn[cell] in true], network.nodes(drawn))
    islands = dict.fromkeys(island.values())
    return [_ways_out(network, drawn, island, each) for each in islands if len(islands) > 1]


def _ways_out(graph: Links, drawn: dict[Spot, int], island: dict[Spot, Spot], which: Spot) -> list[int]:
    return [drawn[cell] for cell in drawn if sum(island[node] == which for node in graph.links[cell]) == 1]
