"""What a Minesweeper player can deduce. It sees only the open numbers and the mine count."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fairgen import UNKNOWN, Cell, Contradiction, Deduction, Grid, Position, WeakSolver
from fairgen.kit import cells_of, incremental, undecided
from fairgen.puzzles.minesweeper.frontier import Frontier, Number
from fairgen.puzzles.minesweeper.layout import MINE, SAFE


@dataclass(frozen=True, eq=False)
class View:
    """The number on each open cell, UNKNOWN elsewhere, and how many mines the board holds."""

    numbers: Grid
    mines: int


# Each rule gets the frontier, and the total of mines on the board.


def satisfied(frontier: Frontier, total: int) -> Iterator[Deduction]:
    for a in frontier.numbers():
        if a.need == 0:
            why = (
                "already has its mines, so its other neighbours"
                if a.shown
                else "touches no mine, so its neighbours"
            )
            yield _decide(f"The {a} {why} are safe.", a, safe=a.unknown)


def full(frontier: Frontier, total: int) -> Iterator[Deduction]:
    for a in frontier.numbers():
        if a.need == len(a.unknown):
            rest = "one cell left for it" if a.need == 1 else f"{a.need} cells left for them"
            yield _decide(f"The {a} still needs {_mines(a.need)} and has just {rest}.", a, mines=a.unknown)


def finish(frontier: Frontier, total: int) -> Iterator[Deduction]:
    known = frontier.known
    if _mines_left(total, known) == undecided(known) > 0:
        yield _decide("As many mines remain as unknown cells, so they are all mines.", mines=_unknown(known))


def subset(frontier: Frontier, total: int) -> Iterator[Deduction]:
    for a, b in frontier.overlapping():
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


def count(frontier: Frontier, total: int) -> Iterator[Deduction]:
    known = frontier.known
    if _mines_left(total, known) == 0 < undecided(known):
        yield _decide("Every mine has been found, so the other cells are safe.", safe=_unknown(known))


def pair(frontier: Frontier, total: int) -> Iterator[Deduction]:
    for a, b in frontier.overlapping():
        if a.need - b.need == len(a.unknown - b.unknown) and a.unknown != b.unknown:
            why = (
                f"The {a} needs {_mines(a.need)}, and the cells that it shares with the {b} hold at most "
                f"{b.need}. So the cells that only the first touches are mines, and any that only the "
                "second touches are safe."
            )
            yield _decide(why, a, b, mines=a.unknown - b.unknown, safe=b.unknown - a.unknown)


_RULES: Mapping[str, Callable[[Frontier, int], Iterator[Deduction]]] = {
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

    @incremental
    def deduce(
        self, rule: str, clues: View, known: Grid, since: Position[View] | None = None
    ) -> Iterator[Deduction]:
        changed = None
        if since is not None:
            changed = (known != since.known) | (clues.numbers != since.clues.numbers)
        return _RULES[rule](Frontier(clues.numbers, known, changed), clues.mines)


def _mines_left(total: int, known: Grid) -> int:
    left = total - int(np.count_nonzero(known == MINE))
    if not 0 <= left <= undecided(known):
        fault = "more than that are marked" if left < 0 else "too few cells are left for them"
        raise Contradiction(f"The board holds {_mines(total)}, and {fault}.")
    return left


def _unknown(known: Grid) -> list[Cell]:
    return cells_of(known == UNKNOWN)


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"


def _decide(why: str, *numbers: Number, safe: Iterable[Cell] = (), mines: Iterable[Cell] = ()) -> Deduction:
    cells = dict.fromkeys(sorted(safe), SAFE) | dict.fromkeys(sorted(mines), MINE)
    return Deduction(cells, why, tuple(number.cell for number in numbers))
