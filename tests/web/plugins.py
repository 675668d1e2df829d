"""The plugins that the test server has: the examples, and some that use the rest of a scene."""

from dataclasses import dataclass, replace
from importlib.metadata import EntryPoint

from fairgen import Square
from fairgen.core import registry
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku

MARKUP = "<img src=x onerror=alert(1)>"


@dataclass(frozen=True)
class Caged(Sudoku):
    """It has cages, corners and markup, and cannot draw a digit twice in its first row."""

    def scene(self, clues, known):
        digits = [digit for digit in known[0] if digit > 0]
        assert len(set(digits)) == len(digits)
        scene = super().scene(clues, known)
        scene.squares[0][0] = replace(scene.squares[0][0], corner="12")
        regions = [[(row // 2, (column + row % 2) // 2) for column in range(9)] for row in range(9)]
        return replace(scene, regions=regions, rules=MARKUP, left=[[MARKUP[:4]]])


@dataclass(frozen=True)
class Shading(Nonogram):
    """Clues in the margins, and solid cells."""


@dataclass(frozen=True)
class Uncovering(Minesweeper):
    """Clues that play uncovers."""


@dataclass(frozen=True)
class Doubled(Nonogram):
    def scene(self, clues, known):
        return replace(super().scene(clues, known), squares=[[Square()] * 3])


def install():
    names = {name.lower(): f"{__name__}:{name}" for name in ("Caged", "Shading", "Uncovering", "Doubled")}
    names |= {name: f"examples.{name}.fairgen_{name}:{name.title()}" for name in ("skyscrapers", "tango")}
    names["slither"] = "tests.constraints.declared:Slither"
    names["regions"] = "tests.toys:Regions"
    registry._entries().update({name: EntryPoint(name, to, registry.GROUP) for name, to in names.items()})
