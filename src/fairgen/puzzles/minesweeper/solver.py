"""What a Minesweeper player can deduce. It sees only the open numbers and the mine count."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from fairgen import UNKNOWN, Cell, Contradiction, Deduction, Grid, WeakSolver
from fairgen.kit import cells_of, undecided
from fairgen.puzzles.minesweeper.layout import MINE, SAFE, count_around, neighbours


@dataclass(frozen=True, eq=False)
class View:
    """The number on each open cell, UNKNOWN elsewhere, and how many mines the board holds."""

    numbers: Grid
    mines: int


class Number(NamedTuple):
    """An open cell, its unknown neighbours, and how many of those are mines."""

    cell: Cell
    shown: int
    unknown: frozenset[Cell]
    need: int

    def __str__(self) -> str:
        return f"{self.shown} at ({self.cell[0]}, {self.cell[1]})"


def satisfied(view: View, known: Grid) -> Iterator[Deduction]:
    for a in _frontier(view, known):
        if a.need == 0:
            why = (
                "already has its mines, so its other neighbours"
                if a.shown
                else "touches no mine, so its neighbours"
            )
            yield _decide(f"The {a} {why} are safe.", a, safe=a.unknown)


def full(view: View, known: Grid) -> Iterator[Deduction]:
    for a in _frontier(view, known):
        if a.need == len(a.unknown):
            rest = "one cell left for it" if a.need == 1 else f"{a.need} cells left for them"
            yield _decide(f"The {a} still needs {_mines(a.need)} and has just {rest}.", a, mines=a.unknown)


def finish(view: View, known: Grid) -> Iterator[Deduction]:
    if _mines_left(view, known) == undecided(known) > 0:
        yield _decide("As many mines remain as unknown cells, so they are all mines.", mines=_unknown(known))


def subset(view: View, known: Grid) -> Iterator[Deduction]:
    for a, b in _overlapping(view, known):
        if a.unknown < b.unknown:
            rest, extra = b.unknown - a.unknown, b.need - a.need
            shared = f"The {a} needs {_mines(a.need)} among cells that the {b} also touches"
            other = "second" if a.shown == b.shown else b.shown
            if extra == 0:
                yield _decide(
                    f"{shared}. That satisfies the {other}: its other cells are safe.", a, b, safe=rest
                )
            elif extra == len(rest):
                why = f"{shared}. The {other} needs {extra} more, which fills its other cells."
                yield _decide(why, a, b, mines=rest)


def count(view: View, known: Grid) -> Iterator[Deduction]:
    if _mines_left(view, known) == 0 < undecided(known):
        yield _decide("Every mine has been found, so the other cells are safe.", safe=_unknown(known))


def pair(view: View, known: Grid) -> Iterator[Deduction]:
    for a, b in _overlapping(view, known):
        if a.need - b.need == len(a.unknown - b.unknown) and a.unknown != b.unknown:
            why = (
                f"The {a} needs {_mines(a.need)}, and the cells that it shares with the {b} hold at most "
                f"{b.need}. So the cells that only the first touches are mines, and any that only the "
                "second touches are safe."
            )
            yield _decide(why, a, b, mines=a.unknown - b.unknown, safe=b.unknown - a.unknown)


_RULES: Mapping[str, Callable[[View, Grid], Iterator[Deduction]]] = {
    rule.__name__: rule for rule in (satisfied, full, finish, subset, count, pair)
}


class MinesweeperSolver(WeakSolver[View]):
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "basic": ("satisfied", "full", "finish"),
        "local": ("satisfied", "full", "finish", "subset"),
        "standard": ("satisfied", "full", "finish", "subset", "count"),
        "advanced": ("satisfied", "full", "finish", "subset", "count", "pair"),
    }
    default_level = "standard"

    def deduce(self, rule: str, clues: View, known: Grid) -> Iterator[Deduction]:
        return _RULES[rule](clues, known)


def _frontier(view: View, known: Grid) -> list[Number]:
    """The numbers that still touch an unknown cell. Several rules in a row ask about one position."""
    return _find_frontier(
        known.shape, *(np.asarray(grid, np.int8).tobytes() for grid in (view.numbers, known))
    )


@lru_cache(maxsize=8)
def _find_frontier(shape: tuple[int, ...], *grids: bytes) -> list[Number]:
    numbers, known = (np.frombuffer(grid, np.int8).reshape(shape) for grid in grids)
    is_open = numbers != UNKNOWN
    need, room = numbers - count_around(known == MINE), count_around(known == UNKNOWN)
    for cell in cells_of(is_open & ((need < 0) | (need > room))):
        fault = "touches too many mines" if need[cell] < 0 else "has too few cells left for its mines"
        number = Number(cell, int(numbers[cell]), frozenset(), 0)
        raise Contradiction(f"The {number} {fault}.", (cell, *neighbours(cell, known.shape)))
    unknown = frozenset(_unknown(np.where(count_around(is_open) > 0, known, SAFE)))
    active = is_open & (room > 0)
    return [
        Number(cell, shown, unknown.intersection(neighbours(cell, known.shape)), needed)
        for cell, shown, needed in zip(
            cells_of(active), numbers[active].tolist(), need[active].tolist(), strict=True
        )
    ]


def _overlapping(view: View, known: Grid) -> Iterator[tuple[Number, Number]]:
    """Every two numbers that share an unknown neighbour, both ways round."""
    numbers = _frontier(view, known)
    touching = defaultdict(list)
    for index, number in enumerate(numbers):
        for cell in number.unknown:
            touching[cell].append(index)
    for a in numbers:
        for index in sorted({index for cell in a.unknown for index in touching[cell]}):
            if numbers[index] is not a:
                yield a, numbers[index]


def _mines_left(view: View, known: Grid) -> int:
    left = view.mines - int(np.count_nonzero(known == MINE))
    if not 0 <= left <= undecided(known):
        fault = "more than that are marked" if left < 0 else "too few cells are left for them"
        raise Contradiction(f"The board holds {_mines(view.mines)}, and {fault}.")
    return left


def _unknown(known: Grid) -> list[Cell]:
    return cells_of(known == UNKNOWN)


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"


def _decide(why: str, *numbers: Number, safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()) -> Deduction:
    cells = dict.fromkeys(sorted(safe), SAFE) | dict.fromkeys(sorted(mines), MINE)
    return Deduction(cells, why, tuple(number.cell for number in numbers))
