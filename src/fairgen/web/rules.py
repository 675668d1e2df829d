"""What a player's marks must meet, as data from which the page checks them. See static/marks/rules.js."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from fairgen.constraints import Connected, ConstraintSolver, Count, Distinct, Groups, Helper, Loop, Table
from fairgen.constraints.base import Constraint
from fairgen.core.puzzle import Puzzle
from fairgen.puzzles.nonogram.solver import Margins

_LARGEST_TABLE = 20_000  # values


def rules_of(puzzle: Puzzle) -> list[dict[str, Any]]:
    """A nonogram's lines, or a declared puzzle's constraints. Rules by hand state nothing."""
    if isinstance(clues := puzzle.first_view().clues, Margins):
        return [{"sort": "line", "cells": line.cells, "blocks": line.blocks} for line in clues.lines()]
    stated = (each for each in _constraints(puzzle) if each.when is None)
    rules = filter(None, (_rule(each, puzzle.sampler.builds_up) for each in stated))
    return [rule for rule in rules if not any(isinstance(cell, Helper) for cell in rule["cells"])]


def total_of(puzzle: Puzzle, value: int, values: int) -> int | None:
    """How many cells hold the value, if one family of constraints tells a player so."""
    cells, totals = defaultdict[str, list[Any]](list), defaultdict[str, int](int)
    for each in _constraints(puzzle):
        if isinstance(each, Distinct) and len(members := [*each.cells]) == values:
            number = 1
        elif isinstance(each, Count) and each.value == value and each.exactly is not None:
            members, number = [*each.cells], int(each.exactly)
        else:
            continue
        cells[each.family] += members
        totals[each.family] += number
    board = {*np.ndindex(puzzle.shape)}
    covers = (name for name, each in cells.items() if len(each) == len(board) and {*each} == board)
    return next((totals[name] for name in covers), None)


def _constraints(puzzle: Puzzle) -> Iterable[Constraint]:
    if not isinstance(solver := puzzle.sampler.solver, ConstraintSolver):
        return ()
    model = solver._model(puzzle.first_view().clues, puzzle.shape)
    stated = *(model.shared or model).constraints, *model.own
    return [one for each in stated for one in (each.counts() if isinstance(each, Groups) else [each])]


def _rule(constraint: Constraint, builds_up: bool) -> dict[str, Any] | None:
    match constraint:
        case Distinct(cells=cells):
            return {"sort": "distinct", "cells": cells}
        case Count(cells=cells, value=value):
            least, most = constraint._bounds
            return {"sort": "count", "cells": cells, "value": value, "least": least, "most": most}
        case Table(cells=cells, rows=rows) if len(cells) * len(rows) <= _LARGEST_TABLE:
            return {"sort": "table", "cells": cells, "rows": rows, "grows": builds_up}
        case Loop(cells=cells) | Connected(cells=cells):
            sort = "loop" if isinstance(constraint, Loop) else "connected"
            return {"sort": sort, "cells": cells, "ends": constraint._numbered_ends()}
    return None
