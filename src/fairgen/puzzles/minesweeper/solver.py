"""What a Minesweeper player can deduce. It sees only the open numbers and the mine count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fairgen import UNKNOWN, Cell, Contradiction, Deduction, Grid, Position, WeakSolver
from fairgen.kit import Dear, Encodable, Formula, Places, cells_of, incremental, undecided
from fairgen.puzzles.minesweeper import words
from fairgen.puzzles.minesweeper.frontier import Frontier, Number, by_cell
from fairgen.puzzles.minesweeper.groups import MOST, apart, tight
from fairgen.puzzles.minesweeper.layout import MINE, SAFE


@dataclass(frozen=True, eq=False)
class View:
    """The number on each open cell, UNKNOWN elsewhere, and how many mines the board holds."""

    numbers: Grid
    mines: int

    def __repr__(self) -> str:
        (height, width), covered = self.numbers.shape, undecided(self.numbers)
        return f"<View: {width}x{height}, {covered:,} covered, {words.mines(self.mines)}>"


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
            yield _decide(
                f"The {a} still needs {words.mines(a.need)} and has just {rest}.", a, mines=a.unknown
            )


def finish(frontier: Frontier, total: int) -> Iterator[Deduction]:
    known = frontier.known
    if _mines_left(total, known) == undecided(known) > 0:
        yield _decide("As many mines remain as unknown cells, so they are all mines.", mines=_unknown(known))


def subset(frontier: Frontier, total: int) -> Iterator[Deduction]:
    for a, b in frontier.overlapping():
        if a.unknown < b.unknown:
            rest, extra = b.unknown - a.unknown, b.need - a.need
            shared = f"The {a} needs {words.mines(a.need)} among cells that the {b} also touches"
            other = "second" if a.shown == b.shown else b.shown
            if extra == 0:
                yield _decide(
                    f"{shared}. That satisfies the {other}: its other cells are safe.",
                    a,
                    against=[b],
                    safe=rest,
                )
            elif extra == len(rest):
                why = f"{shared}. The {other} needs {extra} more, which fills its other cells."
                yield _decide(why, a, against=[b], mines=rest)


def count(frontier: Frontier, total: int) -> Iterator[Deduction]:
    known = frontier.known
    if _mines_left(total, known) == 0 < undecided(known):
        yield _decide("Every mine has been found, so the other cells are safe.", safe=_unknown(known))


def pair(frontier: Frontier, total: int) -> Iterator[Deduction]:
    for a, b in frontier.overlapping():
        if a.need - b.need == len(a.unknown - b.unknown) and a.unknown != b.unknown:
            why = (
                f"The {a} needs {words.mines(a.need)}, and the cells that it shares with the {b} hold at "
                f"most {b.need}. So the cells that only the first touches are mines, and any that only the "
                "second touches are safe."
            )
            yield _decide(why, a, against=[b], mines=a.unknown - b.unknown, safe=b.unknown - a.unknown)


def regions(frontier: Frontier, total: int) -> Iterator[Deduction]:
    left, unknown = _mines_left(total, frontier.known), undecided(frontier.known)
    numbers = frontier.all_numbers() if min(left, unknown - left) <= 8 * MOST else []
    with_every_mine = apart({a: a.need for a in numbers}, left)
    with_every_safe_cell = apart({a: len(a.unknown) - a.need for a in numbers}, unknown - left)
    for group in sorted(filter(None, [*with_every_mine, *with_every_safe_cell]), key=len):
        rest = set(_unknown(frontier.known)).difference(*(a.unknown for a in group))
        extra = left - sum(a.need for a in group)
        why = words.for_regions(group, left, extra)
        yield _decide(why, *group, mines=rest) if extra else _decide(why, *group, safe=rest)


def triple(frontier: Frontier, total: int) -> Iterator[Deduction]:
    return _two_sides(frontier, 3)


def chain(frontier: Frontier, total: int) -> Iterator[Deduction]:
    return _two_sides(frontier, 4)


def _two_sides(frontier: Frontier, size: int) -> Iterator[Deduction]:
    """The first side needs so many more mines than the second that every cell must go the way it leans."""
    for sides in sorted(tight(frontier, size), key=words.intricacy):
        weights = sides.weights()
        mines, safe = +weights, -weights
        yield _decide(
            words.for_sides(sides), *sorted(sides.first), against=sorted(sides.second), mines=mines, safe=safe
        )


_RULES = satisfied, full, finish, subset, count, pair, regions, triple, chain
_ADVANCED = "satisfied", "full", "finish", "subset", "count", "pair"


class MinesweeperSolver(WeakSolver[View], Encodable[View]):
    places = Places()
    levels: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "basic": ("satisfied", "full", "finish"),
        "local": ("satisfied", "full", "finish", "subset"),
        "standard": ("satisfied", "full", "finish", "subset", "count"),
        "advanced": _ADVANCED,
        "endgame": Dear((*_ADVANCED, "regions"), cost=2),
        "triple": Dear((*_ADVANCED, "regions", "triple"), cost=4),
        "chain": Dear((*_ADVANCED, "regions", "triple", "chain"), cost=8),
    }
    default_level = "standard"
    grades: ClassVar = {"easy": "basic", "medium": "standard", "hard": "endgame", "expert": "chain"}

    @incremental
    def deduce(
        self, rule: str, clues: View, known: Grid, since: Position[View] | None = None
    ) -> Iterator[Deduction]:
        changed = None
        if since is not None:
            changed = (known != since.known) | (clues.numbers != since.clues.numbers)
        apply = next(each for each in _RULES if each.__name__ == rule)
        return apply(Frontier(clues.numbers, known, changed), clues.mines)

    def encode(self, clues: View, known: Grid, formula: Formula) -> None:
        numbers = Frontier(clues.numbers, known, None).numbers()
        for a in numbers:
            formula.exactly(a.need, (formula.holds(cell, MINE) for cell in sorted(a.unknown)))
        touching, groups = by_cell(numbers), defaultdict(list)
        for cell in _unknown(known):
            groups[tuple(touching[cell])].append(cell)
        formula.total(_mines_left(clues.mines, known), spare=groups.pop((), []))
        for group in groups.values():
            formula.alike(group)


def _mines_left(total: int, known: Grid) -> int:
    left = total - int(np.count_nonzero(known == MINE))
    if not 0 <= left <= undecided(known):
        fault = "more than that are marked or proved" if left < 0 else "too few cells are left for them"
        raise Contradiction(f"The board holds {words.mines(total)}, and {fault}.")
    return left


def _unknown(known: Grid) -> list[Cell]:
    return cells_of(known == UNKNOWN)


def _decide(
    why: str,
    *numbers: Number,
    against: Sequence[Number] = (),
    safe: Iterable[Cell] = (),
    mines: Iterable[Cell] = (),
) -> Deduction:
    cells = dict.fromkeys(sorted(safe), SAFE) | dict.fromkeys(sorted(mines), MINE)
    evidence = tuple(number.cell for number in (*numbers, *against))
    return Deduction(cells, why, evidence, other_side=evidence[len(numbers) :])
