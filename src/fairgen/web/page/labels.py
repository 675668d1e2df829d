"""What the page calls each level of the built-in kinds."""

from collections.abc import Mapping

from fairgen.core.sampler import Kind
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.calcudoku import Calcudoku
from fairgen.puzzles.light_up import LightUp
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.minesweeper.variants import MINEFIELDS
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.puzzles.star_battle import StarBattle
from fairgen.puzzles.sudoku import Sudoku

_LINES = {"overlap": "Sliding blocks", "line": "One line at a time", "probe": "Trying “what if?”"}
_AHEAD = {"glance": "Looking one step ahead", "trial": "Looking two steps ahead", "chain": "Longer chains"}
_NUMBERS = {
    "basic": "One number at a time",
    "local": "One number inside another",
    "standard": "Counting the last mines",
    "advanced": "Overlapping numbers, as in 1-2",
    "endgame": "Sharing out the last mines",
    "triple": "Three numbers at once",
    "chain": "Four numbers at once",
}
_LEVELS: Mapping[type, Mapping[str, str]] = {
    type(Minesweeper.solver): _NUMBERS,
    **{
        type(kind.solver): _NUMBERS | {"advanced": "Two numbers, and the last mines"}
        for kind in MINEFIELDS[1:]
    },
    type(Slitherlink.solver): _AHEAD
    | {"count": "One number or dot", "corner": "A number and its corners", "colouring": "Inside and outside"},
    type(Bridges.solver): _AHEAD | {"island": "One island at a time", "isolation": "Cutting no group off"},
    type(LightUp.solver): _AHEAD | {"light": "One number or dark cell"},
    type(Calcudoku.solver): _AHEAD | {"cage": "One cage at a time"},
    type(StarBattle.solver): _AHEAD | {"block": "Looking one step ahead", "pair": "Two regions at once"},
    type(Queens.solver): {
        "easy": "Looking one step ahead",
        "medium": "Two regions at once",
        "hard": "Three regions at once",
        "expert": "Longer chains",
    },
    type(Sudoku.solver): {
        "naked": "Naked singles",
        "hidden": "Hidden singles",
        "pair": "Pairs",
        "x-wing": "X-wings and skyscrapers",
        "triple": "Triples",
        "xy-wing": "XY-wings",
        "chain": "Short chains",
    },
    type(Nonogram.solver): _LINES,
    type(ColourNonogram.solver): _LINES,
}


def label_of(kind: Kind, level: str) -> str:
    return _LEVELS.get(type(kind.solver), {}).get(level) or level.capitalize()
