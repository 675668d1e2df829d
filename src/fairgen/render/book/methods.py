"""How a player goes about each rule, in a book's words. An example follows, so a plugin's may go unsaid."""

from collections.abc import Mapping
from typing import Any

from fairgen.constraints import ConstraintSolver, Sum, Suppose
from fairgen.constraints.words import spelled
from fairgen.core.solver import WeakSolver

_PROVED = "the first mark is wrong, as you have now proved. If not, you have learnt nothing, so rub it out."
_WEIGH = (
    "Weighing up",
    "Pick a few lines, regions or clues, and count what they still need. If all their places lie within a "
    "few others, which have room for just that much, then the rest of those others is ruled out.",
)
_LINES = {
    "overlap": "Overlap: Push a line's blocks to one end, then to the other. Where a block covers a cell "
    "both times, the cell is filled. A cell that no block can reach is empty.",
    "line": "Every way: Go through every way in which a line's blocks still fit its marks, and keep what "
    "all agree on.",
    "probe": "What if?: When no single line gives more, pencil a cell in, and go on line by line. If a clue "
    f"then no longer fits, {_PROVED}",
}
_SHARING = (
    "{0} regions, {1} lines: If {1} regions have room only in {1} rows, their {2} take up those rows, so the "
    "rest of the rows is empty. The same goes for columns, and for lines that have room only in {1} regions."
)
# Each is its title, a colon and its text.
_BUILT_IN: Mapping[str, Mapping[str, str]] = {
    "NonogramSolver": _LINES,
    "ColourSolver": _LINES,
    "SudokuSolver": {
        "naked": "Naked single: A cell cannot hold a digit that its row, column or box has. If one is left, "
        "it holds that.",
        "hidden": "Hidden single: If a digit has one place left in a row, a column or a box, it goes there.",
        "pair": "Pair: Two cells of a row, column or box that can hold only the same two digits use them up. "
        "Likewise, two digits that fit only the same two cells fill them.",
        "pointing": "Pointing: If a digit's places in a box all lie on one line, the rest of that line lacks "
        "it. If its places on a line all lie in one box, the rest of that box does.",
        "x-wing": "X-wing: If two rows have room for a digit only in the same two columns, the rest of those "
        "columns lacks it. Rows and columns may change parts.",
        "skyscraper": "Skyscraper: Pencil a digit in, and follow that digit alone to its last places in "
        f"other rows, columns and boxes. If that breaks a rule, {_PROVED}",
        "xy-wing": "XY-wing: Pencil a digit in. Cells that had just two digits may now have one: pencil "
        f"those in, and any that they force in turn. If that breaks a rule, {_PROVED}",
        "triple": "Triple: Three cells of a row, column or box that can hold only three digits between them "
        "use them up. Likewise, three digits that fit only three cells fill them.",
        "swordfish": "Swordfish: If three rows have room for a digit only in three columns, the rest of "
        "those columns lacks it. Rows and columns may change parts.",
    },
    "SlitherlinkSolver": {
        "number": "One number: A number that has its lines can have no more. One with just enough edges "
        "needs them all.",
        "dot": "One dot: A dot has two lines or none, since the loop neither ends nor branches.",
        "loop": "One loop: An edge is blank if a line there would close a loop and leave other lines out.",
        "corner": "Corners: List the ways to draw a number's lines. Drop each that would make the loop end "
        "or branch at one of its four dots, and keep what the rest agree on.",
        "side": "Inside and outside: Each square is inside the loop or outside it, and beyond the board is "
        "outside. There is a line between two neighbours just when one is inside and the other outside.",
        "colouring": "Colouring: Pencil in an edge, or whether a square is inside, and follow what that "
        f"forces, up to four steps ahead. Inside and outside may help. If that breaks a rule, {_PROVED}",
    },
    "BridgesSolver": {
        "island": "One island: A span is the water between two islands that face each other. List the ways "
        "for an island's spans to reach its number, and keep what they all agree on.",
        "crossing": "No crossing: A span that a bridge crosses is empty.",
        "network": "One network: A span that is the only way between two parts of the network has a bridge.",
    },
    "LightUpSolver": {
        "line": "Lit cells: A cell that a bulb lights has no bulb of its own.",
        "number": "One number: A number that has its bulbs can have no more. One with just enough room needs "
        "it all.",
        "light": "Dark cells: The view from a cell is every place from which a bulb could light it. If only "
        "one of those is left, a bulb goes there.",
    },
    "CalcudokuSolver": {
        "line": "Singles: A cell cannot hold a number that its row or column has. A number with one place "
        "left in a row or a column goes there.",
        "cage": "One cage: List the ways to complete a cage. A number that none of them puts in a cell is "
        "not there.",
    },
    "QueensSolver": {
        "queen": "Around a queen: A queen empties the rest of her row, column and region, and the cells "
        "around her.",
        "last": "Last place: If a row, a column or a region has one place left, its queen goes there.",
        "pair": _SHARING.format("Two", "two", "queens"),
        "share": _SHARING.format("Three", "three", "queens"),
    },
    "StarBattleSolver": {
        "star": "Around a star: The cells around a star are empty. So is the rest of a line or region that "
        "has its stars.",
        "last": "Last places: A row, a column or a region with just enough places left has a star in each.",
        "fit": "Fitting a region: List the ways to fit a region's stars with none touching, and keep what "
        "they all agree on.",
        "pair": _SHARING.format("Two", "two", "stars"),
    },
}


def method_of(solver: WeakSolver[Any], rule: str) -> tuple[str, str]:
    """Its title, and how to go about it."""
    its_class = type(solver)
    own = _BUILT_IN.get(its_class.__name__, {}) if its_class.__module__.startswith("fairgen.") else {}
    if rule in own:
        title, _, text = own[rule].partition(": ")
        return title, text
    match solver._declared.get(rule) if isinstance(solver, ConstraintSolver) else None:
        case [Suppose(rounds=rounds), *_]:
            far = "to the end" if rounds is None else f"{spelled(rounds)} step{'s' * (rounds != 1)} ahead"
            text = f"Pencil a mark in, and follow what it forces, {far}. If that breaks a rule, {_PROVED}"
            return f"Looking {far}", text
        case [Sum(), *_]:
            return _WEIGH
    return f"\u201c{rule}\u201d", ""
