"""How a player goes about each rule, in a book's words. An example follows, so a plugin's may go unsaid."""

from collections.abc import Mapping
from typing import Any

from fairgen.constraints import ConstraintSolver, Sum, Suppose
from fairgen.core.solver import WeakSolver

_PROVED = "the first mark is wrong, as you have now proved. If not, you have learnt nothing, so rub it out."
_WEIGH = (
    "Weigh some lines, regions or clues against others that share their places. If the first need all that "
    "the others can hold, the others have nothing left for anywhere else."
)

_LINES = {
    "overlap": "Push a line's blocks to one end, then to the other. Where a block covers a cell both times, "
    "the cell is filled. A cell that no block can reach is empty.",
    "line": "Go through every way in which a line's blocks still fit its marks, and keep what all agree on.",
    "probe": "When no single line gives more, pencil a cell in, and go on line by line. If a clue then no "
    f"longer fits, {_PROVED}",
}
_BUILT_IN: Mapping[str, Mapping[str, str]] = {
    "NonogramSolver": _LINES,
    "ColourSolver": _LINES,
    "SudokuSolver": {
        "naked": "A cell cannot hold a digit that its row, column or box has. If one is left, it holds that.",
        "hidden": "If a digit has one place left in a row, a column or a box, it goes there.",
        "pair": "Two cells of a row, column or box that can hold only the same two digits use them up. "
        "Likewise, two digits that fit only the same two cells fill them.",
        "pointing": "If a digit's places in a box all lie on one line, the rest of that line lacks it. If "
        "its places on a line all lie in one box, the rest of that box does.",
        "x-wing": "If two rows have room for a digit only in the same two columns, the rest of those "
        "columns lacks it. Rows and columns may change parts.",
        "skyscraper": "Pencil a digit in, and follow that digit alone to its last places in other rows, "
        f"columns and boxes. If that breaks a rule, {_PROVED}",
        "xy-wing": "Pencil a digit in. Cells that had just two digits may now have one: pencil those in, "
        f"and any that they force in turn. If that breaks a rule, {_PROVED}",
        "triple": "Three cells of a row, column or box that can hold only three digits between them use "
        "them up. Likewise, three digits that fit only three cells fill them.",
        "swordfish": "If three rows have room for a digit only in three columns, the rest of those columns "
        "lacks it. Rows and columns may change parts.",
    },
    "SlitherlinkSolver": {
        "number": "A number that has its lines can have no more. One with just enough edges needs them all.",
        "dot": "A dot has two lines or none, since the loop neither ends nor branches.",
        "loop": "An edge is blank if a line there would close a loop and leave other lines out of it.",
        "corner": "List the ways to draw a number's lines. Drop each that would make the loop end or "
        "branch at one of its four dots, and keep what the rest agree on.",
        "side": "Each square is inside the loop or outside it, and beyond the board is outside. There is a "
        "line between two neighbours just when one is inside and the other outside.",
        "colouring": "Pencil in an edge, or whether a square is inside, and follow what that forces for up "
        f"to 4 rounds. Inside and outside may help. If that breaks a rule, {_PROVED}",
    },
    "BridgesSolver": {
        "island": "List the ways for an island to reach its number, and keep what they all agree on.",
        "crossing": "A span that a bridge crosses is empty.",
        "network": "A span that is the only way between two parts of the network has a bridge.",
    },
    "LightUpSolver": {
        "line": "A cell that a bulb lights has no bulb of its own.",
        "number": "A number that has its bulbs can have no more. One with just enough room needs it all.",
        "light": "If only one place is left from which to light a dark cell, a bulb goes there.",
    },
    "CalcudokuSolver": {
        "line": "A cell cannot hold a number that its row or column has. A number with one place left in a "
        "row or a column goes there.",
        "cage": "List the ways to complete a cage. A number that none of them puts in a cell is not there.",
    },
    "QueensSolver": {
        "queen": "A queen empties the rest of her row, column and region, and the cells around her.",
        "last": "If a row, a column or a region has one place left, its queen goes there.",
    },
    "StarBattleSolver": {
        "star": "The cells around a star are empty. So is the rest of a line or region that has its stars.",
        "last": "A row, a column or a region with just enough places left has a star in each.",
        "fit": "List the ways to fit a region's stars with none touching, and keep what they all agree on.",
    },
}


def method_of(solver: WeakSolver[Any], rule: str) -> str:
    its_class = type(solver)
    own = _BUILT_IN.get(its_class.__name__, {}) if its_class.__module__.startswith("fairgen.") else {}
    if rule in own or not isinstance(solver, ConstraintSolver):
        return own.get(rule, "")
    match solver._declared.get(rule):
        case [Suppose(rounds=rounds), *_]:
            far = {None: "as far as it goes", 1: "at once"}.get(rounds, f"for up to {rounds} rounds")
            return f"Pencil a mark in, and follow what it forces {far}. If that breaks a rule, {_PROVED}"
        case [Sum(), *_]:
            return _WEIGH
    return ""
